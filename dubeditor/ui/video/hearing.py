"""Hear it: the current dub, spoken in time with the picture."""

from functools import partial

from PySide6.QtCore import QObject

from dubeditor.errors import DubError
from dubeditor.fit.line import Line
from dubeditor.script.script import Script
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.ui.session import Session
from dubeditor.ui.video.loudspeaker import Loudspeaker
from dubeditor.ui.video.playback import Playback
lazy from dubeditor.workflow.exports import takes
lazy from dubeditor.workflow.exports.takes import Take

RUN_UP_MS = 600  # of picture before the line, in which the player gets over its seek
CUE_MS = 120  # the voice is sent off this early, behind silence; a player ticks more often


def _record(script: Script, line: Line, speed: float) -> Take:
    """Not on the window's thread, as the first take loads PyAV and the voice."""
    return takes.Booth(script).record(line, speed)


class Hearing(QObject):
    def __init__(
        self, session: Session, playback: Playback, actions: Actions, notices: Notices
    ) -> None:
        super().__init__(session)
        self._session, self._playback, self._notices = session, playback, notices
        self._loudspeaker = Loudspeaker(self)
        self._cued: Take | None = None  # it waits for the picture to reach its line
        actions.bind({Command.HEAR: self._hear})
        playback.moved.connect(self._follow_picture)
        playback.finished.connect(self._speak)  # a busy player may skip the whole line
        playback.interrupted.connect(self.close)
        session.moved.connect(self.close)

    def close(self) -> None:
        self._cued = None
        self._loudspeaker.stop()

    def _hear(self) -> None:
        session, playback = self._session, self._playback
        try:
            self._loudspeaker.check()
            take = meanwhile(
                partial(_record, session.adaptation.script, session.line, playback.speed)
            )
        except DubError as error:
            self._notices.alert(str(error))
            return
        if not take.samples.size:
            self._notices.remark("This line has no dub to speak.")
        elif playback.player and take.start_ms < playback.player.duration_ms:
            start_ms = max(0, take.start_ms - RUN_UP_MS)
            playback.play_stretch(start_ms, take.end_ms, takes.ORIGINAL_VOLUME)
            self._cued = take
        else:
            self._cued = take
            self._speak()

    def _follow_picture(self) -> None:
        player = self._playback.player
        if self._cued and player and player.playing:
            wait_ms = (self._cued.start_ms - player.position_ms) / self._playback.speed
            if wait_ms <= CUE_MS:
                self._speak(max(0, round(wait_ms)))

    def _speak(self, wait_ms: int = 0) -> None:
        if take := self._cued:
            self._cued = None
            try:
                self._loudspeaker.play(*take.sound(wait_ms))
            except DubError as error:
                self._notices.alert(str(error))
