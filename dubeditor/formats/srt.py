"""SubRip."""

import io
from collections.abc import Iterable
from pathlib import Path

import pysrt

from dubeditor.formats.files import check_cue_length
from dubeditor.formats.tags import cue_markup
from dubeditor.formats.timing import read_blocks
from dubeditor.script.cue import Cue
from dubeditor.script.markup import without_voices


def read(path: Path, text: str, notices: list[str]) -> list[Cue]:
    """Cues are found by their timing lines, since numbers and blank lines cannot be relied on."""
    heading, blocks = read_blocks(path, text.split("\n"), notices)
    number = _take_number(heading, expected=1)
    if blocks and any(map(str.strip, heading)):
        notices.append(f"{path.name}: left out the text above the first cue")
    cues = []
    for block in blocks:
        if block is not blocks[-1]:
            number = _take_number(block.lines, None if number is None else number + 1)
        body = "\n".join(block.lines).strip()
        check_cue_length(path, body, block.line)
        cues.append(Cue(block.start_ms, block.end_ms, cue_markup(body)))
    return cues


def write(cues: Iterable[Cue]) -> bytes:
    items = [
        pysrt.SubRipItem(number, cue.start_ms, cue.end_ms, without_voices(cue.text))
        for number, cue in enumerate(cues, 1)
    ]
    output = io.StringIO()
    pysrt.SubRipFile(items, eol="\n").write_into(output)
    return output.getvalue().encode()


def _take_number(lines: list[str], expected: int | None) -> int | None:
    """Remove the next cue's number from the end of `lines`. Speech can be a number too."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if not filled:
        return None
    last = filled[-1]
    digits = lines[last].strip().strip("#.")
    if not (digits.isdecimal() and len(digits) < 10):
        return None
    set_apart = last > 0 and not lines[last - 1].strip()
    on_timing_line = last == len(lines) - 1
    if int(digits) == expected or (on_timing_line and (set_apart or expected is not None)):
        del lines[last:]
        return int(digits)
    return None
