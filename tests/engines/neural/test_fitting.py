"""The fit search, with a real model."""

import pytest

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.engine import NeuralEngine
from dubeditor.fit.ranking import pick
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings
from dubeditor.speech.syllables import syllable_counter


@pytest.fixture(scope="module")
def engine(t5_folder):
    return NeuralEngine(t5_folder, EngineSettings("en", "de"), Device.AUTO)


def candidates(engine, *request, **demands):
    ((result,),) = engine.translate([Request(*request, **demands)])
    return result.candidates


@pytest.mark.parametrize("change", [-5, -3, -1, 1, 3])
def test_a_line_is_shortened_or_lengthened_to_its_budget(engine, change):
    source = "We really have to find the old house before the evening."
    natural = candidates(engine, source, 16)[0].syllables
    lengths = {candidate.syllables for candidate in candidates(engine, source, natural + change)}
    assert {natural, natural + change} <= lengths


def test_alpha_moves_from_the_faithful_line_to_the_fitting_one(engine):
    offered = candidates(engine, "May I ask you some questions about your name?", 10)
    faithful, fitting = pick(offered, 10, 0), pick(offered, 10, 0.95)
    assert "Namen" in faithful.text
    assert faithful.syllables > fitting.syllables == 10
    assert all(c.syllables == syllable_counter("de")(c.text) for c in offered)


def test_left_out_words_are_named(engine):
    offered = candidates(engine, "We sold the house in the village.", 6)
    assert offered[0].omitted == ()
    short = [c for c in offered if c.text.endswith("Haus.") and "Dorf" not in c.text]
    assert short
    assert all("village" in c.omitted and "house" not in c.omitted for c in short)


def test_no_pressure_loses_a_negation_a_name_or_a_number(engine):
    for candidate in candidates(engine, "I did not give the seven books to Tom yesterday.", 7):
        assert "Tom" in candidate.text
        assert "sieben" in candidate.text.lower() or "7" in candidate.text
        assert any(word in candidate.text.lower() for word in ("nicht", "kein", "nie"))


def test_other_wordings_stay_near_the_translators_own(engine):
    def with_wagen(like):
        return sum("Wagen" in c.text for c in candidates(engine, "The car is old.", 6, like=like))

    assert with_wagen("Der Wagen ist sehr alt.") > with_wagen("")


def test_letters_that_the_model_lacks_are_filled_in(t5_folder):
    engine = NeuralEngine(t5_folder, EngineSettings("en", "fr"), Device.AUTO)
    assert any("cœur" in c.text for c in candidates(engine, "You live in my heart.", 6))


def test_the_engine_answers_after_a_translation_was_broken_off(engine):
    running = engine.translate([Request(f"I have {n} dogs in the house.", 8) for n in range(200)])
    next(running)
    running.close()
    assert candidates(engine, "The house is very old.", 5)[0].text == "Das Haus ist sehr alt."
