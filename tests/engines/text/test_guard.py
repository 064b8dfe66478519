import pytest

from dubeditor.engines.text.guard import Guard
from dubeditor.engines.text.numbers import find_numbers
from dubeditor.engines.text.sentences import Rendering
from dubeditor.speech.languages import language


def familiarity(word):
    return -5.0 if word.islower() != (word.lower() in ("anna", "berg")) else -9.0


@pytest.mark.parametrize(
    ("pair", "source", "translation", "offered"),
    [
        ("en de", "Now.", "Now.", False),
        ("en de", "Come here, Anna.", "Come here, Anna!", False),
        ("en de", "Come here, Anna.", "Anna.", False),
        (
            "en de",
            "I told you we were late again.",
            "Ich habe dir doch gesagt, we were late.",
            False,
        ),
        ("en de", "Anna Berg!", "Anna Berg!", True),
        ("en de", "Oh, okay.", "Oh, okay.", True),
        ("en de", "Anna was in Berg.", "Anna war in Berg.", True),
        ("sv da", "Han har en hund.", "Han har en hund.", True),
        ("en de", "Yes.", "Ja, ja.", False),
        ("en de", "Thank you.", "Danke. Vielen Dank.", False),
        ("en de", "I am tired.", "Ich bin müde, ich bin müde.", False),
        ("en de", "Go, go, go!", "Los, los, los!", True),
        ("en fr", "You are wrong.", "Vous vous trompez.", True),
        ("en de", "Well.", "...", False),
    ],
)
def test_copies_and_repetitions_need_a_reason(pair, source, translation, offered):
    guard = Guard(source, *map(language, pair.split()), familiarity)
    assert bool(guard.sound([Rendering(translation, 1, -1.0, 3)])) == offered


@pytest.mark.parametrize(
    ("source", "translation", "kept"),
    [
        ("It costs 1,250.50.", "Es kostet 1 250,50.", True),
        ("I have 2 dogs.", "Ich habe zwei Hunde.", True),
        ("I have 2 dogs.", "Ich habe Hunde.", False),
        ("I have 2 dogs.", "Ich habe 12 Hunde.", False),
        ("I have 2 dogs.", "Ich habe zweihundert Hunde.", False),
        ("Come at 5 pm.", "Komm um 17 Uhr.", True),
        ("Come at 5:30 p.m.", "Komm um 17 Uhr.", False),
        ("Come at 10:30.", "Komm um 10.30 Uhr.", True),
    ],
)
def test_numbers_are_known_in_any_notation(source, translation, kept):
    assert all(number.kept_in(translation) for number in find_numbers(source, "de")) == kept
