"""What an analysis finds, as plain values."""

from dataclasses import dataclass

PEAKS_PER_SECOND = 100


@dataclass(frozen=True, slots=True)
class Sighting:
    """One look for faces."""

    time_ms: int
    face_height: float  # of the largest, as a share of the picture's; 0 when none was found


@dataclass(frozen=True, slots=True)
class Picture:
    cuts: tuple[int, ...]  # when each shot after the first begins, in milliseconds
    sightings: tuple[Sighting, ...]  # in order of time


@dataclass(frozen=True, slots=True)
class Findings:
    """They arrive in this order. None is not yet known; media that lacks it gives an empty one."""

    peaks: bytes | None = None  # the waveform, from 0 to 255, at PEAKS_PER_SECOND
    speech: bytes | None = None  # how likely speech is, from 0 to 255, in the detector's windows
    picture: Picture | None = None
