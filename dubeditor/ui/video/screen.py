"""The picture, with a line of text over it."""

from PySide6.QtCore import QMargins, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dubeditor.ui.kit.painting import CENTRE, paint_icon, paint_pill
from dubeditor.ui.kit.theme import DARK

_BACKDROP = QColor("#0b0c10")
_WRAPPED = CENTRE | Qt.TextFlag.TextWordWrap


class Screen(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = QImage()
        self.caption = ""
        self.placeholder = ("", "")  # an icon and a few words, for want of a picture
        self.setMinimumSize(240, 135)

    def show_picture(self, picture: QImage) -> None:
        self.picture = picture
        self.update()

    def show_placeholder(self, icon: str, text: str) -> None:
        self.placeholder = icon, text
        self.show_picture(QImage())

    def show_caption(self, caption: str) -> None:
        if caption != self.caption:
            self.caption = caption
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_pill(painter, self.rect(), _BACKDROP, 5)
            area = self.rect()
            if self.picture.isNull():
                self._paint_placeholder(painter)
            else:
                area.setSize(
                    self.picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                )
                area.moveCenter(self.rect().center())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(area, self.picture)
            if self.caption:
                self._paint_caption(painter, area)

    def _paint_placeholder(self, painter: QPainter) -> None:
        icon, text = self.placeholder
        if icon:
            middle = self.height() * 2 // 5
            paint_icon(painter, QRect(0, middle - 44, self.width(), 40), icon, DARK.faint, 40)
            painter.setPen(QColor(DARK.muted))
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(20, middle, -20, 0), flags, text)

    def _paint_caption(self, painter: QPainter, area: QRect) -> None:
        font = QFont(self.font())
        font.setPixelSize(max(13, area.height() // 19))
        room = area.marginsRemoved(QMargins(16, 8, 16, area.height() // 20 + 3))
        box = QFontMetrics(font).boundingRect(room, _WRAPPED, self.caption)
        box.moveBottom(room.bottom())
        paint_pill(painter, box.adjusted(-8, -3, 8, 3), QColor(0, 0, 0, 175), 4)
        painter.setFont(font)
        painter.setPen(QColor("white"))
        painter.drawText(
            QRect(room.x(), box.y(), room.width(), box.height()), _WRAPPED, self.caption
        )
