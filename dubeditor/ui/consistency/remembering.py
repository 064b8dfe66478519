"""The translation memory behind the window: kept up to date, and asked about the current line."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from dubeditor.errors import DubError
from dubeditor.formats.tmx import Pair
from dubeditor.paths import data_folder
from dubeditor.ui.meanwhile import postponed
from dubeditor.ui.session import Session
from dubeditor.workflow.memory.episode import Episode, Match, approved_pairs, episode_of
from dubeditor.workflow.memory.store import Memory

PATIENCE_S = 0.08  # for a key that needs the answer


class Remembering(QObject):
    """One thread does all the memory's work in order, so a lookup sees the approval before it."""

    matched = Signal()
    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.matches: list[Match] = []  # for the current line
        self.closed = False
        self._session = session
        self._memory = Memory(data_folder() / "memory.sqlite")
        self._thread = ThreadPoolExecutor(1, "memory")
        self._recorded: tuple[Episode, dict[int, Pair]] | None = None
        self._asked: tuple[Episode, int, str] | None = None
        self._lookup: Future[list[Match]] | None = None
        self._failure = ""
        self._name = session.adaptation.settings.show, session.adaptation.settings.engine
        self.episode = episode_of(session.adaptation, session.path)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        session.rows_replaced.connect(self._identify)
        session.settings_changed.connect(self._follow_settings)
        session.rows_changed.connect(self._record)
        session.line_changed.connect(self._follow_line)
        self._record()
        self._follow_line()

    def run[T](self, work: Callable[[Memory], T], then: Callable[[T], object]) -> None:
        """For what a person asked for. `then` runs in the window's thread."""
        self._submit(work, then, self.failed.emit)
        self._look_up()

    def awaited_matches(self) -> list[Match] | None:
        """None while the memory is busy with something long."""
        if self._lookup is None or not wait([self._lookup], PATIENCE_S).done:
            return None
        return [] if self._lookup.exception() else self._lookup.result()

    def close(self) -> None:
        self.closed = True
        self._thread.submit(self._memory.close)
        self._thread.shutdown()

    def _follow_settings(self) -> None:
        settings = self._session.adaptation.settings
        if self._name != (name := (settings.show, settings.engine)):
            self._name = name
            self._identify()

    def _identify(self) -> None:
        self.episode = episode_of(self._session.adaptation, self._session.path)
        self._record()
        self._follow_line()

    def _record(self) -> None:
        state = self.episode, approved_pairs(self._session.adaptation)
        if state != self._recorded:
            self._recorded = state
            self._submit(lambda memory: memory.record(*state), lambda _: None, self._complain)
            if self._asked:
                self._look_up()

    def _follow_line(self) -> None:
        utterance = self._session.line.utterance
        if self._asked != (asked := (self.episode, utterance.id, utterance.source)):
            self._asked = asked
            self._show(asked, [])
            self._look_up()

    def _look_up(self) -> None:
        if self._lookup:
            self._lookup.cancel()
        if asked := self._asked:
            show = partial(self._show, asked)
            self._lookup = self._submit(lambda memory: memory.matches(*asked), show, self._complain)

    def _show(self, asked: tuple[Episode, int, str], matches: list[Match]) -> None:
        if asked == self._asked and matches != self.matches:
            self.matches = matches
            self.matched.emit()

    def _complain(self, failure: str) -> None:
        """Once, and not for every line. What failed to be stored goes with the next approval."""
        if failure != self._failure:
            self._failure = failure
            self.failed.emit(failure)

    def _submit[T](
        self,
        work: Callable[[Memory], T],
        then: Callable[[T], object],
        fail: Callable[[str], object],
    ) -> Future[T]:
        def finish(done: Future[T]) -> None:
            try:
                result = done.result()
            except DubError as error:
                fail(str(error))
            else:
                then(result)

        def announce(done: Future[T]) -> None:
            if not done.cancelled():
                self._finished.emit(partial(finish, done))

        future = self._thread.submit(work, self._memory)
        future.add_done_callback(announce)
        return future

    def _deliver(self, finish: Callable[[], None]) -> None:
        if not (self.closed or postponed(self, partial(self._deliver, finish))):
            finish()
