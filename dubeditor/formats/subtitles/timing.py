"""The timing lines of SubRip and WebVTT, as people and programs damage them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS, check_cue_count, check_end
from dubeditor.formats.reading import Reading

_TIME = r"-?\d{1,3}(?: ?[:：] ?\d{1,2}){1,2}(?: ?[,.，:;] ?\d{1,9})?"
_ARROW = r"[-–—−=][-–—−= ]{0,4}(?:>|&gt;)+|→"
_TIMING = re.compile(
    rf"(?:\d+ )??(?P<start>{_TIME}) ?(?P<arrow>{_ARROW}|[-–—>,]{{0,3}}) ?(?P<end>{_TIME})"
    r"(?: (?P<rest>.*))?"
)
_SETTINGS = re.compile(r"(?:(?:[XY][12]|line|position|align|size|vertical|region|[ADLST]):\S+ ?)*")
# What a cue's text never begins with: a time and an arrow, or a time to the millisecond.
_MEANT_AS_TIMING = re.compile(
    r"[\w:,. ]{0,16}\d:\d[\w:,. ]{0,12}-->|--> ?\d+:\d|\d+:\d\d:\d\d[,.]\d{3}(?!\S)(?! \D+$)"
)
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d+)(?:[,.](\d+)|:(\d{3}))?")


@dataclass(frozen=True, slots=True)
class Block:
    """A timing line and everything up to the next one."""

    line: int
    start_ms: int
    end_ms: int
    settings: str
    lines: list[str]


def read_blocks(lines: list[str], reading: Reading) -> tuple[list[str], list[Block]]:
    """The lines above the first timing line, and the blocks."""
    path = reading.path
    heading: list[str] = []
    blocks: list[Block] = []
    damaged: list[int] = []
    short: list[int] = []
    for number, line, timing in _scan(path, lines):
        if timing is None:
            (blocks[-1].lines if blocks else heading).append(line)
            continue
        start, end = (parse_time(timing[side], number, reading) for side in ("start", "end"))
        check_end(path, start, end, len(blocks) + 1, number)
        rest = timing["rest"] or ""
        settings, text = (rest, []) if _SETTINGS.fullmatch(rest) else ("", [rest])
        blocks.append(Block(number, start, end, settings, text))
        check_cue_count(path, len(blocks))
        if timing["arrow"] != "-->" or " " in timing["start"] + timing["end"]:
            damaged.append(number)
        if re.search(r"[,.]\d\d?\b", f"{timing['start']} {timing['end']}"):
            short.append(number)
    reading.notices += notice(path, damaged, "repaired a damaged timing line")
    reading.notices += notice(path, short, "read a short fraction as a decimal one (,5 as 500 ms)")
    return heading, blocks


def parse_time(text: str, line: int, reading: Reading) -> int:
    """In milliseconds. A time before the start of the film becomes zero."""
    written = text.replace(" ", "").replace("：", ":").replace("，", ",")
    clock = _CLOCK.fullmatch(written.removeprefix("-")) if len(written) < 30 else None
    if clock is None and re.fullmatch(r"\d\d?:\d+:\d+[:;]\d\d?", written):
        return reading.timecode_ms(written, line)
    if clock is None or int(clock[3]) > 59 or (clock[1] and int(clock[2]) > 59):
        raise FileError(reading.path, f"“{text[:30]}” is not a time", f"line {line}")
    hours, minutes, seconds = (int(part or 0) for part in clock.groups()[:3])
    fraction = round(float(f"0.{clock[4] or clock[5] or 0}") * 1000)
    return 0 if written[0] == "-" else ((hours * 60 + minutes) * 60 + seconds) * 1000 + fraction


def notice(path: Path, lines: list[int], what: str) -> list[str]:
    """One notice for all the lines with the same fault, or none."""
    others = f" and {len(lines) - 1} more" if len(lines) > 1 else ""
    return [f"{path.name}, line {lines[0]}{others}: {what}"] if lines else []


def _scan(path: Path, lines: list[str]) -> Iterator[tuple[int, str, re.Match[str] | None]]:
    for number, line in enumerate(lines, 1):
        if ":" not in line and "：" not in line:
            yield number, line, None
            continue
        words = " ".join(line[:MAX_CUE_CHARACTERS].split()).strip("\u200e\u200f\u202a\u202b\u202c")
        timing = _TIMING.fullmatch(words)
        # Without an arrow, "10:30 - 11:45" is text; only full times make a timing line.
        if timing and not re.fullmatch(_ARROW, timing["arrow"]):
            timing = timing if re.search(r"[,.] ?\d{3}$", timing["start"]) else None
        elif timing and timing["arrow"] != "-->" and len(timing["start"]) <= len("10:30"):
            timing = None
        if timing is None and _MEANT_AS_TIMING.match(words):
            raise FileError(path, f"the times cannot be read in “{words[:60]}”", f"line {number}")
        yield number, line, timing
