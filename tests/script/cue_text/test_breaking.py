import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.script.cue_text.breaking import HELD, LINE_WIDTH, break_lines, divide


def count(text):
    return max(len(text) // 3, 1)


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["A short line stays whole."]),
        ("en", ["If the wind drops tonight,", "we can cross the bay and sleep."]),
        ("en", ["She promised to bring", "the tickets for tomorrow."]),
        ("de", ["Das ist noch lange kein Grund,", "die Welt zu zerstören."]),
        ("fr", ["Tu viens avec nous ce soir ?", "« Jamais », a dit le capitaine."]),
        ("en", ['<font color="red">Nobody here has ever met', "Dr. Holm or her brother.</font>"]),
        ("zh", ["如果今天晚上风停了，", "我们就可以坐船过海回家睡觉。"]),
    ],
)
def test_lines_break_where_a_reader_expects(language, lines):
    text = ("" if language == "zh" else " ").join(lines)
    assert break_lines(text, language).split("\n") == lines


def test_a_dub_divides_by_syllables_and_prefers_a_clause():
    text = "Wenn der Wind nachlässt, können wir heute Nacht übersetzen und zu Hause schlafen."
    assert divide(text, [4, 6, 4], "de", count) == [
        "Wenn der Wind nachlässt,",
        "können wir heute Nacht übersetzen",
        "und zu Hause schlafen.",
    ]
    assert divide("la la la la la la la la", [6, 2], "en", count) == ["la " * 5 + "la", "la la"]


def test_chinese_divides_between_characters():
    assert divide("如果风停了，我们就出发。", [1, 1], "zh", len) == ["如果风停了，", "我们就出发。"]


def test_a_short_dub_leaves_no_cue_empty():
    assert divide("Non !", [3, 3, 3], "fr", count) == ["Non !", HELD, HELD]


WORDS = st.sampled_from(
    ["the", "ferry", "leaves,", "Dr.", "now.", "?", "«", "-", "渡轮", "(a", "9"]
)


@given(
    st.lists(WORDS, min_size=1).map(" ".join), st.lists(st.integers(0, 30), min_size=1, max_size=3)
)
def test_dividing_keeps_every_word_in_order(text, shares):
    parts = divide(text, shares, "en", count)
    assert len(parts) == len(shares)
    assert all(part.strip() for part in parts)
    assert "".join(parts).replace(HELD, "").replace(" ", "") == text.replace(" ", "")


@given(
    st.lists(st.sampled_from(["the", "ferry", "leaves,", "at", "nine."]), min_size=1).map(" ".join)
)
def test_what_fits_in_two_lines_is_set_in_two(text):
    lines = break_lines(text, "en").split("\n")
    assert " ".join(lines) == text
    assert len(lines) == 1 + (len(text) > LINE_WIDTH)
    assert len(text) > 70 or max(map(len, lines)) <= LINE_WIDTH
