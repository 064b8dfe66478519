"""Timecodes that count frames, at exact rates."""

import re
from fractions import Fraction

ZERO = "00:00:00:00"
MAX_RATE = 120

_TIMECODE = re.compile(r"(\d{1,2})[:;.]([0-5]\d)[:;.]([0-5]\d)[:;.](\d{1,3})")
_RATE = re.compile(r"(\d{1,6}/[1-9]\d{0,3}|\d{1,3}(?:\.\d{1,15})?) ?(?:fps)?")
_NTSC_RATES = [Fraction(nominal * 1000, 1001) for nominal in (24, 30, 48, 60, 120)]


def parse_rate(text: str) -> Fraction:
    """From "25" or "30000/1001". "23.976" and "23.98" are both short for 24000/1001."""
    written = _RATE.fullmatch(text.strip().lower().replace(",", "."))
    if written is None or not 1 <= (rate := Fraction(written[1])) <= MAX_RATE:
        raise ValueError(f"“{text[:30]}” is not a frame rate, such as 25, 23.976 or 30000/1001")
    return next((exact for exact in _NTSC_RATES if abs(exact - rate) < 0.01), rate)


def is_timecode(text: str) -> bool:
    return _TIMECODE.fullmatch(text.strip()) is not None


def counted_like(start: str, timecode: str) -> str:
    """`start`, as drop-frame if `timecode` is. People type it with colons either way."""
    return ";".join(start.rsplit(":", 1)) if ";" in timecode and ";" not in start else start


def to_ms(timecode: str, rate: Fraction, start: str = ZERO) -> int:
    """The time since the frame labelled `start`. A ";" in either makes both drop-frame."""
    dropped = _dropped(rate, timecode + start)
    frames = _frame(timecode, rate, dropped) - _frame(start, rate, dropped)
    if frames < 0:
        raise ValueError(f"{timecode} is before the start timecode, {start}")
    return round(frames * 1000 / rate)


def from_ms(ms: int, rate: Fraction, start: str = ZERO) -> str:
    """The label of the nearest frame, drop-frame if `start` is."""
    if ms < 0:
        raise ValueError("a time before the first frame has no timecode")
    nominal, dropped = round(rate), _dropped(rate, start)
    frame = _frame(start, rate, dropped) + round(ms * rate / 1000)
    tens, rest = divmod(frame, 600 * nominal - 9 * dropped)
    short_minutes = 9 * tens + max(rest - dropped, 0) // (60 * nominal - dropped)
    seconds, frames = divmod(frame + dropped * short_minutes, nominal)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{seconds:02}{';' if dropped else ':'}{frames:02}"


def _dropped(rate: Fraction, timecodes: str) -> int:
    """How many labels are skipped at the start of nine minutes in ten."""
    if ";" not in timecodes:
        return 0
    if rate.denominator != 1001 or round(rate) % 30:
        raise ValueError(f"drop-frame timecodes need 29.97 or 59.94 fps, not {float(rate):.5g}")
    return round(rate) // 15


def _frame(timecode: str, rate: Fraction, dropped: int) -> int:
    fields = _TIMECODE.fullmatch(timecode.strip())
    if fields is None:
        raise ValueError(f"“{timecode[:30]}” is not a timecode, such as 01:00:00:00")
    hours, minutes, seconds, frames = map(int, fields.groups())
    if frames >= round(rate):
        raise ValueError(f"{timecode} has more frames than a second at {float(rate):.5g} fps")
    if minutes % 10 and seconds == 0 and frames < dropped:
        raise ValueError(f"{timecode} does not exist in drop-frame timecode")
    minutes += hours * 60
    return (minutes * 60 + seconds) * round(rate) + frames - dropped * (minutes - minutes // 10)
