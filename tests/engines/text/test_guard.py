import numpy as np
import pytest

from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.numbers import find_numbers
from dubeditor.engines.text.phrasing import Phrasing
from dubeditor.engines.text.rendering import Rendering, Roughness
from dubeditor.speech.languages import language


class Lexicon:
    def can_spell(self, text):
        return True

    def familiarity(self, word):
        return -5.0 if word.islower() != (word.lower() in ("anna", "berg")) else -9.0


def offered_of(source, *translations, pair="en de", doubt=2.0):
    """Each translation is less likely than the one before."""
    draft = Draft(source, *map(language, pair.split()), Lexicon())
    attention = np.ones((1, len(draft.words)), np.float32)
    draft.add(
        Rendering(text, 1, [f" {text}"], [-2.0 * rank - doubt, 0.0], attention)
        for rank, text in enumerate(translations)
    )
    return [rendering.text for rendering in draft.usable]


@pytest.mark.parametrize(
    ("pair", "source", "translation", "offered"),
    [
        ("en de", "Now.", "Now.", False),
        ("en de", "Come here, Anna.", "Come here, Anna!", False),
        ("en de", "Come here, Anna.", "Anna.", False),
        ("en de", "Anna Berg!", "Anna Berg!", True),
        ("en de", "Oh, okay.", "Oh, okay.", True),
        ("en de", "Anna was in Berg.", "Anna war in Berg.", True),
        ("sv da", "Han har en hund.", "Han har en hund.", True),
        ("en de", "Yes.", "Ja, ja.", False),
        ("en de", "I am tired.", "Ich bin müde, ich bin müde.", False),
        ("en de", "Go, go, go!", "Los, los, los!", True),
        ("en fr", "You are wrong.", "Vous vous trompez.", True),
        ("en de", "Well.", "...", False),
    ],
)
def test_copies_and_repetitions_need_a_reason(pair, source, translation, offered):
    assert bool(offered_of(source, translation, pair=pair)) == offered


@pytest.mark.parametrize(
    ("source", "plain", "faulty"),
    [
        (
            "I told you we were late.",
            "Ich sagte, wir sind spät.",
            "Ich sagte es dir, we were late.",
        ),
        ("Take the knife.", "Nimm das Messer.", "Nimm das Knife."),
        ("Thank you.", "Danke.", "Danke. Sehr nett."),
        ("Thank you.", "Danke.", "Danke!"),
        ("I see the dog.", "Ich sehe den Hund.", "Ich sehe den."),
        ("I see the dog.", "Ich sehe den Hund.", "Ich sehe"),
        ("I don't know.", "Ich weiß es nicht.", "Ich weiß es."),
        ("I know.", "Ich weiß es.", "Ich weiß es nicht."),
        ("I have ten dogs.", "Ich habe zehn Hunde.", "Ich habe Hunde."),
        ("Come here, Anna.", "Komm her, Anna.", "Komm her."),
        ("You have your key.", "Du hast deinen Schlüssel.", "Du hast Ihren Schlüssel."),
    ],
)
def test_a_faulty_line_is_not_offered_beside_a_sound_one(source, plain, faulty):
    assert offered_of(source, plain, faulty) == [plain]


def test_a_word_that_both_languages_have_may_be_copied():
    assert offered_of("No.", "No.", pair="en es", doubt=0.1) == ["No."]


def test_a_word_that_sounds_like_a_number_may_be_left_out():
    both = ["I want to go.", "I'll go."]
    assert offered_of("Ich will gehen.", *both, pair="de en") == both


def test_a_hard_line_keeps_its_doubtful_translation():
    assert offered_of("Thank you.", "Danke. Sehr nett.") == ["Danke. Sehr nett."]


@pytest.mark.parametrize(
    ("sentence", "phrase", "spare"),
    [
        ("Well, I really like the red car in the yard.", "Well,", True),
        ("Well, I really like the red car in the yard.", "really", True),
        ("Well, I really like the red car in the yard.", "red", True),
        ("Well, I really like the red car in the yard.", "in the yard.", True),
        ("Well, I really like the red car in the yard.", "like", False),
        ("Well, I really like the red car in the yard.", "yard.", False),
        ("The cat is in the yard.", "in the yard.", False),
    ],
)
def test_phrases_that_a_sentence_can_spare(sentence, phrase, spare):
    start = len(sentence[: sentence.index(phrase)].split())
    run = range(start, start + len(phrase.split()))
    assert (Phrasing(sentence.split(), "en").roughness(run) == Roughness.CLEAN) == spare


@pytest.mark.parametrize(
    ("source", "translation", "kept"),
    [
        ("It costs 1,250.50.", "Es kostet 1 250,50.", True),
        ("I have 2 dogs.", "Ich habe zwei Hunde.", True),
        ("I have 2 dogs.", "Ich habe Hunde.", False),
        ("I have 2 dogs.", "Ich habe 12 Hunde.", False),
        ("I have 2 dogs.", "Ich habe zweihundert Hunde.", False),
        ("It is 1.5 km.", "Es sind 15 km.", False),
        ("It is 1.5 km.", "Es sind 1,5 km.", True),
        ("The 1st day with 1 dog.", "Der erste Tag mit einem Hund.", True),
        ("Come at 5 pm.", "Komm um 17 Uhr.", True),
        ("Come at 5:30 p.m.", "Komm um 17 Uhr.", False),
        ("Come at 10:30.", "Komm um 10.30 Uhr.", True),
    ],
)
def test_numbers_are_known_in_any_notation(source, translation, kept):
    assert all(number.kept_in(translation) for number in find_numbers(source, "de")) == kept
