"""What a translator is offered by a real model."""

import re

import pytest

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.engine import NeuralEngine
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings, Search


@pytest.fixture(scope="module", params=[Search.FIT, Search.RESCORE])
def offers(request, t5_folder):
    engine = NeuralEngine(t5_folder, EngineSettings("en", "de", search=request.param), Device.AUTO)

    def offers(text, budget=6, **demands):
        ((result,),) = engine.translate([Request(text, budget, **demands)])
        assert result.candidates, result.failure
        return [candidate.text for candidate in result.candidates]

    return offers


def test_the_plain_translation_comes_first(offers):
    assert offers("The house is very old.")[0] == "Das Haus ist sehr alt."


def test_no_sentence_is_dropped(offers):
    texts = offers("Go! The house is old. Where is the dog?", budget=3)
    assert all(len(re.findall(r"[.!?]+", text)) == 3 for text in texts[:10])


def test_no_copies_and_no_twins(offers):
    texts = offers("That color doesn't look good on me.")
    assert not any("look good" in text for text in texts)
    assert len({re.sub(r"\W", "", text.lower()) for text in texts}) == len(texts)


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("How's it looking, Barley?", "Barley"),
        ("I came here with Will.", "Will"),
        ("Tom asked Mary for help.", "Mary"),
        ("Ask Mr. Muñoz about it.", "Muñoz"),
        ("The room is 237, on the left.", "237"),
        ("I have 2 dogs.", "2|zwei"),
    ],
)
def test_names_and_numbers_survive(offers, source, kept):
    assert all(re.search(kept, text) for text in offers(source, budget=3))


def test_a_name_alone_may_be_copied(offers):
    assert offers("Hildy!", budget=2)[0] == "Hildy!"


def test_days_and_countries_are_translated(offers):
    best = offers("We fly to Germany on Monday.", budget=9)[0]
    assert "Deutschland" in best
    assert "Montag" in best


def test_capitals_translate_like_normal_case(offers):
    assert offers("I THINK TOM ISN'T HERE.") == offers("I think Tom isn't here.")


def test_a_short_line_gets_no_speech_to_parliament(offers):
    assert not any("Kollegen" in text for text in offers("No.", budget=9))


@pytest.mark.parametrize(
    "prefix", ["Komm ", "Komm her, es", "Komm her. ", "Komm her. Es gi", "Zoë, komm"]
)
def test_a_typed_beginning_is_completed(offers, prefix):
    texts = offers("Come here. There is a problem.", budget=8, prefix=prefix)
    assert all(text.startswith(prefix) for text in texts)
    assert "Problem" in texts[0]
    assert "gi" not in prefix or "gibt" in texts[0]


def test_words_are_kept_and_avoided(offers):
    texts = offers("It rains. The car is old.", required=("Wagen",), banned=("alt", "regnet"))
    assert all("Wagen" in text.partition(".")[2] for text in texts)
    assert not any(re.search(r"\b(alt|regnet)\b", text, re.I) for text in texts)


def test_a_loan_word_can_be_kept(offers):
    assert all("Meeting" in text for text in offers("The meeting is over.", required=("Meeting",)))


def test_initialisms_stay_in_capitals(offers):
    assert "USA" in offers("I live in the US.", budget=8)[0]


def test_a_source_in_letters_that_the_model_lacks_fails(t5_folder):
    engine = NeuralEngine(t5_folder, EngineSettings("en", "de"), Device.AUTO)
    ((result,),) = engine.translate([Request("你好", 2)])
    assert (result.candidates, "你好" in result.failure) == ((), True)


def test_a_model_that_copies_is_made_to_translate(offers):
    source = "and you're gonna wanna get rid of it anyway and it's just gonna go to the goodwill"
    assert "gonna" not in offers(source, budget=22)[0]


def test_every_request_is_answered_once(marian):
    settings = EngineSettings("en", "pt", beam=3)
    engine = NeuralEngine(marian(tags=[">>por<<"]), settings, Device.AUTO)
    requests = [Request(text, 4) for text in ("Hello.", "♥", "", "and on " * 300, "Hello. Hello.")]
    results = [result for batch in engine.translate(requests) for result in batch]
    assert sorted(r.request.text for r in results) == sorted(r.text for r in requests)
    assert all(bool(result.candidates) != bool(result.failure) for result in results)
    assert not any("<" in c.text for result in results for c in result.candidates)
