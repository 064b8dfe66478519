"""Cues: the timed blocks of a subtitle file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cue:
    start_ms: int
    end_ms: int
    text: str  # with its line breaks and tags; see cue_text/markup.py
    timed: bool = True  # False for a line of a plain text script, whose times are made up
    blank_lines: tuple[int, int] = (0, 0)  # above and below such a line
    # A row or event of a dubbing script is one utterance, never joined or split, and may say more.
    whole: bool = False
    on_screen: str = ""  # ON, OFF, ON_OFF or OFF_ON, as in DAPT
    note: str = ""
    dub: str = ""  # a translation that came with it


@dataclass(frozen=True, slots=True)
class Span:
    """The part of an utterance that lies in one cue."""

    cue: int  # index into the script's cues
    start_ms: int
    end_ms: int
    syllables: int  # of the source in this cue; export divides the dub in proportion
    before: str = ""  # markup that is not spoken, and comes back around the dub on export
    after: str = ""
    source: str = ""  # what is spoken in this cue
    emphases: tuple[str, ...] = ()  # words with a style of their own, as in "<i>Aurora</i>"
