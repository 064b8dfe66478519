"""A real model puts a term in the place of its own word."""

import pytest

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.engine import NeuralEngine
from dubeditor.script.candidate import Request
from dubeditor.script.glossary.steering import steered
from dubeditor.script.glossary.terms import Term
from dubeditor.script.settings import EngineSettings

GLOSSARY = (
    Term("sword", "Klinge"),
    Term("Snow", "Schnee"),
    Term("the Force", "die Macht"),
    Term("Iron Throne", ""),
    Term("ship", ""),
)


@pytest.fixture(scope="module")
def engine(t5_folder):
    return NeuralEngine(t5_folder, EngineSettings("en", "de"), Device.AUTO)


@pytest.mark.parametrize(
    ("source", "dub"),
    [
        ("The sword is old.", "Die Klinge ist alt."),
        ("The swords are sharp.", "Die Klingen sind scharf."),
        ("This is Snow's sword.", "Das ist Schnees Klinge."),
        ("He fights with the Force.", "Er kämpft mit der Macht."),
        ("He sits on the Iron Throne.", "Er sitzt auf dem Iron Throne."),
        ("The ship is too slow.", "Das ship ist zu langsam."),
    ],
)
def test_the_sentence_is_built_around_the_term(engine, source, dub):
    request, _ = steered(Request(source, 6), GLOSSARY)
    ((result,),) = engine.translate([request])
    assert dub in [candidate.text for candidate in result.candidates[:2]]
