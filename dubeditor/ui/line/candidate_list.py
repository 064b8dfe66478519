"""The ranked candidates, each marked where it differs from the text in the editor."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QAbstractListModel, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from dubeditor.fit.line import Line
from dubeditor.script.candidate import Candidate
from dubeditor.script.differences import differing_words
from dubeditor.script.utterance import Dub
from dubeditor.ui.commands import PICKS
from dubeditor.ui.painting import (
    CENTRE,
    CHIP,
    RIGHT,
    paint_icon,
    paint_misfit,
    paint_pill,
    paint_text,
)
from dubeditor.ui.table.model import ROOT, Index
from dubeditor.ui.theme import colours

KEY_WIDTH = 28
SCORE_WIDTH = 44
PADDING = 5


@lru_cache(maxsize=512)
def _wrapped(text: str, font: QFont, width: int) -> QTextLayout:
    layout = QTextLayout(text, font)
    layout.setCacheEnabled(True)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout


def _marks(text: str, reference: str) -> list[QTextLayout.FormatRange]:
    def position(index: int) -> int:  # Qt counts in UTF-16
        return len(text[:index].encode("utf-16-le")) // 2

    marks = []
    for start, end in differing_words(text, reference) if reference.strip() else ():
        mark = QTextLayout.FormatRange()
        mark.start, mark.length = position(start), position(end) - position(start)
        mark.format.setBackground(QColor(colours().marked))
        marks.append(mark)
    return marks


class CandidatesModel(QAbstractListModel):
    """A person's own wording is pinned above the ranking."""

    def __init__(self, line: Line, parent: QListView) -> None:
        super().__init__(parent)
        self.line = line
        self.entries: list[Dub | Candidate] = []
        self.pinned = 0

    def show_line(self, line: Line) -> None:
        own = line.utterance.dub
        is_new = own and own.text.strip() and all(own.text != c.text for c in line.candidates)
        pinned = [own] if own and is_new else []
        self.beginResetModel()
        self.line, self.entries, self.pinned = line, [*pinned, *line.ranked()], len(pinned)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.entries[index.row()].text if role == Qt.ItemDataRole.DisplayRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "CandidateList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        text = self._layout(self._view.candidates.entries[index.row()].text)
        return QSize(0, ceil(text.boundingRect().height()) + 2 * PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, scheme, rect = self._view.candidates, colours(), option.rect
        entry, rank = model.entries[index.row()], index.row() - model.pinned
        chosen = entry.text == model.line.text
        if chosen or option.state & QStyle.StateFlag.State_MouseOver:
            paint_pill(painter, rect, QColor(scheme.selected if chosen else scheme.window), 5)
        top, height = rect.y(), option.fontMetrics.height() + 2 * PADDING  # of the first line
        key = QRect(rect.x(), top, KEY_WIDTH, height)
        score = QRect(rect.right() - PADDING - SCORE_WIDTH, top, SCORE_WIDTH, height)
        if isinstance(entry, Dub):
            paint_icon(painter, key, "pencil", scheme.accent, 14)
        else:
            if rank < len(PICKS):
                colour = scheme.accent if chosen else scheme.muted
                paint_text(painter, key, str(rank + 1), colour, CENTRE)
            figure = f"{entry.translation_score:.2f}".replace("-", "−")
            paint_text(painter, score, figure, scheme.muted, RIGHT)
        chip = QRect(score.x() - CHIP.width(), top, CHIP.width(), height)
        paint_misfit(painter, chip, entry.syllables - model.line.budget, flag_far=chosen)
        painter.setPen(QColor(scheme.text))
        corner = QPointF(rect.x() + KEY_WIDTH, top + PADDING)
        self._layout(entry.text).draw(painter, corner, _marks(entry.text, model.line.text))

    def _layout(self, text: str) -> QTextLayout:
        beside = KEY_WIDTH + CHIP.width() + SCORE_WIDTH + 3 * PADDING
        return _wrapped(text, self._view.font(), max(40, self._view.viewport().width() - beside))


class CandidateList(QListView):
    picked = Signal(object)

    def __init__(self, line: Line) -> None:
        super().__init__()
        self.candidates = CandidatesModel(line, self)
        self.setAccessibleName("Candidates")
        self.setModel(self.candidates)
        self.setItemDelegate(_Delegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._pick)

    def _pick(self, index: Index) -> None:
        if isinstance(entry := self.candidates.entries[index.row()], Candidate):
            self.picked.emit(entry)
