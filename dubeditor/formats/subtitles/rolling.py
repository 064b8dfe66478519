"""Rolling captions, whose lines scroll up from one cue to the next."""

from dataclasses import replace
from itertools import pairwise

from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import strip_tags

# Automatic captions hold a finished line for a moment before the next one comes in.
_HOLD_MS = 50
_MAX_ROWS = 4


def unroll(cues: list[Cue]) -> list[Cue]:
    """Keep each line only in the cue that brings it in. Other subtitles stay as they are."""
    repeats = [(cue, _repeated(earlier, cue)) for earlier, cue in pairwise(cues)]
    held = sum(rows > 0 and cue.end_ms - cue.start_ms <= _HOLD_MS for cue, rows in repeats)
    scrolled = sum(0 < rows <= cue.text.count("\n") for cue, rows in repeats)
    # Here and there, someone just says a thing twice.
    if held + scrolled < max(1 if held else 2, len(cues) / 3):
        return cues
    return cues[:1] + [
        replace(cue, text="\n".join(cue.text.split("\n")[rows:])) for cue, rows in repeats
    ]


def _repeated(earlier: Cue, cue: Cue) -> int:
    """How many of the cue's first lines were the last ones of the cue before it."""
    if cue.start_ms - earlier.end_ms > _HOLD_MS:
        return 0
    old, new = (strip_tags(each.text).splitlines() for each in (earlier, cue))
    most = min(len(old), len(new), _MAX_ROWS)
    return next((rows for rows in range(most, 0, -1) if old[-rows:] == new[:rows]), 0)
