"""What is set once for a whole episode."""

from dataclasses import dataclass, field
from enum import StrEnum

from dubeditor.script.glossary.terms import Term
from dubeditor.speech.syllables import Counter

DEFAULT_ALPHA = 0.3


class Search(StrEnum):
    FIT = "fit"
    RESCORE = "rescore"
    PAPER = "paper"  # rescoring exactly as Saboo and Baumann (2019) did it


@dataclass(frozen=True, slots=True)
class EngineSettings:
    """Everything that decides which candidates a request gets."""

    source_language: str
    target_language: str
    model: str | None = None  # catalogue name, hub name or folder; None takes the best to be had
    search: Search = Search.FIT
    beam: int | None = None  # None takes the search's own
    counter: Counter = Counter.PHONETIC
    # Models whose candidates join those of `model`. With neither, an added house engine does.
    joined: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FramingAlphas:
    """The α of each kind of line. None follows the episode."""

    off: float | None = 0.1  # no mouth to fit, only the time
    on: float | None = None
    close_up: float | None = 0.6


@dataclass(frozen=True, slots=True)
class Settings:
    engine: EngineSettings
    alpha: float = DEFAULT_ALPHA
    pace: float = 1.0  # dub syllables per source syllable
    media: str | None = None  # absolute path of the video or audio
    inputs: tuple[str, ...] = ()  # absolute paths of the files the script was read from
    frame_rate: str | None = None  # exact, such as "24000/1001"; None for times in milliseconds
    start_timecode: str = "00:00:00:00"  # of the first frame; ";" before the frames is drop-frame
    framing_alphas: FramingAlphas = field(default_factory=FramingAlphas)
    glossary: tuple[Term, ...] = ()
    show: str = ""  # episodes of one show share a translation memory
    spellings: tuple[str, ...] = ()  # words that a person accepted against the dictionary
