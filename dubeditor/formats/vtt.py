"""WebVTT."""

import re
from itertools import groupby, pairwise
from pathlib import Path

from dubeditor.formats.files import check_cue_length
from dubeditor.formats.tags import cue_markup
from dubeditor.formats.timing import Block, read_blocks
from dubeditor.script.cue import Cue
from dubeditor.script.markup import strip_tags

_SIGNATURE = re.compile(r"^[ \t]*WEBVTT\b", re.IGNORECASE | re.MULTILINE)
_NOT_A_CUE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)\s*$|WEBVTT\b")
_WORD_TIME = re.compile(r"<\d[\d:]*\.\d+>")
_NEAR_THE_TOP = re.compile(r"line:(?:[0-4]|[12]?\d(?:\.\d+)?%)(?![\d.%])")
# Rolling captions hold the finished line for a moment before the next one comes in.
_HOLD_MS = 50


def recognises(text: str) -> bool:
    return _SIGNATURE.search(text, 0, 1000) is not None


def read(path: Path, text: str, notices: list[str]) -> list[Cue]:
    _, blocks = read_blocks(path, _without_comments(text.split("\n")), notices)
    cues = []
    for block in blocks:
        body = _body(block, last=block is blocks[-1])
        check_cue_length(path, body, block.line)
        markup = cue_markup(body)
        position = r"{\an8}" if markup and _NEAR_THE_TOP.search(block.settings) else ""
        cues.append(Cue(block.start_ms, block.end_ms, position + markup))
    return _unroll(cues) if _rolls(cues, _WORD_TIME.search(text) is not None) else cues


def _without_comments(lines: list[str]) -> list[str]:
    """Blank the blocks that are not cues, so that the others keep their line numbers."""
    kept: list[str] = []
    for _, group in groupby(lines, key=lambda line: bool(line.strip())):
        block = list(group)
        if _NOT_A_CUE.match(block[0]):
            end = next((i for i, line in enumerate(block) if i and "-->" in line), len(block))
            block[:end] = [""] * end
        kept += block
    return kept


def _body(block: Block, last: bool) -> str:
    """Without the next cue's identifier: one line, between a blank one and the timing line."""
    lines = block.lines
    if not last and len(lines) > 1 and (not lines[-2].strip() or lines[-1].strip().isdecimal()):
        lines = lines[:-1]
    return "\n".join(lines).strip()


def _repeated(earlier: Cue, cue: Cue) -> int:
    """How many of the cue's first lines were the last ones of the cue before it."""
    if cue.start_ms - earlier.end_ms > _HOLD_MS:
        return 0
    old, new = (strip_tags(each.text).splitlines() for each in (earlier, cue))
    return next((n for n in range(min(len(old), len(new), 4), 0, -1) if old[-n:] == new[:n]), 0)


def _rolls(cues: list[Cue], word_times: bool) -> bool:
    """Whether lines scroll up from cue to cue, as opposed to someone saying a thing twice."""
    scrolled = sum(
        0 < _repeated(earlier, cue) <= cue.text.count("\n")
        or (cue.end_ms - cue.start_ms <= _HOLD_MS and _repeated(earlier, cue) > 0)
        for earlier, cue in pairwise(cues)
    )
    return scrolled >= (1 if word_times else max(2, len(cues) / 3))


def _unroll(cues: list[Cue]) -> list[Cue]:
    """Keep each line only in the cue that brings it in."""
    return cues[:1] + [
        Cue(cue.start_ms, cue.end_ms, "\n".join(cue.text.split("\n")[_repeated(earlier, cue) :]))
        for earlier, cue in pairwise(cues)
    ]
