"""`--search paper` is one plain beam, with nothing before or after it."""

from statistics import fmean

import pytest

from dubeditor.engines.choosing import obtain
from dubeditor.engines.engine import Device
from dubeditor.engines.loading import load_engine
from dubeditor.engines.neural.architectures import load_model
from dubeditor.engines.neural.beam import Query, beam_search
from dubeditor.engines.neural.output import Output
from dubeditor.engines.neural.precision import fastest_backend
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings, Search
from dubeditor.speech.languages import language

SETTINGS = EngineSettings("en", "es", "bundled-en-es", Search.PAPER)


@pytest.fixture(scope="module")
def ask():
    engine = load_engine(SETTINGS, Device.CPU, lambda event: None)

    def ask(text, budget=5, **demands):
        ((result,),) = engine.translate([Request(text, budget, **demands)])
        return result

    return ask


@pytest.mark.parametrize("text", ["Go home. The dog is old.", "WHERE IS TOM?", "Zoe has 2 cats."])
def test_the_candidates_are_one_beam_of_fifty_on_the_line_as_written(ask, text):
    folder = obtain(SETTINGS, lambda event: None)[1]
    model = load_model(folder, fastest_backend(Device.CPU), language("en"), language("es"))
    source = model.source_tokens(text)
    output = Output(model.network, model.target.text_tokens())
    (found,) = beam_search(model.network, output, [Query(source, 50, 2 * len(source) + 6)])
    expected = {}
    for hypothesis in sorted(found, key=lambda hypothesis: -fmean(hypothesis.gains)):
        wording = "".join(model.target.pieces(hypothesis.tokens)).strip()
        if "\ufffd" not in wording:
            expected.setdefault(wording, round(fmean(hypothesis.gains), 4))

    assert len(expected) > 25
    assert [(c.text, c.translation_score) for c in ask(text).candidates] == list(expected.items())


def test_the_budget_is_withheld(ask):
    assert ask("I like your house.", 2).candidates == ask("I like your house.", 12).candidates


def test_a_translators_demands_hold(ask):
    result = ask("The dog is in the house.", prefix="Mi ", required=("gato",), banned=("casa",))
    texts = [candidate.text for candidate in result.candidates]
    assert texts
    assert all(t.startswith("Mi ") and "gato" in t and "casa" not in t.split() for t in texts)


def test_a_line_that_would_be_cut_off_fails(ask):
    result = ask("go " * 1100)
    assert (result.candidates, "too long" in result.failure) == ((), True)
