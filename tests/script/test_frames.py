from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.script.frames import from_ms, parse_rate, to_ms

FILM, PAL, NTSC = Fraction(24000, 1001), Fraction(25), Fraction(30000, 1001)
CLOCKS = [(rate, "01:00:00:00") for rate in (FILM, PAL, NTSC, Fraction(120))] + [
    (NTSC, "00:00:00;00"),
    (NTSC, "00:58:30;00"),
    (NTSC * 2, "10:00:00;00"),
]


@pytest.mark.parametrize(
    ("text", "rate"),
    [
        ("23.976", FILM),
        ("23,98", FILM),
        ("29.97 FPS", NTSC),
        ("30000/1001", NTSC),
        ("59.94", NTSC * 2),
        ("24", 24),
        ("12.5", PAL / 2),
    ],
)
def test_rates_are_exact(text, rate):
    assert parse_rate(text) == rate


@pytest.mark.parametrize("text", ["", "0", "-25", "25/0", "1e9", "nan", "999"])
def test_nonsense_is_no_rate(text):
    with pytest.raises(ValueError, match="not a frame rate"):
        parse_rate(text)


@pytest.mark.parametrize(
    ("timecode", "rate", "start", "ms"),
    [
        ("01:00:10:12", PAL, "01:00:00:00", 10_480),
        ("01:00:00:00", FILM, "00:00:00:00", 3_603_600),
        ("00:01:00;02", NTSC, "00:00:00;00", 60_060),  # frame 1,800
        ("00:10:00;00", NTSC, "00:00:00;00", 599_999),  # frame 17,982
        ("00:01:00;04", NTSC * 2, "00:00:00;00", 60_060),
    ],
)
def test_known_frames(timecode, rate, start, ms):
    assert to_ms(timecode, rate, start) == ms
    assert from_ms(ms, rate, start) == timecode


def test_a_start_typed_with_colons_serves_drop_frame_timecodes():
    assert to_ms("01:00:00;00", NTSC, "01:00:00:00") == 0


@pytest.mark.parametrize(
    ("timecode", "rate", "cause"),
    [
        ("01:00:00:25", PAL, "more frames"),
        ("01:01:00;01", NTSC, "does not exist"),
        ("01:00:00;00", PAL, "drop-frame"),
        ("00:59:59:00", PAL, "before the start"),
        ("01:61:00:00", PAL, "not a timecode"),
    ],
)
def test_impossible_timecodes_name_their_fault(timecode, rate, cause):
    with pytest.raises(ValueError, match=cause):
        to_ms(timecode, rate, "01:00:00:00")


@settings(derandomize=True, max_examples=300)
@given(st.sampled_from(CLOCKS), st.integers(0, 200), st.integers(-12, 12))
def test_every_frame_has_one_label_and_comes_back(clock, minute, offset):
    rate, start = clock
    frame = max(round(minute * 60 * rate) + offset, 0)
    ms, next_ms = (round(number * 1000 / rate) for number in (frame, frame + 1))
    label = from_ms(ms, rate, start)
    assert to_ms(label, rate, start) == ms
    assert label != from_ms(next_ms, rate, start)
