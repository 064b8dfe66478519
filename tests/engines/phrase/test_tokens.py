import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.engines.phrase.tokens import tokenise, written

PIECES = [*"aåZ19 .,!?-'’:\"()…_%", " ", "t.ex.", "...", "hej", "Anna", "🙂", "\u0301"]


@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_a_text_survives_being_cut_and_written(pieces):
    text = " ".join("".join(pieces).split())
    assert written(tokenise(text), text) == text


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ('"Nej", sa hon.', ['"￭', "Nej", '￭"', "￭,", "sa", "hon", "￭."]),
        ("- Kom kl. 8:30...", ["-", "Kom", "kl", "￭.", "8:30", "￭..."]),
        ("t.ex. 1,5 tv-spel", ["t.ex.", "1,5", "tv-spel"]),
    ],
)
def test_marks_are_cut_off_and_remember_their_side(text, tokens):
    assert tokenise(text) == tokens


def test_capitals_follow_the_source():
    tokens = tokenise("- kom her! hvorfor?")
    assert written(tokens, "- Kom hit! Varför?") == "- Kom her! Hvorfor?"
    assert written(tokenise("kom her"), "kom hit") == "kom her"
