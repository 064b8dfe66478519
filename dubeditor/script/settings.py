"""What is set once for a whole episode."""

from dataclasses import dataclass
from enum import StrEnum

from dubeditor.speech.syllables import Counter

DEFAULT_ALPHA = 0.3


class Search(StrEnum):
    FIT = "fit"
    RESCORE = "rescore"


@dataclass(frozen=True, slots=True)
class EngineSettings:
    """Everything that decides which candidates a request gets."""

    source_language: str
    target_language: str
    model: str | None = None  # catalogue name, hub name or folder; None takes the best to be had
    search: Search = Search.FIT
    beam: int | None = None  # None takes the search's own
    counter: Counter = Counter.PHONETIC


@dataclass(frozen=True, slots=True)
class Settings:
    engine: EngineSettings
    alpha: float = DEFAULT_ALPHA
    pace: float = 1.0  # dub syllables per source syllable
    media: str | None = None  # absolute path of the video or audio
    inputs: tuple[str, ...] = ()  # absolute paths of the files the script was read from
    frame_rate: str | None = None  # exact, such as "24000/1001"; None for times in milliseconds
    start_timecode: str = "00:00:00:00"  # of the first frame; ";" before the frames is drop-frame
