"""Advanced SubStation Alpha."""

import re
from collections.abc import Iterable
from itertools import groupby

from dubeditor.formats.writers.events import clock
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import JOINER, Style, StyledText, placement

# The resolution is the one that overrides found in SubRip files assume.
_HEADER = """\
[Script Info]
ScriptType: v4.00+
PlayResX: 384
PlayResY: 288
ScaledBorderAndShadow: yes

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, \
Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, \
Alignment, MarginL, MarginR, MarginV, Encoding
Style: Default,Arial,16,&H00FFFFFF,&H00FFFFFF,&H00000000,&H00000000,\
0,0,0,0,100,100,0,0,1,1,0,2,10,10,10,1

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""
_COLOUR = re.compile(r"""color=["']?#([\da-f]{2})([\da-f]{2})([\da-f]{2})""", re.IGNORECASE)
# A backslash has no escape of its own; a joiner keeps it from the letter that follows.
_ESCAPES = str.maketrans({"\\": f"\\{JOINER}", "{": r"\{", "}": r"\}", "\n": r"\N"})


def write(cues: Iterable[Cue]) -> bytes:
    return (_HEADER + "".join(map(_dialogue, cues))).encode()


def _dialogue(cue: Cue) -> str:
    styled = StyledText.parse(cue.text)
    voices = {
        voice for voice, shown in zip(styled.voices, styled.text, strict=True) if shown != "\n"
    }
    name = voices.pop().replace(",", ";") if len(voices) == 1 else ""  # a comma ends the field
    times = f"{_time(cue.start_ms)},{_time(cue.end_ms)}"
    return f"Dialogue: 0,{times},Default,{name},0,0,0,,{placement(cue.text)}{_text(styled)}\n"


def _time(ms: int) -> str:
    """To the nearest hundredth of a second, like 0:01:23.40."""
    return clock(ms + 5)[:-1].removeprefix("0")


def _text(styled: StyledText) -> str:
    parts = []
    characters = zip(styled.text, styled.styles, strict=True)
    for style, run in groupby(characters, key=lambda each: each[1]):
        text = "".join(each[0] for each in run).translate(_ESCAPES)
        # Converters take "{\" for an override even when the brace is escaped.
        text = text.replace("{\\", f"{{{JOINER}\\")
        on, off = _switches(style)
        parts.append(f"{{{on}}}{text}{{{off}}}" if on else text)
    return "".join(parts)


def _switches(style: Style) -> tuple[str, str]:
    on = off = ""
    for tag in style:
        if not tag.startswith("<font"):
            on, off = rf"{on}\{tag[1]}1", rf"{off}\{tag[1]}0"
        elif colour := _COLOUR.search(tag):
            on, off = rf"{on}\c&H{''.join(reversed(colour.groups())).upper()}&", rf"{off}\c"
    return on, off
