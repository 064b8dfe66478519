"""How loud the sound is, moment by moment."""

from array import array

import numpy as np

from dubeditor.media.findings import PEAKS_PER_SECOND
from dubeditor.media.sound import RATE, Samples


class Waveform:
    def __init__(self) -> None:
        self._peaks = array("f")

    def add(self, block: Samples) -> None:
        peaks = np.abs(block).reshape(-1, RATE // PEAKS_PER_SECOND).max(axis=1)
        self._peaks.frombytes(peaks.tobytes())

    @property
    def peaks(self) -> bytes:
        """The loudest so far is 255, so that a quiet recording can be seen too."""
        peaks = np.array(self._peaks, np.float32)
        loudest = peaks.max(initial=0.01)  # but hiss is not blown up into sound
        return bytes(np.rint(peaks / loudest * 255).astype(np.uint8))
