"""SubRip."""

import io
import re
from collections.abc import Iterable

import pysrt

from dubeditor.formats.files import check_cue_length
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.rolling import unroll
from dubeditor.formats.subtitles.tags import cue_markup
from dubeditor.formats.subtitles.timing import read_blocks
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import without_voices


def read(text: str, reading: Reading) -> list[Cue]:
    """Cues are found by their timing lines, since numbers and blank lines cannot be relied on."""
    heading, blocks = read_blocks(text.split("\n"), reading)
    titles = [line for line in heading if line.strip()]
    number = _number(titles[-1]) if titles else None
    if len(titles) > (number is not None):
        reading.note("left out the text above the first cue")
    cues = []
    for block in blocks:
        expected = None if number is None else number + 1
        number = _take_number(block.lines, expected, last=block is blocks[-1])
        body = "\n".join(block.lines).strip()
        check_cue_length(reading.path, body, block.line)
        cues.append(Cue(block.start_ms, block.end_ms, cue_markup(body)))
    return unroll(cues)


def write(cues: Iterable[Cue]) -> bytes:
    items = [
        pysrt.SubRipItem(number, cue.start_ms, cue.end_ms, without_voices(cue.text))
        for number, cue in enumerate(cues, 1)
    ]
    output = io.StringIO()
    pysrt.SubRipFile(items, eol="\n").write_into(output)
    return output.getvalue().encode()


def _number(line: str) -> int | None:
    match = re.fullmatch(r"#?(\d{1,9})\.?", line.strip())
    return int(match[1]) if match else None


def _take_number(lines: list[str], expected: int | None, last: bool) -> int | None:
    """Remove the next cue's number from the end of `lines`. Speech can be a number too."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if not filled or (number := _number(lines[filled[-1]])) is None:
        return None
    place = filled[-1]
    set_apart = place > 0 and not lines[place - 1].strip()
    if last:  # only a file that was cut off ends in a cue number
        is_next = number == expected and set_apart
    elif place == len(lines) - 1:
        is_next = set_apart or expected is not None
    else:
        is_next = number == expected
    if is_next:
        del lines[place:]
    return number if is_next else None
