"""WebVTT."""

import re
from itertools import groupby

from dubeditor.formats.files import check_cue_length
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.rolling import unroll
from dubeditor.formats.subtitles.tags import cue_markup
from dubeditor.formats.subtitles.timing import Block, read_blocks
from dubeditor.script.cue import Cue

_SIGNATURE = re.compile(r"^[ \t]*WEBVTT\b", re.IGNORECASE | re.MULTILINE)
_NOT_A_CUE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)\s*$|WEBVTT\b")
_NEAR_THE_TOP = re.compile(r"line:(?:[0-4]|[12]?\d(?:\.\d+)?%)(?![\d.%])")


def recognises(text: str) -> bool:
    return _SIGNATURE.search(text, 0, 1000) is not None


def read(text: str, reading: Reading) -> list[Cue]:
    _, blocks = read_blocks(_without_comments(text.split("\n")), reading)
    cues = []
    for block in blocks:
        body = _body(block, last=block is blocks[-1])
        check_cue_length(reading.path, body, block.line)
        markup = cue_markup(body)
        position = r"{\an8}" if markup and _NEAR_THE_TOP.search(block.settings) else ""
        cues.append(Cue(block.start_ms, block.end_ms, position + markup))
    return unroll(cues)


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
