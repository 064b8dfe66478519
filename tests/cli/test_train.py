import json
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import product
from pathlib import Path

import pytest
import torch

from dubeditor.__main__ import main
from dubeditor.engines.neural.conv.shape import Block, Shape
from dubeditor.engines.neural.training import newborn, trainer
from dubeditor.engines.neural.training.recipe import Recipe
from dubeditor.workflow.training import conv
from dubeditor.workflow.training.conv import hold_out

ANIMALS = {"dog": "perro", "cat": "gato", "wolf": "lobo", "bear": "oso", "duck": "pato"}
VERBS = {"eats": "come", "sleeps": "duerme", "runs": "corre", "sings": "canta"}
ADVERBS = {"here": "aquí", "now": "ahora", "today": "hoy", "well": "bien", "less": "menos"}
PAIRS = [
    (f"The {animal} {verb} {adverb}.", f"El {ANIMALS[animal]} {VERBS[verb]} {ADVERBS[adverb]}.")
    for animal, verb, adverb in product(ANIMALS, VERBS, ADVERBS)
]
UNSEEN = "The duck runs today.", "El pato corre hoy."
TRAIN = ["train", "conv", "--from", "en", "--to", "es", "--device", "cpu"]

_BLOCKS = (Block(64),)
SMALL = partial(Shape, embedding=64, output_embedding=64, encoder=_BLOCKS, decoder=_BLOCKS)


def until_killed():
    """Run as a process of its own. It saves in the second epoch, and is killed two steps later."""

    def train(*arguments, train=trainer.train):
        for event in train(*arguments):
            place = event.epoch, getattr(event, "step", 0)
            trainer.SAVE_EVERY_S = -1 if place == (2, 2) else 1000
            if place == (2, 5):
                os.kill(os.getpid(), signal.SIGKILL)
            yield event

    conv.train, newborn.Shape = train, SMALL
    torch.set_num_threads(1)
    main()


def write(stem, pairs, target="es"):
    for code, side in zip(("en", target), zip(*pairs, strict=True), strict=True):
        Path(f"{stem}.{code}").write_text("".join(f"{text}\n" for text in side), "utf-8")


def translate(dubeditor, model, text, target="es"):
    Path("in.txt").write_text(text)
    options = ["--from", "en", "--to", target, "--alpha", 0, "--search", "rescore", "--beam", 2]
    outcome = dubeditor("translate", "in.txt", *options, "--model", model, "-o", "out.txt")
    assert outcome.status == 0, outcome.err
    return Path("out.txt").read_text("utf-8").strip()


@pytest.fixture(autouse=True)
def small(monkeypatch):
    """On one thread, since torch's spin while they wait for a core that something else holds."""
    monkeypatch.setattr(newborn, "Shape", SMALL)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """The arguments that train it, and its folder."""
    folder = tmp_path_factory.mktemp("toy")
    write(folder / "toy", [pair for pair in PAIRS if pair != UNSEEN] * 2)
    write(folder / "dev", PAIRS[::11])
    arguments = [*TRAIN, "--corpus", folder / "toy", "--dev", folder / "dev", "--epochs", "14"]
    arguments += ["--learning-rate", "0.02", "--dropout", "0.1"]
    return arguments, folder / "model"


@pytest.fixture
def model(dubeditor, toy):
    arguments, folder = toy
    if not folder.exists():
        outcome = dubeditor(*arguments, "-o", folder)
        assert (outcome.status, outcome.out) == (0, "")
        for fact in ("Epoch 14 of 14: perplexity", "tokens a second", f"--model {folder}"):
            assert fact in outcome.err
    return folder


@pytest.fixture
def handed(monkeypatch):
    """What the trainer is given."""
    calls = []
    monkeypatch.setattr(conv, "train", lambda *arguments: calls.append(arguments) or ())
    return calls


def test_a_toy_language_is_learnt(dubeditor, model):
    assert translate(dubeditor, model, UNSEEN[0]) == UNSEEN[1]
    assert not [*model.glob(".*"), *model.glob("*.state")]


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_resuming_after_a_kill_gives_the_very_same_weights(dubeditor, toy, model):
    arguments = [*toy[0], "-o", "again"]
    killed = subprocess.run([sys.executable, __file__, *arguments], capture_output=True)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    Path("again/.torn.part").write_bytes(b"a save that the kill cut short")
    assert "Resuming at step 4 of epoch 2" in dubeditor(*arguments).err
    files = [{f.name: f.read_bytes() for f in each.iterdir()} for each in (model, Path("again"))]
    assert [name for name in files[1] if files[0].get(name) != files[1][name]] == []
    assert "model.safetensors" in files[1]


def test_a_finished_training_is_left_as_it_is(dubeditor, toy, model):
    before = {path: path.stat().st_mtime_ns for path in model.iterdir()}
    again = dubeditor(*toy[0], "-o", model)
    assert again.status == 0
    assert "already finished" in again.err
    other = dubeditor(*toy[0], "--seed", 2, "-o", model)
    assert other.status == 1
    assert "another corpus or other options" in other.err
    assert {path: path.stat().st_mtime_ns for path in model.iterdir()} == before


def test_fine_tuning_teaches_new_wording(dubeditor, model):
    house = [(text, dub.replace("corre", "canta")) for text, dub in PAIRS]
    write("house", [pair for pair in house if pair[0] != UNSEEN[0]] * 2)
    assert dubeditor(*TRAIN, "--corpus", "house", "--init", model, "-o", "tuned").status == 0
    assert translate(dubeditor, "tuned", UNSEEN[0]) == "El pato canta hoy."


def test_a_fairseq_checkpoint_is_fine_tuned(dubeditor, shared_data):
    oracle = shared_data / "fairseq-oracle"
    sides = [
        (oracle / name).read_text("utf-8").splitlines() for name in ("input.en", "reference.es")
    ]
    write("house", zip(*sides, strict=True))
    options = ["--corpus", "house", "--init", oracle / "tiny_fconv.pt", "--epochs", 1]
    assert dubeditor(*TRAIN, *options, "-o", "tuned").status == 0
    assert translate(dubeditor, "tuned", sides[0][0]) == translate(dubeditor, oracle, sides[0][0])


def test_the_plain_baseline_from_one_line_in_a_regional_variety(dubeditor, monkeypatch):
    monkeypatch.setattr(newborn, "Shape", Shape)
    write("one", [("Good morning.", "Bom dia.")], "pt-BR")
    options = ["--corpus", "one", "--dev", "one", "--epochs", 1, "--plain", "-o", "plain"]
    outcome = dubeditor(*TRAIN, "--to", "pt_br", *options)
    assert outcome.status == 0
    assert "in the corpus too" in outcome.err
    assert not json.loads(Path("plain/config.json").read_text())["shape"]["countdown"]
    assert dubeditor("models", "add", "plain", "--from", "en", "--to", "pt-BR").status == 0


def test_ctrl_c_in_the_first_save_leaves_a_folder_to_go_on_in(dubeditor, monkeypatch):
    def interrupt(state, file):
        file.write(b"half")
        raise KeyboardInterrupt

    write("toy", PAIRS[:9])
    arguments = [*TRAIN, "--corpus", "toy", "--epochs", 1, "-o", "model"]
    with monkeypatch.context() as patch:
        patch.setattr("torch.save", interrupt)
        stopped = dubeditor(*arguments)
    assert stopped.status == 130
    assert "The same command resumes" in stopped.err
    assert dubeditor(*arguments).status == 0


@pytest.mark.parametrize(
    "corpus",
    ["--corpus b a", "--corpus b --corpus a", "--corpus=b a", "--corpus b.en b.es a.en a.es"],
)
def test_the_trainer_gets_the_paths_in_order_and_the_options(dubeditor, handed, corpus):
    write("b", PAIRS[:5]), write("a", PAIRS[5:9]), write("dev", PAIRS[9:])
    dubeditor(*TRAIN, *corpus.split(), "--dev", "dev", "--epochs", 14, "--dropout", 0.15, "-o", "m")
    assert handed[0][:3] == (PAIRS[:9], PAIRS[9:], Recipe("en", "es", epochs=14, dropout=0.15))


def test_fine_tuning_the_bundled_model_is_gentler_than_training(dubeditor, handed):
    write("toy", PAIRS)
    dubeditor(*TRAIN, "--corpus", "toy", "--init", "bundled-en-es", "-o", "m")
    recipe, new = handed[0][2], Recipe("en", "es")
    assert Path(recipe.start_from, "config.json").is_file()
    assert recipe.epochs < new.epochs
    assert recipe.learning_rate < new.learning_rate


def test_no_held_out_source_is_trained_on():
    pairs = [(f"{word} {n}.", word) for n in range(100) for word in ("Line", "LINE")]
    kept, held = hold_out(pairs, seed=1)
    assert (len(held), sorted(kept + held)) == (10, sorted(pairs))
    assert {source.lower() for source, _ in kept}.isdisjoint(source.lower() for source, _ in held)
    assert held == hold_out(pairs, seed=1)[1] != hold_out(pairs, seed=2)[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--corpus short", "short.en: it has 100 lines and short.es has 99"),
        ("--corpus toy --dev short", "it has 100 lines and short.es has 99"),
        ("--corpus one", "only one source line"),
        ("--corpus toy --to en-GB", "one language"),
        ("--corpus toy --init opus-mt-en-es", "only a convolutional model"),
        ("--corpus toy --init nothing", "no model has that name"),
        ("--corpus toy --init bundled-en-es --to de", "not en→de"),
        ("--corpus toy --init notes -o ./notes/", "the model to fine-tune"),
        ("--corpus toy -o notes", "it holds other files"),
        ("--corpus toy -o toy.en", "toy.en: cannot be used as a folder"),
    ],
)
def test_refusals(dubeditor, options, message):
    write("toy", PAIRS), write("short", PAIRS[1:]), write("one", PAIRS[:1] * 3)
    Path("short.en").write_bytes(Path("toy.en").read_bytes())
    Path("notes").mkdir(), Path("notes/config.json").write_text("{}")
    before = sorted(Path().rglob("*"))
    outcome = dubeditor(*TRAIN, "-o", "model", *options.split())
    assert outcome.status == 1
    assert message in outcome.err.splitlines()[-1]
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize(
    "option", ["--epochs 0", "--dropout nan", "--learning-rate 0", "--seed -1"]
)
def test_numbers_out_of_range(dubeditor, option):
    assert dubeditor(*TRAIN, "--corpus", "toy", "-o", "model", *option.split()).status == 2


def test_a_second_training_keeps_out_of_the_folder(dubeditor, monkeypatch):
    def first(*arguments):
        monkeypatch.setattr(conv, "train", None)
        outcomes.extend(dubeditor(*command) for _ in range(2))
        return ()

    write("toy", PAIRS)
    outcomes, command = [], [*TRAIN, "--corpus", "toy", "-o", "model"]
    monkeypatch.setattr(conv, "train", first)
    assert dubeditor(*command).status == 0
    for second in outcomes:
        assert second.status == 1
        assert "model: another training is running in it" in second.err
    assert len(outcomes) == 2


if __name__ == "__main__":
    until_killed()
