"""Advanced SubStation Alpha, and the older SubStation Alpha."""

import re
from collections.abc import Iterator
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import check_cue_count, check_cue_length, check_end
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.tags import style_tags, tidy, voice_tag
from dubeditor.formats.subtitles.timing import parse_time
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import StyledText, escape

Fields = dict[str, str]  # by lower-case name

_SIGNATURE = re.compile(r"^[ \t]*\[(?:Script Info|V4\+? Styles|Events)\][ \t]*$", re.I | re.M)
_DIALOGUE = re.compile(r"^[ \t]*Dialogue ?:.*\d:\d\d", re.I | re.M)
_EVENT_FORMAT = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_OVERRIDE = re.compile(r"(?<!\\)\{([^{}]*)\}")
_ESCAPES = {"N": "\n", "n": " ", "h": " ", "{": "{", "}": "}"}
# SSA numbers the screen 1-3, 9-11, 5-7 from the bottom up; ASS as a numeric keypad.
_KEYPAD = {"5": "7", "6": "8", "7": "9", "9": "4", "10": "5", "11": "6"}


def recognises(text: str) -> bool:
    header = _SIGNATURE.search(text)
    return header is not None and ("-->" not in text or _DIALOGUE.search(text) is not None)


def read(text: str, reading: Reading) -> list[Cue]:
    path = reading.path
    styles: dict[str, Fields] = {}
    cues: list[Cue] = []
    for line, kind, fields in _records(path, text):
        if kind == "style":
            styles[_style_name(fields.get("name", ""))] = fields
            continue
        start, end = (parse_time(fields[side], line, reading) for side in ("start", "end"))
        check_end(path, start, end, len(cues) + 1, line)
        markup = _markup(fields["text"], styles.get(_style_name(fields.get("style", "")), {}))
        check_cue_length(path, markup, line)
        voice = voice_tag(fields.get("name") or fields.get("actor", ""))
        cues.append(Cue(start, end, markup and voice + markup))
        check_cue_count(path, len(cues))
    # Outlines and glows are made by repeating an event on several layers.
    return list(dict.fromkeys(cues))


def _records(path: Path, text: str) -> Iterator[tuple[int, str, Fields]]:
    """Styles and dialogue, with their fields named by the section's Format line."""
    section, names = "", _EVENT_FORMAT.split(",")
    for number, line in enumerate(text.split("\n"), 1):
        kind, colon, rest = line.partition(":")
        kind = kind.strip().lower()
        if kind.startswith("[") and not colon:
            section, names = kind, _EVENT_FORMAT.split(",")
        elif kind == "format":
            names = [name.strip().lower() for name in rest.split(",")]
        elif kind in ("style", "dialogue") and section != "[script info]":
            fields = dict(zip(names, map(str.strip, rest.split(",", len(names) - 1)), strict=False))
            if kind == "dialogue" and not {"start", "end", "text"} <= fields.keys():
                raise FileError(path, "the dialogue lacks some of its fields", f"line {number}")
            if section == "[v4 styles]" and (place := fields.get("alignment")):
                fields["alignment"] = _KEYPAD.get(place, place)
            yield number, kind, fields


def _style_name(name: str) -> str:
    return name.lstrip("*").lower()


def _markup(text: str, style: Fields) -> str:
    """Keeps italics, emphasis and the place on screen; drops drawings, comments and effects."""
    italic = "<i>" if style.get("italic", "0") != "0" else ""
    place = style.get("alignment", "2")
    parts = [italic]
    drawing = False
    for index, piece in enumerate(_OVERRIDE.split(text)):
        if index % 2 == 0:
            literal = re.sub(r"\\([Nnh{}])", lambda match: _ESCAPES[match[1]], piece)
            parts.append("" if drawing else escape(literal))
            continue
        if "\\r" in piece:
            parts.append(f"</i></b></u></s>{italic}")
        parts.append(style_tags(piece))
        if scales := re.findall(r"\\p(\d)", piece):
            drawing = scales[-1] != "0"
        if moved := re.search(r"\\an(\d)|\\a(\d+)", piece):
            place = moved[1] or _KEYPAD.get(moved[2], moved[2])
    styled = StyledText.parse("".join(parts))
    markup = tidy(styled.markup(0, len(styled.text), line_end="\n"))
    return rf"{{\an{place}}}{markup}" if markup and place in set("13456789") else markup
