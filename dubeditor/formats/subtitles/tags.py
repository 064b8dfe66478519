"""Turn the tags found in subtitle files into the markup of a cue."""

import html
import re

from dubeditor.formats.files import clean
from dubeditor.script.cue_text.markup import escape, strip_tags

# Only known names are tags, so "x < y and y > z" stays text.
_TAG = re.compile(
    r"""  <\ ?(?P<closes>/?)\ ?(?P<style>[ibus]|em|strong)(?:\.[\w.-]*)?\ ?>
        | \{(?P<brace>/?[ibu])\}
        | <v(?:\.[\w.-]*)?[ \t]+(?P<voice>[^<>\n]*)>
        | <font\b(?P<font>[^<>\n]*)> | (?P<end></font>|</v>)
        | (?P<break><br\ ?/?>|(?-i:\\N))
        | \{(?P<override>\\[^{}\n]*)\}
        | <rt>[^<]*(?:</rt>)? | </?(?:c|v|ruby)(?:\.[\w.-]*)?> | </?(?:span|lang|p|div)\b[^<>\n]*>
        | <\d[\d:]*\.\d+> | \{y:[ibu]\}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_STYLE_OVERRIDE = re.compile(r"\\([ibus])(\d*)(?![a-z])")
_SYNONYMS = {"em": "i", "strong": "b"}


def cue_markup(text: str) -> str:
    """For the text of a SubRip or WebVTT cue. Real files mix the tags of all formats."""
    parts = []
    position = 0
    for tag in _TAG.finditer(text):
        parts += [_literal(text[position : tag.start()]), _markup(tag)]
        position = tag.end()
    return tidy("".join(parts) + _literal(text[position:]))


def style_tags(override: str) -> str:
    r"""The tags for the styles that an ASS override such as \i1 switches."""
    return "".join(
        f"<{name}>" if value.strip("0") else f"</{name}>"
        for name, value in _STYLE_OVERRIDE.findall(override)
    )


def voice_tag(name: str) -> str:
    name = " ".join(re.sub("[<>]", " ", name).split())
    return f"<v {name}>" if name else ""


def tidy(markup: str) -> str:
    """With single spaces and no empty lines. Empty if nothing would show."""
    lines: list[str] = []
    tags = ""
    for line in _DIRECTION_MARKS.sub("", markup).splitlines():
        if strip_tags(line).strip():
            lines.append(tags + " ".join(line.split()))
            tags = ""
        else:
            tags += line.strip()
    return "\n".join(lines) + tags if lines else ""


def _literal(text: str) -> str:
    return escape(_unescape(text).replace("\\h", " "))


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: clean(html.unescape(entity[0])), text)


def _markup(tag: re.Match[str]) -> str:
    if style := (tag["style"] or "").lower():
        return f"<{tag['closes']}{_SYNONYMS.get(style, style)}>"
    if tag["brace"]:
        return f"<{tag['brace'].lower()}>"
    if tag["voice"]:
        return voice_tag(_unescape(tag["voice"]))
    if tag["font"] is not None:
        return f"<font {tag['font'].strip()}>"
    if override := tag["override"]:
        rest = _STYLE_OVERRIDE.sub("", override)
        return (f"{{{rest}}}" if rest.startswith("\\") else "") + style_tags(override)
    return "\n" if tag["break"] else (tag["end"] or "").lower()
