"""When the elements of a TTML document begin and end."""

import re
from dataclasses import dataclass
from fractions import Fraction

from dubeditor.errors import FileError
from dubeditor.formats.reading import Reading
from dubeditor.formats.xml_tree import Element
from dubeditor.script.frames import parse_rate

_OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,18})?)(h|ms|m|s|f|t|)")
_CLOCK = re.compile(
    r"(\d{1,3}):([0-5]\d):([0-5]\d)(?:[.,](\d{1,18})|([:;])(\d{2,3})(?:\.\d{1,3})?)?"
)
_MS = {"h": 3_600_000, "m": 60_000, "s": 1000, "": 1000, "ms": 1}


@dataclass(frozen=True, slots=True)
class Interval:
    """In milliseconds from the start of the film. None where no element has said."""

    begin: Fraction | None = None
    end: Fraction | None = None


class Clock:
    def __init__(self, root: Element, reading: Reading) -> None:
        self._reading = reading
        self._labelled = root.get("timeBase") == "smpte"
        self._drops = root.get("dropMode") == "dropNTSC"
        try:
            if rate := root.get("frameRate"):
                above, below = map(int, (root.get("frameRateMultiplier") or "1 1").split())
                reading.frame_rate = parse_rate(str(parse_rate(rate) * above / below))
            per_frame = int(root.get("subFrameRate") or 1)
            usual = (reading.frame_rate or 0) * per_frame or 1
            self._tick_ms = Fraction(1000, int(root.get("tickRate") or 0) or usual)
        except (ValueError, ZeroDivisionError) as error:
            raise FileError(reading.path, "its frame rate or tick rate cannot be read") from error

    def interval(self, element: Element, parent: Interval) -> Interval:
        """Times count from the parent's begin, except timecodes, which label the frames."""
        begin, ends = parent.begin, [parent.end]
        if element.get("begin"):
            begin = self._time(element.get("begin"), element.line, parent.begin)
        if element.get("end"):
            ends.append(self._time(element.get("end"), element.line, parent.begin))
        if element.get("dur"):
            ends.append((begin or 0) + self._length(element.get("dur"), element.line))
        return Interval(begin, min((end for end in ends if end is not None), default=None))

    def _time(self, text: str, line: int, origin: Fraction | None) -> Fraction:
        if self._labelled and (clock := _CLOCK.fullmatch(text)) and not clock[4]:
            mark = ";" if self._drops else clock[5] or ":"
            label = f"{clock[1]}:{clock[2]}:{clock[3]}{mark}{clock[6] or '00'}"
            return Fraction(self._reading.timecode_ms(label, line))
        return (origin or 0) + self._length(text, line)

    def _length(self, text: str, line: int) -> Fraction:
        if clock := _CLOCK.fullmatch(text):
            seconds = (int(clock[1]) * 60 + int(clock[2])) * 60 + int(clock[3])
            if clock[6]:
                return 1000 * (seconds + int(clock[6]) / self._reading.rate(text, line))
            digits = clock[4] or ""
            return Fraction(int(f"{seconds}{digits}") * 1000, 10 ** len(digits))
        if (offset := _OFFSET.fullmatch(text)) is None:
            raise FileError(self._reading.path, f"“{text[:30]}” is not a time", f"line {line}")
        if offset[2] == "f":
            return Fraction(offset[1]) * 1000 / self._reading.rate(text, line)
        return Fraction(offset[1]) * (self._tick_ms if offset[2] == "t" else _MS[offset[2]])
