"""Messages that float over the foot of the window's page, and never take the keyboard."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QMainWindow, QWidget

from dubeditor.ui.kit.widgets import Glyph, Label, close_button, column, fill, row
from dubeditor.ui.kit.wording import plain_tooltip

WIDTH = 430
INSET = 16
MOST_SHOWN = 3
MOST_CHARACTERS = 600


class _Notice(QFrame):
    def __init__(self, text: str, error: bool) -> None:
        super().__init__()
        self.text = text
        cut = len(text) > MOST_CHARACTERS
        label = Label(f"{text[:MOST_CHARACTERS]}…" if cut else text, wrap=True)
        label.setToolTip(plain_tooltip(text) if cut else "")
        self.dismiss = close_button("Dismiss")
        glyph = Glyph("alert-circle", "bad") if error else Glyph("information", "accent")
        layout = row(glyph, label, self.dismiss, spacing=10, grow=label)
        fill(self, "error" if error else "notice", layout, (12, 8, 8, 8))


class Notices(QWidget):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._shown: list[_Notice] = []
        self._layout = column(spacing=6)
        self.setLayout(self._layout)
        self.hide()

    @property
    def texts(self) -> list[str]:
        return [notice.text for notice in self._shown]

    def float_over(self, page: QWidget) -> None:
        """Docks lie outside it, and so stay in sight."""
        page.installEventFilter(self)
        self._place()

    def remark(self, text: str) -> None:
        """Goes away once there was time to read it."""
        notice = self._add(text, error=False)
        QTimer.singleShot(3000 + 50 * len(text), notice, notice.dismiss.click)

    def inform(self, text: str) -> None:
        self._add(text, error=False)

    def alert(self, text: str) -> None:
        self._add(text, error=True)

    def withdraw(self, text: str) -> None:
        if text in self.texts:
            self._remove(self._shown[self.texts.index(text)])

    def clear(self) -> None:
        for notice in list(self._shown):
            self._remove(notice)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False

    def _add(self, text: str, error: bool) -> _Notice:
        if text in self.texts:
            return self._shown[self.texts.index(text)]
        if len(self._shown) == MOST_SHOWN:
            self._remove(self._shown[0])
        notice = _Notice(text, error)
        notice.dismiss.clicked.connect(lambda: self._remove(notice))
        self._shown.append(notice)
        self._layout.addWidget(notice)
        notice.show()
        self._place()
        return notice

    def _remove(self, notice: _Notice) -> None:
        if notice in self._shown:
            self._shown.remove(notice)
            self._layout.removeWidget(notice)
            notice.hide()
            notice.deleteLater()
            self._place()

    def _place(self) -> None:
        """At the left, under the picture, where a stack hides neither a dub nor a candidate."""
        page = (self._window.centralWidget() or self._window).geometry()
        width = min(WIDTH, page.width() - 2 * INSET)
        height = max(0, self._layout.totalHeightForWidth(width))
        self.setGeometry(page.left() + INSET, page.bottom() - height - INSET, width, height)
        self.setVisible(bool(self._shown))
        self.raise_()
