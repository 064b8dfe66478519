import shutil

import pytest

from dubeditor.engines.phrase.engine import PhraseEngine
from dubeditor.engines.phrase.folder import read_model, write_model
from dubeditor.engines.phrase.model import PhraseModel, Tuning
from dubeditor.engines.phrase.system import System
from dubeditor.errors import FileError
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings
from tests.engines.phrase.toy import parts_of

DICTIONARY = {"jag": "jeg", "vet": "ved kender", "inte": "ikke vel", "ser": "ser", "dig": "dig"}
PAIRS = [
    *[("jag vet inte", "jeg ved ikke")] * 9,
    ("jag vet inte", "jeg kender ikke"),
    ("jag vet inte", "jeg ved vel"),
]


def written(folder, pairs):
    system = System()
    weights = {feature.name.lower(): weight for feature, weight in system.first_weights.items()}
    parts = parts_of(system, pairs, DICTIONARY)
    write_model(folder, PhraseModel("sv", "da", "", system, parts, Tuning(weights)))
    return folder


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return written(tmp_path_factory.mktemp("models") / "house", PAIRS)


def scores(house, text, beam=None, **wishes):
    engine = PhraseEngine(house, EngineSettings("sv", "da", beam=beam))
    ((result,),) = engine.translate([Request(text, 4, **wishes)])
    return {candidate.text: candidate.translation_score for candidate in result.candidates}


def test_avoiding_a_word_does_not_raise_the_other_wordings(house):
    free, bound = scores(house, "jag vet inte"), scores(house, "jag vet inte", banned=("ved",))
    assert bound["jeg kender ikke"] == pytest.approx(free["jeg kender ikke"])


def test_avoiding_the_negation_does_not_offer_the_opposite(house):
    assert not scores(house, "jag vet inte", banned=("ikke",))


@pytest.mark.parametrize("word", ["okänd", "мир", "你好", "שלום"])
def test_an_untranslated_word_costs_in_any_script_and_a_name_does_not(house, word):
    assert scores(house, word)[word] < scores(house, "Kalle")["Kalle"] - 1


def test_a_word_begun_in_another_case_is_completed(house):
    assert next(iter(scores(house, "Jag vet inte", prefix="jeg ve"))) == "jeg ved ikke"


def test_a_beginning_that_the_model_never_wrote_is_not_scored_as_its_best(house):
    spliced = scores(house, "jag vet inte", prefix="jeg aner")["jeg aner ikke"]
    assert spliced < scores(house, "jag vet inte")["jeg ved ikke"] - 0.5


@pytest.mark.parametrize("beam", [1, 500])
@pytest.mark.parametrize("text", ["😀", "!" * 200, "jag vet inte " * 30, "<s> </s>"])
def test_odd_lines_are_answered_at_either_end_of_the_beam(house, text, beam):
    assert scores(house, text, beam)


@pytest.mark.parametrize(
    "name", ["words.json", "form_model.npy", "phrases-rows.npy", "target-kinds.npy"]
)
def test_a_file_of_another_training_is_refused(house, tmp_path, name):
    other = written(tmp_path / "other", [*PAIRS, ("jag ser dig", "jeg ser dig")])
    shutil.copy(house / name, other)
    with pytest.raises(FileError, match="do not belong to one model"):
        read_model(other)
