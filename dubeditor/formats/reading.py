"""One reading of a script file: what the user said about it, and what it turns out to say."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.options import ReadOptions
from dubeditor.script import frames

Languages = tuple[str | None, str | None]  # source and target, as BCP 47 tags

# Masters start at 01:00:00:00 or 10:00:00:00, and a slate may come shortly before that.
HOUR_MS = 3_600_000
LEADER_MS = 120_000
LATE_MS = HOUR_MS - LEADER_MS


@dataclass(slots=True)
class Reading:
    path: Path
    options: ReadOptions = field(default_factory=ReadOptions)
    wanted: Languages = (None, None)  # picks among the texts of a script in several languages

    notices: list[str] = field(default_factory=list)
    declared: Languages = (None, None)
    frame_rate: Fraction | None = None  # the file's own
    start_timecode: str | None = None  # set once a timecode has been counted from it

    def note(self, remark: str) -> None:
        self.notices.append(f"{self.path.name}: {remark}")

    def rate(self, time: str, line: int) -> Fraction:
        """The frame rate, without which `time` cannot be read."""
        if rate := self.frame_rate or self.options.frame_rate:
            return rate
        cause = f"times count frames ({time}) and the frame rate is unknown"
        raise FileError(self.path, f"{cause}; give the rate or the video", f"line {line}")

    def timecode_ms(self, timecode: str, line: int) -> int:
        rate = self.rate(timecode, line)
        if self.start_timecode is None:
            self.start_timecode = self._start(timecode, line)
        try:
            return frames.to_ms(timecode, rate, self.start_timecode)
        except ValueError as error:
            raise FileError(self.path, str(error), f"line {line}") from error

    def clock_start_ms(self) -> int:
        """The start timecode on a clock, which runs in true seconds whatever the rate."""
        start = (self.options.start_timecode or frames.ZERO).replace(";", ":")
        try:
            return frames.to_ms(start, Fraction(round(self.options.frame_rate or 25)))
        except ValueError as error:
            raise FileError(self.path, f"the start timecode cannot be used: {error}") from error

    def _start(self, first: str, line: int) -> str:
        start = self.options.start_timecode
        if start is None and (hours := int(first.partition(":")[0])):
            raise FileError(self.path, start_needed(first, hours), f"line {line}")
        return frames.counted_like(start or frames.ZERO, first)


def start_needed(first: str, hours: int) -> str:
    """Why a script whose first line comes so late cannot be placed."""
    return (
        f"the first line is at {first}; give the start timecode of the video, such as "
        f"{hours:02}:00:00:00, or {frames.ZERO} if the line does come that late"
    )
