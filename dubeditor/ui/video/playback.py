"""Plays the project's media, and keeps it at the current line."""

from enum import StrEnum
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from dubeditor.errors import DubError
from dubeditor.ui.commands.actions import Actions, Handlers
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session
from dubeditor.ui.video.player import Player
lazy from dubeditor.ui.video import vlc_run
lazy from dubeditor.ui.video.qt_player import QtPlayer
lazy from dubeditor.ui.video.vlc_player import VlcPlayer

SPEEDS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0)
LOOP_REST_MS = 400  # a breath before the line is said again


class Backend(StrEnum):
    QT = "qt"
    VLC = "vlc"


_BACKENDS = {Backend.QT: Command.QT_PLAYER, Backend.VLC: Command.VLC_PLAYER}


class Playback(QObject):
    """`player` is None until there is media that plays; `problem` says when some does not."""

    changed = Signal()  # the media or the speed
    moved = Signal()
    pictured = Signal(object)
    interrupted = Signal()  # what was playing, or about to, gives way to something else
    finished = Signal()  # it played to the end it was given

    def __init__(
        self, session: Session, actions: Actions, preferences: Preferences, notices: Notices
    ) -> None:
        super().__init__(session)
        self._session, self._actions = session, actions
        self._preferences, self._notices = preferences, notices
        self.player: Player | None = None
        self.media: Path | None = None
        self.problem = ""
        self.speed = 1.0
        self._backend: Player | None = None
        self._kind = preferences.choice(Backend.QT)
        self._resume: tuple[int, bool] | None = None  # a position, and whether it was playing
        self._loop = actions[Command.LOOP_LINE]
        self._again = QTimer(self, singleShot=True, interval=LOOP_REST_MS)
        self._again.timeout.connect(self._play_line)
        self._handlers: Handlers = {
            Command.PLAY: self._play_or_pause,
            Command.PLAY_LINE: self._play_line,
            Command.LOOP_LINE: lambda: self._play_line() if self._looping else self._pause(),
            Command.PREVIOUS_FRAME: lambda: self._step(-1),
            Command.NEXT_FRAME: lambda: self._step(1),
            Command.SLOWER: lambda: self._step_speed(-1),
            Command.FASTER: lambda: self._step_speed(1),
            Command.LINE_AT_PLAYHEAD: self._go_to_playhead,
        }
        actions.bind(self._handlers)
        actions.bind({key: partial(self._choose, kind) for kind, key in _BACKENDS.items()})
        self._show_backend()
        self._use(None)
        session.moved.connect(self._follow_line)
        session.settings_changed.connect(self.load)

    def load(self) -> None:
        """Open the project's media, unless it is open already."""
        name = self._session.adaptation.settings.media
        media = Path(name) if name else None
        if media != self.media:
            self._resume = None
            self._open(media)

    def close(self) -> None:
        self._again.stop()
        if self._backend:
            self._backend.close()

    def scrub(self, ms: int) -> None:
        if self.player:
            self._stop_looping()
            self._interrupt()
            self.player.seek(ms)

    def play_stretch(self, start_ms: int, end_ms: int, volume: float) -> None:
        """The full volume returns as soon as it ends, or anything else is played or sought."""
        self._pause()
        if self.player:
            self.player.seek(start_ms)
            self.player.set_volume(volume)
            self.player.play(end_ms)

    def set_speed(self, speed: float) -> None:
        self._interrupt()
        self.speed = speed
        if self.player:
            self.player.set_speed(speed)
        self.changed.emit()

    def row_at_playhead(self) -> int | None:
        """The line being spoken. Where characters overlap, the current one comes first."""
        if not self.player:
            return self._session.row
        now = self.player.position_ms + self.player.frame_ms / 2
        for row in self._session.rows_onward():
            utterance = self._session.line_at(row).utterance
            if utterance.start_ms <= now <= utterance.end_ms:
                return row
        return None

    @property
    def _looping(self) -> bool:
        return self._loop.isChecked()

    def _open(self, media: Path | None) -> None:
        self._pause()
        self.media, self.problem = media, ""
        self._use(None)
        if media and not media.is_file():
            self._fail("It was moved or deleted.")
        elif media:
            self._backend = self._backend or self._create_backend()
            self._backend.load(media)

    def _choose(self, kind: Backend) -> None:
        if kind is not self._kind:
            old, self._kind = self._backend, kind
            if self.player:
                self._resume = self.player.position_ms, self.player.playing
            self._backend = self._create_backend()
            self._open(self.media)
            if old:
                old.close()
        self._preferences.choose(self._kind)
        self._show_backend()

    def _show_backend(self) -> None:
        for kind, command in _BACKENDS.items():
            self._actions[command].setChecked(kind is self._kind)

    def _create_player(self) -> Player:
        if self._kind is Backend.VLC:
            try:
                meanwhile(lambda: vlc_run.vlc_instance())  # the lambda puts off the import too
                return VlcPlayer(self)
            except DubError as error:
                self._notices.alert(f"{error} The built-in player is used instead.")
                self._kind = Backend.QT
                self._show_backend()
        return meanwhile(lambda: QtPlayer)(self)  # its first use loads PyAV and NumPy

    def _create_backend(self) -> Player:
        backend = self._create_player()
        backend.events.loaded.connect(self._begin)
        backend.events.failed.connect(self._fail)
        backend.events.moved.connect(self.moved)
        backend.events.pictured.connect(self.pictured)
        backend.events.playing_changed.connect(self._show_playing)
        backend.events.finished.connect(self._finish)
        return backend

    def _use(self, player: Player | None) -> None:
        self.player = player
        for command in self._handlers:
            self._actions[command].setEnabled(player is not None)
        self._show_playing()
        self.changed.emit()

    def _begin(self) -> None:
        if self.media and not self.problem:
            self._use(self._backend)
            self._take_up()

    def _take_up(self) -> None:
        """Where the player before it left off, or else at the current line."""
        resume, self._resume = self._resume, None
        if self.player:
            self.player.set_speed(self.speed)
        if self.player and resume:
            self.player.seek(resume[0])
            if resume[1]:
                self.player.play()
        else:
            self._follow_line()

    def _fail(self, problem: str) -> None:
        self.problem = problem
        self._interrupt()
        self._use(None)

    def _follow_line(self) -> None:
        if self._looping:
            self._play_line()
        elif self.player:
            self._pause()
            self.player.seek(self._session.line.utterance.start_ms)

    def _play_line(self) -> None:
        self._again.stop()
        self._interrupt()
        if self.player:
            utterance = self._session.line.utterance
            self.player.seek(utterance.start_ms)
            self.player.play(utterance.end_ms)

    def _interrupt(self) -> None:
        self._restore_volume()
        self.interrupted.emit()

    def _restore_volume(self) -> None:
        if self.player:
            self.player.set_volume(1)

    def _finish(self) -> None:
        self._restore_volume()
        self.finished.emit()
        if self._looping:
            self._again.start()

    def _play_or_pause(self) -> None:
        if self.player and not self.player.playing and not self._looping:
            self._interrupt()
            self.player.play()
        else:
            self._pause()

    def _pause(self) -> None:
        self._stop_looping()
        if self.player and self.player.playing:
            self.player.pause()
        self._interrupt()

    def _stop_looping(self) -> None:
        self._loop.setChecked(False)
        self._again.stop()

    def _step(self, frames: int) -> None:
        if self.player:
            self._pause()
            self.player.seek(self.player.position_ms + frames * self.player.frame_ms)

    def _step_speed(self, steps: int) -> None:
        index = SPEEDS.index(self.speed) + steps
        self.set_speed(SPEEDS[max(0, min(index, len(SPEEDS) - 1))])

    def _go_to_playhead(self) -> None:
        """In a silence, that is the line last heard."""
        row = self.row_at_playhead()
        if row is None and self.player:
            session, now = self._session, self.player.position_ms
            begun = (r for r in session.rows if session.line_at(r).utterance.start_ms <= now)
            row = max(begun, default=0)
        self._session.go_to(row or 0)

    def _show_playing(self) -> None:
        playing = self.player is not None and self.player.playing
        self._actions.set_icon(Command.PLAY, "pause" if playing else "play")
