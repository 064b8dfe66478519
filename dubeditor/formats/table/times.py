"""The times of a dialogue list: seconds, clock times or frame timecodes."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from statistics import median_low

from dubeditor.formats.options import ReadOptions
from dubeditor.formats.reading import HOUR_MS, LATE_MS, LEADER_MS, Reading, start_needed
from dubeditor.formats.table.columns import Layout
from dubeditor.formats.table.rows import Row, row_notice
from dubeditor.script import frames

_CLOCK = re.compile(r"(?:(\d{1,2}):(?=[0-5]?\d:))?(\d{1,3}):([0-5]?\d)(?:[.,](\d{1,9})|:(\d{3}))?")
_NUMBER = re.compile(
    r"""(?P<whole> \d{1,9} | \d{1,3} (?P<group>[\s.,']) \d{3} (?:(?P=group)\d{3})? )
        (?: (?!(?P=group)) (?P<point>[.,]) (?P<decimals>\d{1,20}) )?""",
    re.VERBOSE,
)
_RANGE = re.compile(r"(?<=\d) ?(?:-+>?|[–—→]) ?(?=\d)")

# Bare numbers that would make the usual line longer than this, or the usual wait for the next
# longer than that, count something other than seconds.
_LONGEST_LINE_MS = 20_000
_LONGEST_WAIT_MS = 60_000
_MS_PER_CHARACTER = 70
_SHORTEST_LINE_MS = 1_000


@dataclass(frozen=True, slots=True)
class _Timing:
    row: Row
    written: str  # the start
    start_ms: int
    end_ms: int | None


def read_times(reading: Reading, layout: Layout, rows: list[Row]) -> list[tuple[int, int]]:
    """The start and end of each of `rows`, in milliseconds from the picture's first frame."""
    path, options, notices = reading.path, reading.options, reading.notices
    timings: list[_Timing] = []
    for row in rows:
        try:
            timings.append(_timing(layout, row, timings, options))
        except ValueError as error:
            raise row.fault(path, str(error)) from error
    _check_decimal_marks(path, layout, rows)
    _check_seconds(path, layout, timings)
    _check_hours(path, timings)
    first = min(timings, key=lambda timing: timing.start_ms)
    offset = 0 if layout.elapsed else _offset(reading, first)
    if _counts_frames(first.written):
        start = options.start_timecode or frames.ZERO
        reading.start_timecode = frames.counted_like(start, first.written)
    untimed = [row for row in rows if not layout.cell(row, "start")]
    notices += row_notice(path, untimed, "no start time, so taken from the row above")
    endless = [timing.row for timing in timings if timing.end_ms is None]
    notices += row_notice(path, endless, "no end time, so estimated from the text")
    starts = sorted(timing.start_ms for timing in timings)
    return [
        (timing.start_ms - offset, _end(timing, layout.cell(timing.row, "source"), starts) - offset)
        for timing in timings
    ]


def _timing(layout: Layout, row: Row, above: list[_Timing], options: ReadOptions) -> _Timing:
    def ms(text: str, role: str) -> int:
        if not _counts_frames(text):
            return _clock_ms(text, "" if ":" in text else layout.unit(role), options.frame_rate)
        origin = frames.ZERO if role == "duration" else options.start_timecode or frames.ZERO
        return frames.to_ms(text, _known(options.frame_rate, text), origin)

    start, *rest = _RANGE.split(layout.cell(row, "start"), maxsplit=1)
    if not start and not above:
        raise ValueError("the line has no start time")
    start_ms = ms(start, "start") if start else above[-1].start_ms
    end_ms = None if start else above[-1].end_ms
    if end := layout.cell(row, "end") or "".join(rest):
        end_ms = ms(end, "end")
    elif duration := layout.cell(row, "duration"):
        end_ms = start_ms + ms(duration, "duration")
    if end_ms is not None and end_ms < start_ms:
        raise ValueError("the line ends before it starts")
    return _Timing(row, start or above[-1].written, start_ms, end_ms)


def _counts_frames(text: str) -> bool:
    return frames.is_timecode(text) and not _CLOCK.fullmatch(text)


def _clock_ms(text: str, unit: str, rate: Fraction | None) -> int:
    if clock := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups()[:3])
        fraction = round(float(f"0.{clock[4] or clock[5] or 0}") * 1000)
        return ((hours * 60 + minutes) * 60 + seconds) * 1000 + fraction
    if not (number := _NUMBER.fullmatch(text.removesuffix("s").rstrip())):
        raise ValueError(f"“{text[:30]}” is not a time")
    whole, decimals = re.sub(r"\D", "", number["whole"]), number["decimals"] or "0"
    if unit in ("ms", "frames") and re.fullmatch(r"[1-9]\d{0,2}(?:[.,]\d{3})+", text):
        whole, decimals = re.sub(r"\D", "", text), "0"  # these come whole, so 1,250 is grouped
    amount = Fraction(f"{whole}.{decimals}")
    if unit == "frames":
        return round(amount * 1000 / _known(rate, text))
    return round(amount if unit == "ms" else amount * 1000)


def _known(rate: Fraction | None, text: str) -> Fraction:
    if rate is None:
        raise ValueError(f"times count frames ({text}); give the frame rate, or the video")
    return rate


def _check_decimal_marks(path: Path, layout: Layout, rows: list[Row]) -> None:
    """Beside 3.5, the time 1,200 may be twelve hundred seconds or little more than one."""
    cells = ((row, layout.cell(row, role)) for row in rows for role in ("start", "end"))
    marks = {
        number["point"]: (row, text)
        for row, text in cells
        if (number := _NUMBER.fullmatch(text)) and number["point"]
    }
    if len(marks) > 1:
        (row, comma), (_, point) = marks[","], marks["."]
        raise row.fault(path, f"times such as {comma} and {point} mix two decimal marks")


def _check_seconds(path: Path, layout: Layout, timings: list[_Timing]) -> None:
    """Refuse bare numbers that must be milliseconds, frames or a spreadsheet's days."""
    if layout.unit("start") or not all(_NUMBER.fullmatch(timing.written) for timing in timings):
        return
    lengths = [timing.end_ms - timing.start_ms for timing in timings if timing.end_ms is not None]
    starts = sorted(timing.start_ms for timing in timings)
    waits = [later - start for start, later in pairwise(starts)]
    usual = median_low(lengths or waits or [_SHORTEST_LINE_MS])
    too_long = usual > (_LONGEST_LINE_MS if lengths else _LONGEST_WAIT_MS)
    if too_long or (usual < 10 and starts[-1] < 1000):
        cause = (
            f"times such as {timings[-1].written} do not look like seconds; add (s), (ms) or "
            "(frames) to the names of the time columns, or format their cells as times"
        )
        raise timings[-1].row.fault(path, cause)


def _check_hours(path: Path, timings: list[_Timing]) -> None:
    """Refuse clock times that have lost their hours."""
    for above, below in pairwise(timings):
        hourless = above.written.count(":") == 1 and LATE_MS <= above.start_ms < HOUR_MS
        if hourless and below.start_ms < LEADER_MS:  # a spreadsheet saves CSV as it shows it
            cause = f"{below.written} follows {above.written}; save the times with their hours"
            raise below.row.fault(path, cause)
    lengths = [timing.end_ms - timing.start_ms for timing in timings if timing.end_ms is not None]
    three_fields = all(re.fullmatch(r"\d+:\d+:\d+(?:\.000)?", each.written) for each in timings)
    if three_fields and lengths and median_low(lengths) >= _LONGEST_WAIT_MS:
        cause = (
            f"as hours, minutes and seconds, times such as {timings[-1].written} make most lines "
            "last minutes; if they begin with the minutes, put the hours in front"
        )
        raise timings[-1].row.fault(path, cause)


def _offset(reading: Reading, first: _Timing) -> int:
    """What is left to subtract: frame timecodes have been counted from the start already."""
    path, start = reading.path, reading.options.start_timecode
    if start is None:
        if hours := (first.start_ms + LEADER_MS) // HOUR_MS:
            raise first.row.fault(path, start_needed(first.written, hours))
        return 0
    if _counts_frames(first.written):
        return 0
    offset = reading.clock_start_ms()
    if first.start_ms < offset - LEADER_MS:
        return 0  # these times count from the picture already
    if first.start_ms < offset:
        raise first.row.fault(path, f"{first.written} is before the start timecode, {start}")
    return offset


def _end(timing: _Timing, text: str, starts: list[int]) -> int:
    """Without an end, a line lasts as long as its text takes, or until the next one."""
    if timing.end_ms is not None:
        return timing.end_ms
    spoken = timing.start_ms + max(len(text) * _MS_PER_CHARACTER, _SHORTEST_LINE_MS)
    following = bisect_right(starts, timing.start_ms)
    return min([spoken, *starts[following : following + 1]])
