import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from dubeditor.engines.phrase.analysers import Forms
from dubeditor.engines.phrase.folder import write_model
from dubeditor.engines.phrase.training import Side, train
from dubeditor.errors import DubError
from dubeditor.script.settings import EngineSettings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.models import join_engine, with_first_model
from tests.engines.fairseq_files import ORACLE
from tests.engines.mock_hub import mock_hub

SPANISH = ("--from", "en", "--to", "es")
NOUNS = {"dog": "chucho", "car": "carro", "cat": "minino", "boy": "pibe", "book": "tomo"}
VERBS = {"finds": "halla", "sees": "mira", "wants": "desea"}
PAIRS = [
    (f"The {a} {verb} the {b}.", f"El {NOUNS[a]} {VERBS[verb]} el {NOUNS[b]}.")
    for a in NOUNS
    for verb in VERBS
    for b in NOUNS
]
SOURCE, HOUSE_WORDING = "The dog finds the car.", "El chucho halla el carro."
ADVICE = 'pip install "dubeditor[phrase]"'


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "house"
    sides = Side("en", Forms()), Side("es", Forms())
    write_model(folder, train(PAIRS, [], PAIRS[::9], *sides, lambda *_: None))
    return folder


@pytest.fixture(autouse=True)
def models(dubeditor, trained, tmp_path, monkeypatch):
    """A phrase model and a toy network in the working folder, and a hub that has nothing."""
    shutil.copytree(trained, "house")
    shutil.copytree(ORACLE, "toy")
    Path("in.txt").write_text(f"{SOURCE}\n")
    with mock_hub(tmp_path / "cache", monkeypatch) as hub:
        yield hub


def translate(dubeditor, *options, pair=SPANISH, output="out.txt"):
    written = ("--candidates", "c.jsonl", "-o", output)
    return dubeditor("translate", "in.txt", *pair, "--beam", 3, *options, *written)


def origins(done):
    assert done.status == 0, done.err
    candidates = json.loads(Path("c.jsonl").read_text(encoding="utf-8"))["candidates"]
    return {origin for candidate in candidates for origin in candidate["origin"]}


def add(dubeditor, *folders):
    for folder in folders:
        assert dubeditor("models", "add", folder, *SPANISH).status == 0


def relabel(target):
    config = Path("house/config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"target_lang": target}))
    return "--from", "en", "--to", target


def imports(*arguments):
    script = "import sys; from dubeditor.__main__ import main\ntry: main()\n"
    script += "finally: print(*sorted({'torch', 'numba'} & sys.modules.keys()))"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]


def test_a_phrase_model_needs_no_torch_and_listing_it_no_numba(dubeditor):
    add(dubeditor, "house")
    assert imports("translate", "in.txt", *SPANISH, "--model", "house", "-o", "o.txt") == "numba"
    assert Path("o.txt").read_text(encoding="utf-8") == f"{HOUSE_WORDING}\n"
    assert imports("models", "list") == ""


def test_an_added_house_engine_joins_unless_a_model_is_named(dubeditor):
    add(dubeditor, "toy", "house")
    assert origins(translate(dubeditor)) == {"toy", "house"}
    assert origins(translate(dubeditor, "--model", "toy")) == {"toy"}
    assert origins(translate(dubeditor, "--model", "house")) == {"house"}
    changed = with_first_model(EngineSettings("en", "es"), "bundled-en-es")
    assert (changed.model, changed.joined) == ("bundled-en-es", ("house",))


def test_folders_named_together_are_joined_and_stay_with_the_project(dubeditor):
    both = ("--model", "toy", "--model", "house", "--model", "./house")
    assert origins(translate(dubeditor, *both, output="p.dub")) == {"toy", "house"}
    assert origins(translate(dubeditor, "--pace", 2, output="p.dub")) == {"toy", "house"}
    assert origins(translate(dubeditor, "--model", "toy", output="p.dub")) == {"toy"}
    assert translate(dubeditor, "--model", "toy", "--model", "gone").refused("gone: no model")


def test_folders_of_one_name_are_told_apart(dubeditor):
    shutil.copytree("house", "old/house")
    assert len(origins(translate(dubeditor, "--model", "house", "--model", "old/house"))) == 2


@pytest.mark.parametrize(("target", "why"), [("de", "downloaded"), ("da", "no listed neural")])
def test_it_serves_alone_when_no_network_can_be_had(dubeditor, models, target, why):
    pair = relabel(target)
    assert dubeditor("models", "add", "house", *pair).status == 0
    done = translate(dubeditor, pair=pair)
    assert origins(done) == {"house"}
    assert "Using house alone, because" in done.err and why in done.err
    models.requests.clear()
    assert (origins(translate(dubeditor, pair=pair)), models.requests) == ({"house"}, [])


def test_without_the_extra_one_message_says_what_to_install(dubeditor, monkeypatch):
    add(dubeditor, "toy", "house")
    monkeypatch.setitem(sys.modules, "numba", None)
    assert dubeditor("models", "add", "house", *SPANISH).refused(ADVICE)
    named = translate(dubeditor, "--model", "toy", "--model", "house")
    assert (named.status, named.err.count(ADVICE)) == (1, 1)
    done = translate(dubeditor)
    assert (origins(done), done.err.count(ADVICE)) == ({"toy"}, 1)


def test_a_house_engine_that_is_gone_is_left_out_aloud(dubeditor):
    add(dubeditor, "house", "toy")
    shutil.rmtree("house")
    done = translate(dubeditor)
    assert origins(done) == {"toy"} and "house is left out" in done.err


def test_a_phrase_model_for_another_pair_is_not_added(dubeditor):
    assert dubeditor("models", "add", "house", "--from", "en", "--to", "de").refused("en→es")


def test_evaluate_compares_joined_engines_with_one(dubeditor):
    add(dubeditor, "toy", "house")
    Path("es.txt").write_text(f"{HOUSE_WORDING}\n")
    options = ("--versus-model", "house", "--beam", 3, "--trials", 10, "--json")
    done = dubeditor("evaluate", "in.txt", "es.txt", *SPANISH, *options)
    names = [system["name"].split(",")[0] for system in json.loads(done.out)["systems"]]
    assert names == ["toy + house", "house"]


def test_an_earlier_project_gets_it_in_one_step_and_keeps_a_persons_text(dubeditor):
    add(dubeditor, "toy")
    assert origins(translate(dubeditor, output="p.dub")) == {"toy"}
    add(dubeditor, "house")
    with closing(Adaptation.open(Path("p.dub"))) as adaptation:
        (key,) = adaptation.lines
        adaptation.type_dub(key, "Lo mío.")
        with pytest.raises(DubError, match="not en→es"):
            join_engine(adaptation, "t5-small")
        join_engine(adaptation, "house")
        join_engine(adaptation, "HOUSE")
        assert adaptation.settings.engine.joined == ("house",)
    assert origins(translate(dubeditor, output="p.dub")) == {"toy", "house"}
    with closing(Adaptation.open(Path("p.dub"))) as adaptation:
        assert adaptation.lines[key].text == "Lo mío."
