"""Small things that several views draw alike."""

from functools import cache

import qtawesome
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPen, QPixmap

from dubeditor.fit.line import FAR, NEAR, Status
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import signed

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

CHIP = QSize(48, 20)
KNOB_RADIUS = 6

_STATUS_ICONS = {
    Status.UNTRANSLATED: "circle-outline",
    Status.FAILED: "alert-circle",
    Status.MACHINE: "circle-half-full",
    Status.PICKED: "record-circle-outline",
    Status.EDITED: "pencil",
    Status.APPROVED: "check-circle",
}


def icon(name: str, colour: str) -> QIcon:
    """One of the Material Design icons."""
    return QIcon(qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=colours().faint))


@cache
def _pixmap(name: str, colour: str, size: int, ratio: float) -> QPixmap:
    return icon(name, colour).pixmap(QSize(size, size), ratio)


def paint_icon(painter: QPainter, rect: QRect, name: str, colour: str, size: int = 16) -> None:
    pixmap = _pixmap(name, colour, size, painter.device().devicePixelRatioF())
    left, top = rect.x() + (rect.width() - size) // 2, rect.y() + (rect.height() - size) // 2
    painter.drawPixmap(left, top, size, size, pixmap)


def paint_text(
    painter: QPainter, rect: QRect, text: str, colour: str, alignment: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, cut short where it does not fit."""
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, alignment | Qt.TextFlag.TextSingleLine, shown)


def paint_pill(painter: QPainter, rect: QRect | QRectF, colour: QColor, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)


def misfit_colour(misfit: int) -> str:
    scheme = colours()
    if abs(misfit) <= NEAR:
        return scheme.good
    return scheme.warning if abs(misfit) <= FAR else scheme.bad


def paint_misfit(painter: QPainter, rect: QRect, misfit: int, flag_far: bool = True) -> None:
    """A signed chip in the middle of `rect`, with a flag when the text is far off its budget."""
    chip = QRect(rect.topLeft(), CHIP)
    chip.moveCenter(rect.center())
    colour = misfit_colour(misfit)
    tint = QColor(colour)
    tint.setAlphaF(0.14)
    paint_pill(painter, chip, tint, CHIP.height() / 2)
    if flag_far and abs(misfit) > FAR:
        paint_icon(painter, QRect(chip.x() + 5, chip.y(), 12, chip.height()), "flag", colour, 12)
        chip.adjust(14, 0, -2, 0)
    painter.setPen(QColor(colour))
    painter.drawText(chip, CENTRE, signed(misfit))


def status_look(status: Status) -> tuple[str, str]:
    """Its icon and its colour."""
    scheme = colours()
    colour = {
        Status.FAILED: scheme.bad,
        Status.PICKED: scheme.accent,
        Status.EDITED: scheme.accent,
        Status.APPROVED: scheme.good,
    }.get(status, scheme.muted)
    return _STATUS_ICONS[status], colour


def paint_slider(painter: QPainter, rect: QRect, fraction: float, strong: bool) -> None:
    """A slider that only follows another one is not `strong`, and stays in the background."""
    scheme = colours()
    track = _track(rect)
    knob = QPointF(track.left() + fraction * track.width(), track.center().y())
    paint_pill(painter, track, QColor(scheme.track), 2)
    track.setRight(knob.x())
    paint_pill(painter, track, QColor(scheme.accent if strong else scheme.faint), 2)
    painter.setPen(QPen(QColor(scheme.accent if strong else scheme.faint), 1.5))
    painter.setBrush(QColor(scheme.accent if strong else scheme.card))
    radius = KNOB_RADIUS - (1 if strong else 1.5)
    painter.drawEllipse(knob, radius, radius)


def slider_fraction(rect: QRect, x: float) -> float:
    """Where `x` lies along the slider painted in `rect`."""
    track = _track(rect)
    return min(1, max(0, (x - track.left()) / track.width()))


def _track(rect: QRect) -> QRectF:
    top = rect.y() + rect.height() // 2 - 2
    return QRectF(rect.x() + KNOB_RADIUS, top, max(1, rect.width() - 2 * KNOB_RADIUS), 4)


def scaled(font: QFont, factor: float) -> QFont:
    larger = QFont(font)
    larger.setPointSizeF(font.pointSizeF() * factor)
    return larger
