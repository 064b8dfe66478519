"""Cues: the timed blocks of a subtitle file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cue:
    start_ms: int
    end_ms: int
    text: str  # with its line breaks and SRT-style tags
    character: str = ""  # from a WebVTT voice or an ASS actor


@dataclass(frozen=True, slots=True)
class Span:
    """The part of an utterance that lies in one cue."""

    cue: int  # index into the script's cues
    start_ms: int
    end_ms: int
    syllables: int  # of the source in this cue; export divides the dub in proportion
    before: str = ""  # what is not spoken, and comes back around the dub on export
    after: str = ""
