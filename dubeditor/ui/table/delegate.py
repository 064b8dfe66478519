"""Paints the table's cells, sliders included, so that no row needs a widget."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from dubeditor.fit.line import Line, Status
from dubeditor.ui.kit.painting import (
    CENTRE,
    paint_icon,
    paint_misfit,
    paint_slider,
    paint_text,
    status_look,
)
from dubeditor.ui.kit.theme import Colours, colours
from dubeditor.ui.kit.wording import is_revised
from dubeditor.ui.session import Session
from dubeditor.ui.table.model import NUMBERS, TEXTS, Column, Index

PADDING = 7
SLIDER_WIDTH = 104
ICON_WIDTH = 22


def slider_rect(cell: QRect) -> QRect:
    return QRect(cell.x() + 2, cell.y(), SLIDER_WIDTH, cell.height())


def reset_rect(cell: QRect) -> QRect:
    return QRect(cell.right() - ICON_WIDTH, cell.y(), ICON_WIDTH, cell.height())


class LineDelegate(QStyledItemDelegate):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        scheme, cell = colours(), option.rect
        row, column = index.row(), Column(index.column())
        if row == self._session.row:
            painter.fillRect(cell, QColor(scheme.selected))
            if column is Column.TIME:
                painter.fillRect(cell.x(), cell.y(), 3, cell.height(), QColor(scheme.accent))
        painter.fillRect(cell.x(), cell.bottom(), cell.width(), 1, QColor(scheme.border))
        _paint_content(painter, cell, self._session.line_at(row), column, scheme)


def _paint_content(
    painter: QPainter, cell: QRect, line: Line, column: Column, scheme: Colours
) -> None:
    text, room = TEXTS[column](line), cell.adjusted(PADDING, 0, -PADDING, 0)
    match column:
        case Column.SOURCE:
            paint_text(painter, room, text, scheme.warning if is_revised(line) else scheme.text)
        case Column.DUB:
            failed = line.status is Status.FAILED
            paint_text(painter, room, text, scheme.bad if failed else scheme.text)
        case Column.MISFIT if line.misfit is not None:
            paint_misfit(painter, cell, line.misfit)
        case Column.STATUS:
            name, colour = status_look(line.status)
            if is_revised(line):
                name, colour = "file-compare", scheme.warning
            paint_icon(painter, QRect(room.x(), room.y(), 16, room.height()), name, colour)
            paint_text(painter, room.adjusted(ICON_WIDTH, 0, 0, 0), text, colour)
        case Column.ALPHA:
            own = line.utterance.alpha is not None
            paint_slider(painter, slider_rect(cell), line.alpha, strong=own)
            room.adjust(SLIDER_WIDTH, 0, 0, 0)
            paint_text(painter, room, text, scheme.accent if own else scheme.muted)
            if own:
                paint_icon(painter, reset_rect(cell), "close", scheme.muted, 14)
        case Column.BUDGET if line.utterance.budget:
            paint_text(painter, cell, text, scheme.accent, CENTRE)
        case _ if column in NUMBERS:
            paint_text(painter, cell, text, scheme.muted, CENTRE)
        case _:
            paint_text(painter, room, text, scheme.muted)
