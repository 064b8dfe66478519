"""The lines as rows and columns of text."""

from collections.abc import Callable
from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from dubeditor.fit.line import FAR, Line
from dubeditor.script.timecode import timecode
from dubeditor.ui.kit.painting import CENTRE, LEFT
from dubeditor.ui.kit.wording import from_source, on_screen, plain_tooltip, signed, status_name
from dubeditor.ui.session import Session

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole


class Column(IntEnum):
    TIME = 0
    CHARACTER = 1
    ON_SCREEN = 2
    SOURCE = 3
    DUB = 4
    NOTE = 5
    SOURCE_SYLLABLES = 6
    BUDGET = 7
    DUB_SYLLABLES = 8
    MISFIT = 9
    FROM_SOURCE = 10
    STATUS = 11
    ALPHA = 12


NUMBERS = frozenset(Column(n) for n in range(Column.SOURCE_SYLLABLES, Column.FROM_SOURCE + 1))

HEADINGS = {
    Column.TIME: ("Time", "When the line begins"),
    Column.CHARACTER: ("Character", ""),
    Column.ON_SCREEN: ("Screen", "Whether the speaker is in the picture"),
    Column.SOURCE: ("Source", ""),
    Column.DUB: ("Dub", ""),
    Column.NOTE: ("Note", ""),
    Column.SOURCE_SYLLABLES: ("Src", "Syllables of the source"),
    Column.BUDGET: ("Aim", "The budget: the source's syllables times the pace, or the line's own"),
    Column.DUB_SYLLABLES: ("Dub", "Syllables of the dub"),
    Column.MISFIT: ("Fit", f"Syllables over or under the budget. Flagged beyond {FAR}."),
    Column.FROM_SOURCE: ("±Src", "Syllables more or fewer than the source"),
    Column.STATUS: ("Status", ""),
    Column.ALPHA: ("α  meaning ↔ fit", "Drag to give a line its own α. Grey follows the episode."),
}

TEXTS: dict[Column, Callable[[Line], str]] = {
    Column.TIME: lambda line: timecode(line.utterance.start_ms),
    Column.CHARACTER: lambda line: line.utterance.character,
    Column.ON_SCREEN: on_screen,
    Column.SOURCE: lambda line: line.utterance.source,
    Column.DUB: lambda line: line.text or line.failure,
    Column.NOTE: lambda line: line.utterance.note,
    Column.SOURCE_SYLLABLES: lambda line: str(line.utterance.syllables),
    Column.BUDGET: lambda line: str(line.budget),
    Column.DUB_SYLLABLES: lambda line: str(line.dub.syllables) if line.dub and line.text else "",
    Column.MISFIT: lambda line: "" if line.misfit is None else signed(line.misfit),
    Column.FROM_SOURCE: from_source,
    Column.STATUS: status_name,
    Column.ALPHA: lambda line: f"{line.alpha:.2f}",
}


class LinesModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        session.rows_changed.connect(self._announce)
        session.rows_replaced.connect(self._reset)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._session.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        column = Column(index.column())
        text = TEXTS[column](self._session.line_at(index.row()))
        if role == Role.DisplayRole:
            return text
        return plain_tooltip(text) if Column.CHARACTER <= column <= Column.NOTE else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        match role:
            case Role.DisplayRole:
                return HEADINGS[Column(section)][0]
            case Role.ToolTipRole:
                return HEADINGS[Column(section)][1]
            case Role.TextAlignmentRole:
                return CENTRE if section in NUMBERS else LEFT
        return None

    def _reset(self) -> None:
        self.beginResetModel()
        self.endResetModel()

    def _announce(self, first: int, last: int) -> None:
        self.dataChanged.emit(self.index(first, 0), self.index(last, len(Column) - 1))
