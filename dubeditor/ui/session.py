"""An open project and the line being worked on. Every view listens here."""

import gc
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer, Signal

from dubeditor.errors import DubError
from dubeditor.fit.line import Line
from dubeditor.fit.suggestions import Suggestions
from dubeditor.heap import return_free_memory
from dubeditor.script.candidate import Candidate
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.workflow.adaptation import Adaptation

IDLE_MS = 1500


class Session(QObject):
    rows_changed = Signal(int, int)  # the first and the last
    rows_replaced = Signal()  # lines came, went or changed places
    narrowed = Signal()  # other rows are shown
    settings_changed = Signal()
    moved = Signal()  # to another line
    line_changed = Signal()  # the current line, by a move or an edit
    suggestions_changed = Signal()
    edited = Signal()  # after the history has taken note
    failed = Signal(str)

    def __init__(self, adaptation: Adaptation, row: int, parent: QObject) -> None:
        super().__init__(parent)
        assert adaptation.project, "the window edits only what it can store"
        self.adaptation = adaptation
        self.path = adaptation.project.path
        self._number_rows()
        self._settings = adaptation.settings
        self.row = row if row in self.rows else 0
        self.suggestions: Suggestions | None = None  # until the next move or edit
        self._left_out: Collection[int] = ()  # line ids, which outlast a split or merge
        self._tidying = ThreadPoolExecutor(1, "tidying")  # a busy disk can take seconds
        self._idle = QTimer(self, singleShot=True, interval=IDLE_MS)
        self._idle.timeout.connect(self.settle)
        adaptation.listeners.append(self._announce)
        adaptation.wait_for = meanwhile
        self._idle.start()  # the first pause frees the project before this one

    @property
    def rows(self) -> range:
        return range(len(self._ids))

    @property
    def line_id(self) -> int:
        return self._ids[self.row]

    @property
    def line(self) -> Line:
        return self.line_at(self.row)

    @property
    def offered(self) -> list[Candidate]:
        """What there is to pick from, best first."""
        return list(self.suggestions.candidates) if self.suggestions else self.line.ranked()

    def suggest(self, suggestions: Suggestions | None) -> None:
        if suggestions is not self.suggestions:
            self.suggestions = suggestions
            self.suggestions_changed.emit()

    def line_at(self, row: int) -> Line:
        return self.adaptation.lines[self._ids[row]]

    def rows_onward(self) -> list[int]:
        """From the current row to the end, and round from the top."""
        return [*self.rows[self.row :], *self.rows[: self.row]]

    def go_to(self, row: int) -> None:
        if row != self.row and row in self.rows:
            self.suggest(None)
            self.row = row
            self.end_gesture()
            self.line_changed.emit()
            self.moved.emit()

    def step(self, direction: int) -> None:
        """To the next row that the filter finds, or with −1 the one before."""
        ahead = range(self.row + direction, len(self.rows) if direction > 0 else -1, direction)
        self.go_to(next(filter(self.is_found, ahead), self.row))

    def leave_out(self, line_ids: Collection[int]) -> None:
        """The table hides these lines, except while one is the current line."""
        self._left_out = line_ids
        self.narrowed.emit()

    @property
    def is_narrowed(self) -> bool:
        return bool(self._left_out)

    def is_found(self, row: int) -> bool:
        return self._ids[row] not in self._left_out

    def go_to_line(self, line_id: int) -> None:
        self.go_to(self._rows.get(line_id, self.row))

    @contextmanager
    def editing(self) -> Iterator[Adaptation]:
        """When a change cannot be stored, say why, and put back on screen what is."""
        self.suggest(None)
        try:
            yield self.adaptation
        except DubError as error:
            self.line_changed.emit()
            self.failed.emit(f"The last change was not saved. {error}")
        else:
            self.edited.emit()

    def end_gesture(self) -> None:
        self.adaptation.history.end_gesture()

    def settle(self) -> Future[bool]:
        """A pause ends an undo step, and flushes the project. The future says if that worked."""
        self._idle.stop()
        self.end_gesture()
        gc.collect()
        self._tidying.submit(return_free_memory)
        return self._tidying.submit(self._flush)

    def close(self) -> None:
        self._idle.stop()
        self._tidying.shutdown()
        self.adaptation.close()

    def _flush(self) -> bool:
        try:
            self.adaptation.checkpoint()
        except DubError as error:
            self.failed.emit(f"Your latest changes may not be on the disk yet. {error}")
            return False
        return True

    def _number_rows(self) -> None:
        self._cues = self.adaptation.script.cues
        self._ids: list[int] = list(self.adaptation.lines)
        self._rows: dict[int, int] = {line_id: row for row, line_id in enumerate(self._ids)}

    def _replace_rows(self, line_ids: Collection[int]) -> None:
        current, former = self.line_id, self._ids
        self._number_rows()
        if not line_ids:  # a line only went away, so show the place where it was
            self.row, current = next(p for p in enumerate(former) if p[1] not in self._rows)
        self.row = self._rows.get(current, min(self.row, self.rows[-1]))
        self.rows_replaced.emit()
        self.line_changed.emit()
        self.moved.emit()

    def _announce(self, line_ids: Collection[int]) -> None:
        self._idle.start()
        script = self.adaptation.script
        if self._cues is not script.cues or self._ids != list(script.utterances):
            self._replace_rows(line_ids)
        if self._settings != self.adaptation.settings:
            self._settings = self.adaptation.settings
            self.settings_changed.emit()
        if rows := [self._rows[line_id] for line_id in line_ids if line_id in self._rows]:
            self.rows_changed.emit(min(rows), max(rows))
        if self.line_id in line_ids:
            self.line_changed.emit()
