"""Sound from memory to the computer's audio output."""

from PySide6.QtCore import QBuffer, QByteArray, QObject
from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices, QtAudio

from dubeditor.errors import DubError

_BUFFER_MS = 100  # outlasts a busy moment of the window's, which is what refills it


class Loudspeaker(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sink: QAudioSink | None = None

    def check(self) -> None:
        if QMediaDevices.defaultAudioOutput().isNull():
            raise DubError("There is no audio output. Connect headphones or a loudspeaker.")

    def play(self, pcm: bytes, sample_rate: int) -> None:
        """Mono, 16 bits. The output is looked up each time, as headphones come and go."""
        self.stop()
        self.check()
        form = QAudioFormat()
        form.setSampleRate(sample_rate)
        form.setChannelConfig(QAudioFormat.ChannelConfig.ChannelConfigMono)
        form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._sink = sink = QAudioSink(form, self)
        sink.setBufferSize(form.bytesForDuration(1000 * _BUFFER_MS))
        source = QBuffer(sink)
        source.setData(QByteArray(pcm))
        source.open(QBuffer.OpenModeFlag.ReadOnly)
        sink.start(source)
        if sink.error() != QtAudio.Error.NoError:
            self.stop()
            raise DubError("The audio output cannot be opened.")

    def stop(self) -> None:
        if sink := self._sink:
            self._sink = None
            sink.reset()  # `stop` would first play what it holds
            sink.deleteLater()
