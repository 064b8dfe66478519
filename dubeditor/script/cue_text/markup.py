r"""The markup of a cue, whichever format it came from.

It is SubRip's (<i>, <b>, <u>, <s>, <font …> and overrides such as {\an8}) with WebVTT's
<v Name> for a voice. SubRip has no escapes, so text that would be taken for markup is broken
up by an invisible word joiner.
"""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from dubeditor.script.cue import Cue

JOINER = "\u2060"
TAG = re.compile(r"<(/?)([ibus]|font|v)(?:(?<=[tv]) ([^<>\n]*))?>|\{\\[^{}\n]*\}")

_OVERRIDE = re.compile(r"\{\\[^{}\n]*\}")
_VOICE = re.compile(r"<v [^<>\n]*>|</v>")
_LOOKS_LIKE_MARKUP = re.compile(
    r"""  <(?=[^\s<>][^<>]*>) | <(?=\s+/?\s*[ibusIBUS]\s*>)  # a tag
        | \{(?=\\|[A-Za-z]:|/?[ibu]\}) | \\(?=[Nnh])         # an override, an ASS break
        | \\(?=[^\\}]*[\\}])                                 # libass obeys these anywhere in braces
        | &(?=\#?\w+;)                                       # an entity
        | --(?=>) | \d:(?=\d\d[:.,]\d|\d\d\s*\S?-*>)         # a timing line
    """,
    re.VERBOSE,
)

Style = tuple[str, ...]  # opening tags, outermost first


def escape(text: str) -> str:
    """Markup that shows as `text`."""
    return _LOOKS_LIKE_MARKUP.sub(rf"\g<0>{JOINER}", text)


def strip_tags(markup: str) -> str:
    return TAG.sub("", markup).replace(JOINER, "")


def plain_text(cue: Cue) -> str:
    """The cue on one line, without its tags."""
    return " ".join(strip_tags(cue.text).split())


def without_voices(markup: str) -> str:
    return _VOICE.sub("", markup)


def placement(markup: str) -> str:
    """The overrides, which apply to a cue as a whole."""
    return "".join(_OVERRIDE.findall(markup))


def opening(style: Style) -> str:
    return "".join(style)


def closing(style: Style) -> str:
    return "".join(f"</{_name(tag)}>" for tag in reversed(style))


def join_styles(markup: str) -> str:
    """Leave a style on where it would end only to begin again."""
    return re.sub(r"</([ibus])>( *)<\1>", r"\2", markup)


def _name(tag: str) -> str:
    return tag[1:-1].partition(" ")[0]


@dataclass(frozen=True, slots=True)
class StyledText:
    """Text without its tags, so that it can be cut anywhere and tagged again."""

    text: str
    styles: list[Style]  # one for each character
    voices: list[str]  # likewise

    @classmethod
    def parse(cls, markup: str) -> Self:
        voice, position = "", 0
        runs: list[str] = []
        style: Style = ()
        styles: list[Style] = []
        voices: list[str] = []
        for tag in (*TAG.finditer(markup), None):
            run = markup[position : tag and tag.start()].replace(JOINER, "")
            runs.append(run)
            styles += [style] * len(run)
            voices += [voice] * len(run)
            if tag is None:
                break
            position = tag.end()
            closes, name, value = tag.groups("")
            if name == "v":
                voice = value
            elif name:
                style = tuple(other for other in style if _name(other) != name)
                style += () if closes else (tag[0],)
        return cls("".join(runs), styles, voices)

    def markup(self, start: int, end: int, line_end: str = " ") -> str:
        """A stretch of the text, with every tag that it opens closed."""
        parts = []
        for style, run in groupby(self.styles[start:end]):
            end = start + len(list(run))
            text = escape(self.text[start:end].replace("\n", line_end))
            parts.append(opening(style) + text + closing(style) if text.strip() else text)
            start = end
        return "".join(parts)
