"""What an analysis finds, as plain values."""

from dataclasses import dataclass

from dubeditor.script.utterance import Stretch

PEAKS_PER_SECOND = 100
PEAK_MS = 1000 // PEAKS_PER_SECOND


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

    peaks: bytes | None = None  # the waveform, from 0 to 255, at PEAKS_PER_SECOND; it grows
    speech: tuple[Stretch, ...] | None = None  # where anyone speaks, in order of time
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class Progress:
    activity: str
    done: float  # of this activity, from 0 to 1


@dataclass(frozen=True, slots=True)
class Failure:
    message: str


Event = Findings | Progress | Failure
