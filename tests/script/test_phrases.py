import pytest

from dubeditor.script.phrases import phrase_at, places_of


@pytest.mark.parametrize(
    ("start", "end", "phrase"),
    [
        (0, 0, "Na"),
        (3, 3, "Na"),
        (6, 6, "geht's"),
        (17, 17, "dir"),
        (6, 14, "geht's dir"),
        (3, 5, ""),
    ],
)
def test_the_phrase_at_a_cursor_or_selection(start, end, phrase):
    assert phrase_at("¿Na, geht's  dir?", start, end) == phrase


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("er", "Er war der Erste, er!", ["Er", "er"]),
        ("geht's dir", "Geht’s\u00a0dir gut?", ["Geht’s\u00a0dir"]),
        ("homme", "L'homme", ["homme"]),
        ("猫", "我的猫在哪", ["猫"]),
        ("a.b", "axb", []),
    ],
)
def test_phrases_are_found_as_whole_words(phrase, text, found):
    assert [text[start:end] for start, end in places_of(phrase, text)] == found
