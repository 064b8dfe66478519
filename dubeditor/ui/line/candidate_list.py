"""The ranked candidates, each marked where it differs from the text in the editor."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from html import escape
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QAbstractListModel, QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QMouseEvent,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from dubeditor.fit.line import Line
from dubeditor.script.candidate import Candidate, of_several_engines
from dubeditor.script.differences import differing_words
from dubeditor.script.phrases import phrase_at
from dubeditor.script.utterance import Dub
from dubeditor.ui.commands.table import PICKS
from dubeditor.ui.kit.painting import (
    CENTRE,
    CHIP,
    RIGHT,
    paint_icon,
    paint_misfit,
    paint_pill,
    paint_text,
)
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import counted, left_out, plain_tooltip, qt_position, text_index
from dubeditor.ui.table.model import ROOT, Index
from dubeditor.workflow.memory.episode import Match

KEY_WIDTH = 28
SCORE_WIDTH = 44
PADDING = 5


@dataclass(frozen=True, slots=True)
class Remembered:
    """A match from the translation memory, counted for this project."""

    match: Match
    syllables: int
    omitted: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.match.text


Entry = Dub | Remembered | Candidate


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


def _labels(entry: Entry, with_origin: bool) -> list[tuple[str, str]]:
    """What follows the text, each with its colour."""
    scheme, labels = colours(), []
    if isinstance(entry, Remembered):  # the label is not broken over two lines
        percent = entry.match.percent
        labels.append((f"Memory\u00a0{percent}%", scheme.good if percent == 100 else scheme.muted))
    if isinstance(entry, Candidate) and with_origin:
        labels.append((" + ".join(entry.origin), scheme.muted))
    if entry.omitted:
        labels.append((left_out(entry.omitted), scheme.warning))
    return [(f"   {label}", colour) for label, colour in labels]


def _caption(entry: Entry, with_origin: bool) -> str:
    return entry.text + "".join(label for label, _ in _labels(entry, with_origin))


def _marks(entry: Entry, with_origin: bool, reference: str) -> list[QTextLayout.FormatRange]:
    caption = _caption(entry, with_origin)
    marks: list[QTextLayout.FormatRange] = []

    def mark(start: int, end: int) -> QTextCharFormat:
        marks.append(span := QTextLayout.FormatRange())
        span.start = qt_position(caption, start)
        span.length = qt_position(caption, end) - span.start
        return span.format

    for start, end in differing_words(entry.text, reference) if reference.strip() else ():
        mark(start, end).setBackground(QColor(colours().marked))
    start = len(entry.text)
    for label, colour in _labels(entry, with_origin):
        mark(start, start + len(label)).setForeground(QColor(colour))
        start += len(label)
    return marks


def _describe(entry: Remembered, source: str) -> str:
    match = entry.match
    origin = f"{'Imported from' if match.imported else 'Approved in'} {match.origin}"
    heading = plain_tooltip(f"{origin} · {counted(entry.syllables, 'syllable')}")
    if match.percent == 100:
        return heading
    edges = [edge for place in differing_words(match.source, source) for edge in place]
    parts = (match.source[start:end] for start, end in pairwise([0, *edges, None]))
    marked = (f"<b>{escape(part)}</b>" if n % 2 else escape(part) for n, part in enumerate(parts))
    return f"{heading}<p>For “{''.join(marked)}”</p>"


class CandidatesModel(QAbstractListModel):
    """A person's own wording and the memory's matches are pinned above the ranking."""

    def __init__(self, line: Line, parent: QListView) -> None:
        super().__init__(parent)
        self.line = line
        self.entries: list[Entry] = []
        self.pinned = 0
        self.with_origin = False

    def show_line(
        self, line: Line, offered: Sequence[Candidate], matches: Sequence[Remembered]
    ) -> None:
        own = line.utterance.dub
        listed: list[Entry] = [*matches, *offered]
        is_new = own and own.text.strip() and all(own.text != c.text for c in listed)
        pinned: list[Entry] = [own, *matches] if own and is_new else [*matches]
        self.beginResetModel()
        self.line, self.entries, self.pinned = line, [*pinned, *offered], len(pinned)
        self.with_origin = of_several_engines(offered)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(entry, Remembered):
            return _describe(entry, self.line.utterance.source)
        return _caption(entry, self.with_origin) if role == Qt.ItemDataRole.DisplayRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: CandidateList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        text = self._view.text_layout(self._view.candidates.entries[index.row()])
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
        elif isinstance(entry, Remembered):
            paint_icon(painter, key, "history", scheme.accent if chosen else scheme.muted, 15)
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
        marks = _marks(entry, model.with_origin, model.line.text)
        self._view.text_layout(entry).draw(painter, corner, marks)


class CandidateList(QListView):
    picked = Signal(object)
    avoided = Signal(str)
    kept = Signal(str)
    taken = Signal(object)  # a match
    forgotten = Signal(str)  # an imported file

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

    def text_layout(self, entry: Entry) -> QTextLayout:
        beside = KEY_WIDTH + CHIP.width() + SCORE_WIDTH + 3 * PADDING
        caption = _caption(entry, self.candidates.with_origin)
        return _wrapped(caption, self.font(), max(40, self.viewport().width() - beside))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have closed the suggestions, and put other rows in their place."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if word := self._word_at(event.pos()):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(f"Avoid “{word}”", partial(self.avoided.emit, word))
            menu.addAction(f"Keep “{word}”", partial(self.kept.emit, word))
            entry = self.candidates.entries[self.indexAt(event.pos()).row()]
            if isinstance(entry, Remembered) and entry.match.imported:
                file = entry.match.origin
                text = f"Remove {file} from the Memory".replace("&", "&&")
                menu.addSeparator()
                menu.addAction(text, partial(self.forgotten.emit, file))
            menu.popup(event.globalPos())

    def _word_at(self, point: QPoint) -> str:
        if not (index := self.indexAt(point)).isValid():
            return ""
        entry = self.candidates.entries[index.row()]
        layout = self.text_layout(entry)
        inside = point - self.visualRect(index).topLeft() - QPoint(KEY_WIDTH, PADDING)
        lines = [layout.lineAt(number) for number in range(layout.lineCount())]
        line = min(lines, key=lambda line: abs(line.rect().center().y() - inside.y()))
        place = text_index(entry.text, line.xToCursor(inside.x()))
        return phrase_at(entry.text, place, place)

    def _pick(self, index: Index) -> None:
        if isinstance(entry := self.candidates.entries[index.row()], Candidate):
            self.picked.emit(entry)
        elif isinstance(entry, Remembered):
            self.taken.emit(entry.match)
