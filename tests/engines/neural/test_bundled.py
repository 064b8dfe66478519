"""The bundled model and its countdown."""

import pytest

from dubeditor.engines.catalogue import find_model
from dubeditor.engines.engine import Device
from dubeditor.engines.fetching import local_folder
from dubeditor.engines.loading import load_engine
from dubeditor.fit.ranking import pick
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings

NAME = "bundled-en-es"


@pytest.fixture(scope="module")
def translate():
    engine = load_engine(EngineSettings("en", "es", NAME), Device.CPU, lambda event: None)

    def candidates(*request, **demands):
        ((result,),) = engine.translate([Request(*request, **demands)])
        return result.candidates

    return candidates


def test_it_is_small_enough_to_ship():
    assert sum(file.stat().st_size for file in local_folder(find_model(NAME)).iterdir()) < 25e6


@pytest.mark.parametrize("budget", [8, 9, 10, 11, 12, 13])
def test_it_writes_to_the_budget(translate, budget):
    fitting = pick(translate("I think that you have to go now.", budget), budget, 0.95)
    assert fitting.syllables == budget
    assert fitting.text.startswith(("Creo", "Pienso", "Yo"))


def test_a_tight_budget_cuts_no_sentence_off_at_the_default_alpha(translate):
    best = pick(translate("I don't like your dad.", 5), 5, 0.3)
    assert best.text.endswith(("padre.", "papá."))


@pytest.mark.parametrize(
    ("source", "start", "end"),
    [
        ("Zorblax, give Kwiatkowski the keys.", "Zorblax, ", "."),
        ("...and a big red house...", "...y una ", "..."),
        ("under the table", "", " la mesa"),
        ("I don't know. Ask Siobhán!", "No ", " a Siobhán!"),
        ("WHERE ARE YOU?", "¿Dónde", "?"),
    ],
)
def test_it_copes_with_what_subtitles_hold(translate, source, start, end):
    best = translate(source, 10)[0].text
    assert (best[: len(start)], best[-len(end) :]) == (start, end)


def test_a_line_that_makes_it_stammer_still_gets_candidates(translate):
    source = (
        "It is illegal in the United States for law enforcement to use torture to get information."
    )
    assert translate(source, 30)[0].text.startswith("Es ilegal")


def test_it_obeys_a_translator(translate):
    source = "I bought a new car."
    assert translate(source, 8, prefix="He comp")[0].text.startswith("He comprado un")
    assert all("carro" in each.text for each in translate(source, 8, required=("carro",)))
    avoiding = translate(source, 8, banned=("coche",))
    assert avoiding
    assert not any("coche" in each.text for each in avoiding)
