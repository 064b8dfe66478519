"""Keeps the engine working behind the window, the current line first."""

from collections.abc import Collection, Iterable, Iterator

from PySide6.QtCore import QObject, Qt, Signal

from dubeditor.engines.engine import Device
from dubeditor.engines.events import Event, Failed, Loading, Ready, Translated
from dubeditor.engines.worker import Worker
from dubeditor.errors import DubError
from dubeditor.fit.line import Line
from dubeditor.fit.suggestions import Suggestions
from dubeditor.script.candidate import Request, Result
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session


class Translation(QObject):
    changed = Signal()
    noticed = Signal(str)
    explained = Signal(str)  # a notice that was asked for
    failed = Signal(str)
    retried = Signal(str)  # after this failure
    _arrived = Signal(object)  # carries the worker's events over from its thread

    def __init__(self, session: Session, actions: Actions, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._actions, self._preferences = session, actions, preferences
        self.running = False
        self.loading: Loading | None = None
        self.ready: Ready | None = None
        self.failure = ""
        self._closed = False
        self._wanted: set[int] = set()  # the lines to translate, which after a cancel is not all
        self._requests = self._current_requests()
        self._question = self._current_question()
        self._worker = Worker(self._arrived.emit)
        self._arrived.connect(self._handle, Qt.ConnectionType.QueuedConnection)
        session.moved.connect(self._hurry_current_line)
        session.settings_changed.connect(self._follow_settings)
        session.suggestions_changed.connect(self._announce)
        session.adaptation.listeners.append(self._follow_lines)
        actions.bind(
            {
                Command.TRANSLATE: self.start,
                Command.CANCEL: self.cancel,
                Command.EXPLAIN_MODEL: lambda: self.explained.emit(self.notice),
            }
        )
        self._announce()

    @property
    def asked(self) -> Suggestions | None:
        """Suggestions that the translator is waiting for."""
        suggestions = self._session.suggestions
        return suggestions if suggestions and suggestions.pending else None

    @property
    def waiting(self) -> int:
        return sum(line.pending for line in self._session.adaptation.lines.values())

    @property
    def notice(self) -> str:
        """Why some of the candidates come from a lesser model than the best listed."""
        lines = self._session.adaptation.lines.values()
        return next((line.notice for line in lines if line.notice), "")

    def start(self) -> None:
        """Ask for whatever is waiting, from the current line on."""
        self._wanted = set(self._session.adaptation.lines)
        self._dispatch()

    def ask(self, suggestions: Suggestions) -> None:
        """Ahead of all else, and without resuming what was cancelled."""
        self._session.suggest(suggestions)
        self._dispatch()

    def cancel(self) -> None:
        self._worker.cancel()
        self._wanted.clear()
        if self.asked:
            self._session.suggest(None)
        self._announce()

    def close(self) -> None:
        self._closed = True
        self._worker.close()

    def _dispatch(self) -> None:
        if self._closed:
            return
        if self.failure:
            self.retried.emit(self.failure)
            self.failure = ""
        first = [self.asked.request] if self.asked else []
        requests = first + self._wanted_requests()
        if not requests:
            self.cancel()
            return
        engine = self._session.adaptation.settings.engine
        device = self._preferences.choice(Device.AUTO)
        urgent = max(1, len(first) + (self._session.line.request in requests))
        self._worker.translate(engine, device, requests, urgent)
        self._announce()

    def _wanted_requests(self) -> list[Request]:
        lines, row = list(self._session.adaptation.lines.values()), self._session.row
        return list(dict.fromkeys(self._unanswered(lines[row:] + lines[:row])))

    def _unanswered(self, lines: Iterable[Line]) -> Iterator[Request]:
        return (ln.request for ln in lines if ln.pending and ln.utterance.id in self._wanted)

    def _current_requests(self) -> dict[int, Request]:
        return {key: line.request for key, line in self._session.adaptation.lines.items()}

    def _current_question(self) -> object:
        settings = self._session.adaptation.settings
        return settings.engine, settings.pace

    def _follow_settings(self) -> None:
        if self._question != self._current_question():
            self._question, self._requests = self._current_question(), self._current_requests()
            self.start()

    def _follow_lines(self, line_ids: Collection[int]) -> None:
        """A line whose source, budget or words have changed is searched again."""
        lines = self._session.adaptation.lines
        changed = {
            key for key in lines.keys() & line_ids if lines[key].request != self._requests.get(key)
        }
        if changed:
            self._requests.update((key, lines[key].request) for key in changed)
            self._wanted |= changed
            self._dispatch()

    def _hurry_current_line(self) -> None:
        if self.running and self._session.line.pending:
            self._dispatch()

    def _handle(self, event: Event) -> None:
        if self._closed:
            return
        self.loading = event if isinstance(event, Loading) else None
        match event:
            case Ready(notice=notice):
                if notice and event != self.ready:
                    self.noticed.emit(notice)
                self.ready = event
            case Translated():
                self._receive(event)
            case Failed(message):
                self._fail(message)
        self._announce()

    def _receive(self, event: Translated) -> None:
        if event.engine == self._session.adaptation.settings.engine:
            for result in event.results:
                self._answer(result)
        try:
            self._session.adaptation.receive(event.engine, event.results)
        except DubError as error:
            self.cancel()
            self._fail(str(error))

    def _answer(self, result: Result) -> None:
        if self.asked and self.asked.request == result.request:
            self._session.suggest(self.asked.answered(result))

    def _fail(self, message: str) -> None:
        self._wanted.clear()
        if self.asked:
            self._answer(Result(self.asked.request, (), message))
        self.failure = message
        self.failed.emit(message)

    def _announce(self) -> None:
        self.running = running = any(self._unanswered(self._session.adaptation.lines.values()))
        self._actions[Command.CANCEL].setEnabled(running or bool(self.asked))
        self._actions[Command.TRANSLATE].setEnabled(not running and self.waiting > 0)
        self._actions[Command.EXPLAIN_MODEL].setEnabled(bool(self.notice))
        self.changed.emit()
