"""Keeps the engine working behind the window, the current line first."""

from PySide6.QtCore import QObject, Qt, Signal

from dubeditor.engines.engine import Device
from dubeditor.engines.events import Event, Failed, Loading, Ready, Translated
from dubeditor.engines.worker import Worker
from dubeditor.errors import DubError
from dubeditor.ui.actions import Actions
from dubeditor.ui.commands import Command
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
        self._question = self._current_question()
        self._worker = Worker(self._arrived.emit)
        self._arrived.connect(self._handle, Qt.ConnectionType.QueuedConnection)
        session.moved.connect(self._hurry_current_line)
        session.settings_changed.connect(self._follow_settings)
        actions.bind(
            {
                Command.TRANSLATE: self.start,
                Command.CANCEL: self.cancel,
                Command.EXPLAIN_MODEL: lambda: self.explained.emit(self.notice),
            }
        )
        self._set_running(False)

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
        if self._closed:
            return
        lines = map(self._session.line_at, self._session.rows_onward())
        requests = list(dict.fromkeys(line.request for line in lines if line.pending))
        if self.failure:
            self.retried.emit(self.failure)
            self.failure = ""
        if not requests:
            self.cancel()
            return
        engine = self._session.adaptation.settings.engine
        device = self._preferences.choice(Device.AUTO)
        self._worker.translate(engine, device, requests, urgent=1)
        self._set_running(True)

    def cancel(self) -> None:
        self._worker.cancel()
        self._set_running(False)

    def close(self) -> None:
        self._closed = True
        self._worker.close()

    def _current_question(self) -> object:
        settings = self._session.adaptation.settings
        return settings.engine, settings.pace

    def _follow_settings(self) -> None:
        if self._question != self._current_question():
            self._question = self._current_question()
            self.start()

    def _hurry_current_line(self) -> None:
        if self.running and self._session.line.pending:
            self.start()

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
        self._set_running(self.running and self.waiting > 0)

    def _receive(self, event: Translated) -> None:
        try:
            self._session.adaptation.receive(event.engine, event.results)
        except DubError as error:
            self.cancel()
            self._fail(str(error))

    def _fail(self, message: str) -> None:
        self.running = False
        self.failure = message
        self.failed.emit(message)

    def _set_running(self, running: bool) -> None:
        self.running = running
        self._actions[Command.CANCEL].setEnabled(running)
        self._actions[Command.TRANSLATE].setEnabled(not running and self.waiting > 0)
        self._actions[Command.EXPLAIN_MODEL].setEnabled(bool(self.notice))
        self.changed.emit()
