"""The dash and the speaker's label in the markup before a turn's speech."""

import re

from dubeditor.script.cue_text.asides import MASK, mask_asides
from dubeditor.script.cue_text.markup import TAG, Style, StyledText, escape
from dubeditor.script.cue_text.speakers import LABEL
from dubeditor.script.cue_text.turns import DASH

_DASH = re.compile(rf"[ {MASK}]*(?P<dash>(?:{DASH.pattern}) *)")
_EMPTY_STYLE = re.compile(r"<([ibus])></\1>")


def open_style(before: str) -> Style:
    """The style that the speech is in."""
    return StyledText.parse(f"{before} ").styles[-1]


def label_of(before: str) -> str:
    """Such as "COOK: ", or else empty."""
    label = _find(LABEL, before)
    return f"{label['name']}: " if label else ""


def relabelled(before: str, name: str) -> str:
    """No label is added where there was none, and an empty name takes it away."""
    label = _find(LABEL, before)
    if label is None:
        return before
    start, end = label.span("name")
    if name:
        return before[:start] + escape(name) + before[end:]
    directions, rest = before[end : label.end() - 1], before[label.end() :]
    return _EMPTY_STYLE.sub("", before[:start] + (directions + rest).lstrip())


def undashed(before: str) -> str:
    found = _find(_DASH, before)
    if found is None:
        return before
    return _EMPTY_STYLE.sub("", before[: found.start("dash")] + before[found.end("dash") :])


def _find(pattern: re.Pattern[str], before: str) -> re.Match[str] | None:
    """In its last line, since those above are the sounds of other speakers."""
    masked = mask_asides(TAG.sub(lambda tag: MASK * len(tag[0]), before))
    return pattern.match(masked, before.rfind("\n") + 1)
