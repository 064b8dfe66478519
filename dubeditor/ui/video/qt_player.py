"""A frame-exact player on QtMultimedia."""

from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtMultimedia import QAudioOutput, QMediaMetaData, QMediaPlayer, QVideoFrame, QVideoSink

from dubeditor.ui.video.conversion import Converter
from dubeditor.ui.video.player import SOUND_FRAME_RATE, PlayerEvents


class QtPlayer(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.events = PlayerEvents(self)
        self.position_ms = 0
        self.frame_ms = 1000 / SOUND_FRAME_RATE
        self._last_frame: int | None = None  # where playing is to stop
        self._loading = False
        self._converter = Converter()
        self._media = QMediaPlayer(self)
        self._sink = QVideoSink(self)
        self._sound = QAudioOutput(self)
        self._media.setAudioOutput(self._sound)
        self._media.setVideoSink(self._sink)
        self._media.mediaStatusChanged.connect(self._follow_status)
        self._media.positionChanged.connect(self._follow_clock)
        self._media.playingChanged.connect(self.events.playing_changed)
        self._media.errorOccurred.connect(self._report)
        self._sink.videoFrameChanged.connect(self._show)

    @property
    def duration_ms(self) -> int:
        return self._media.duration()

    @property
    def has_picture(self) -> bool:
        return self._media.hasVideo()

    @property
    def volume(self) -> float:
        return self._sound.volume()

    @property
    def playing(self) -> bool:
        return self._media.isPlaying()

    def load(self, path: Path) -> None:
        self._media.setSource(QUrl.fromLocalFile(path))
        self._loading = True

    def seek(self, ms: float) -> None:
        self._last_frame = None
        self._seek_frame(self._frame_at(ms))

    def play(self, until_ms: int | None = None) -> None:
        self._last_frame = None if until_ms is None else self._frame_at(until_ms) - 1
        self._media.play()

    def pause(self) -> None:
        self._last_frame = None
        self._media.pause()

    def set_speed(self, speed: float) -> None:
        self._media.setPlaybackRate(speed)

    def set_volume(self, volume: float) -> None:
        self._sound.setVolume(volume)

    def close(self) -> None:
        self.events.blockSignals(True)
        self._media.stop()
        self._media.setSource(QUrl())

    def _frame_at(self, ms: float) -> int:
        return round(ms / self.frame_ms)

    def _seek_frame(self, frame: int) -> None:
        frame = max(0, min(frame, self._frame_at(self.duration_ms) - 1))
        if self._media.playbackState() == QMediaPlayer.PlaybackState.StoppedState:
            self._media.pause()  # a stopped player shows nothing
        # Aim at the middle: the start of a frame, cut to milliseconds, lies in the one before.
        self._media.setPosition(int((frame + 0.5) * self.frame_ms))
        self._move_to(frame)

    def _move_to(self, frame: int) -> None:
        self.position_ms = round(frame * self.frame_ms)
        self.events.moved.emit()

    def _follow_status(self, status: QMediaPlayer.MediaStatus) -> None:
        if status == QMediaPlayer.MediaStatus.LoadedMedia and self._loading:
            self._loading = False
            rate = self._media.metaData().value(QMediaMetaData.Key.VideoFrameRate)
            self.frame_ms = 1000 / (rate or SOUND_FRAME_RATE)
            self.events.loaded.emit()
        elif status == QMediaPlayer.MediaStatus.EndOfMedia:
            self.events.finished.emit()

    def _follow_clock(self, ms: int) -> None:
        """The clock ticks too seldom to stop on a frame, so it serves where no frame comes."""
        frame = int(ms / self.frame_ms)
        if self.playing and (not self.has_picture or self._is_past_the_end(frame)):
            self._advance(frame)

    def _is_past_the_end(self, frame: int) -> bool:
        return self._last_frame is not None and frame > self._last_frame

    def _show(self, picture: QVideoFrame) -> None:
        frame = self._frame_at(picture.startTime() / 1000)
        # Frames cross from another thread, so one may still come from before a seek or a stop.
        if not picture.isValid() or self._is_past_the_end(frame):
            return
        self.events.pictured.emit(self._converter.image(picture))
        if self.playing:
            self._advance(frame)

    def _advance(self, frame: int) -> None:
        if self._last_frame is None or frame < self._last_frame:
            self._move_to(frame)
            return
        self._media.pause()
        self._seek_frame(self._last_frame)  # a busy machine may have skipped it
        self.events.finished.emit()

    def _report(self, _error: QMediaPlayer.Error, message: str) -> None:
        self.events.failed.emit(message)
