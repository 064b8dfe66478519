"""WebVTT."""

import html
import re
from collections.abc import Iterable
from itertools import groupby

from dubeditor.formats.writers.events import clock
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import JOINER, StyledText, closing, escape, opening, placement

_STYLES = ("<i>", "<b>", "<u>")
# By the rows and columns of a numeric keypad, which is how \an names a place.
_LINES = ("", " line:50%", " line:0")
_ALIGNS = (" align:left", "", " align:right")


def write(cues: Iterable[Cue]) -> bytes:
    blocks = [
        f"{clock(cue.start_ms)} --> {clock(cue.end_ms)}{_settings(cue.text)}\n{_payload(cue.text)}"
        for cue in cues
    ]
    return ("\n\n".join(["WEBVTT", *blocks]) + "\n").encode()


def _settings(markup: str) -> str:
    place = re.search(r"\\an([1-9])", placement(markup))
    row, column = divmod(int(place[1]) - 1 if place else 1, 3)
    return _LINES[row] + _ALIGNS[column]


def _payload(markup: str) -> str:
    styled = StyledText.parse(markup)
    characters = zip(styled.text, styled.styles, styled.voices, strict=True)
    parts = []
    for voice, turn in groupby(characters, key=lambda each: each[2]):
        text = ""
        for style, run in groupby(turn, key=lambda each: each[1]):
            kept = tuple(tag for tag in style if tag in _STYLES)
            text += opening(kept) + _literal("".join(each[0] for each in run)) + closing(kept)
        # ffmpeg would show the rest of a name from an entity on, and a bare "&" parses.
        parts.append(f"<v {voice}>{text}</v>" if voice else text)
    return "".join(parts)


def _literal(text: str) -> str:
    """Entities do for tags. Joiners stay where lenient readers would see an override or a time."""
    return html.escape(re.sub(f"(?<=[<&]){JOINER}", "", escape(text)), quote=False)
