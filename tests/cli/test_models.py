import shutil
from contextlib import closing
from pathlib import Path

import pytest

from dubeditor.workflow.adaptation import Adaptation
from tests.engines.fairseq_files import ORACLE
from tests.engines.mock_hub import marian_files, mock_hub

GERMAN = ("--from", "en", "--to", "de")
SPANISH = ("--from", "en", "--to", "es")


def row(dubeditor, name):
    rows = dubeditor("models", "list").out.splitlines()
    return next((row for row in rows if row.startswith(f"{name} ")), None)


def test_get_list_and_remove(dubeditor, tmp_path, monkeypatch):
    with mock_hub(tmp_path / "cache", monkeypatch) as hub:
        hub.repositories = {"Helsinki-NLP/opus-mt-en-de": marian_files()}
        assert "not downloaded  298 MB  CC-BY-4.0" in row(dubeditor, "opus-mt-en-de")
        folder = Path(dubeditor("models", "get", "opus-mt-en-de").out.strip())
        assert (folder / "vocab.json").is_file()
        assert " ready " in row(dubeditor, "opus-mt-en-de")
        assert dubeditor("models", "remove", "opus-mt-en-de").status == 0
        assert not folder.exists()
        assert dubeditor("models", "remove", "opus-mt-en-de").refused("neither downloaded")


def test_an_added_folder_translates_and_outlives_its_removal(dubeditor):
    folder = Path(dubeditor("models", "get", "t5-small").out.strip())
    assert dubeditor("models", "add", folder, *GERMAN, "--name", "house").status == 0
    assert str(folder) in row(dubeditor, "house")
    done = dubeditor("translate", "scene.srt", *GERMAN, "--beam", 2, "-o", "de.txt")
    assert "Loading house" in done.err
    assert "Hund" in Path("de.txt").read_text(encoding="utf-8")
    assert dubeditor("models", "remove", "house").status == 0
    assert row(dubeditor, "house") is None
    assert (folder / "config.json").is_file()


def test_a_folder_without_a_model_is_not_added(dubeditor):
    Path("photos").mkdir()
    assert dubeditor("models", "add", "photos", *GERMAN).refused("photos")
    assert dubeditor("models", "add", "scene.srt", *GERMAN).refused("scene.srt: not a model")
    assert dubeditor("models", "add", "gone.pt", *GERMAN).refused("gone.pt: no such file")
    assert row(dubeditor, "photos") is None


def test_spanish_needs_no_network_and_its_project_names_no_path(dubeditor, tmp_path, monkeypatch):
    with mock_hub(tmp_path / "cache", monkeypatch) as hub:
        done = dubeditor("translate", "scene.srt", *SPANISH, "--beam", 2, "-o", "es.txt")
        named = ("--model", "BUNDLED-en-es", "--beam", 2)
        assert dubeditor("translate", "scene.srt", *SPANISH, *named, "-o", "es.dub").status == 0
        assert (done.status, hub.requests) == (0, [])
    assert "Using bundled-en-es" in done.err
    assert Path("es.txt").read_text(encoding="utf-8").startswith("¿")
    with closing(Adaptation.open(Path("es.dub"))) as adaptation:
        assert adaptation.settings.engine.model == "bundled-en-es"


def test_the_bundled_model_cannot_be_removed(dubeditor):
    assert dubeditor("models", "remove", "bundled-en-es").refused("cannot be removed")
    listed = row(dubeditor, "bundled-en-es")
    assert all(fact in listed for fact in (" ready ", "12 MB", "Tatoeba (CC BY 2.0)", "built in"))


def translated(dubeditor, *options):
    Path("in.txt").write_text("The dog finds the car.\nThe house sees.\n")
    bare = ("--search", "rescore", "--beam", 5, "--alpha", 0)
    done = dubeditor("translate", "in.txt", *SPANISH, *bare, *options, "-o", "out.txt")
    assert done.status == 0, done.err
    return Path("out.txt").read_text(encoding="utf-8").lower().splitlines()


FAIRSEQS_BEST = ["el perro encuentra el automovil.", "la vivienda observa."]


@pytest.mark.parametrize(("path", "name"), [("toy", "toy"), ("toy/tiny_fconv.pt", "tiny_fconv")])
def test_a_fairseq_checkpoint_translates_named_or_added(dubeditor, path, name):
    shutil.copytree(ORACLE, "toy")
    assert translated(dubeditor, "--model", path) == FAIRSEQS_BEST
    assert dubeditor("models", "add", path, *SPANISH).status == 0
    assert " ready " in row(dubeditor, name)
    assert translated(dubeditor) == FAIRSEQS_BEST
    assert dubeditor("models", "remove", name).status == 0
    assert Path(path).exists()


def test_a_linked_checkpoint_keeps_the_dictionaries_beside_the_link(dubeditor):
    shutil.copytree(ORACLE, "toy")
    Path("toy/checkpoint_last.pt").symlink_to(Path("toy/tiny_fconv.pt").rename("far.pt").resolve())
    assert dubeditor("models", "add", "toy/checkpoint_last.pt", *SPANISH).status == 0
    assert translated(dubeditor, "--model", "toy") == FAIRSEQS_BEST


def test_a_checkpoint_without_its_dictionary_is_not_added(dubeditor):
    shutil.copytree(ORACLE, "toy", ignore=shutil.ignore_patterns("dict.es.txt"))
    assert dubeditor("models", "add", "toy", *SPANISH).refused("dict.es.txt", "needs this file")
    assert row(dubeditor, "toy") is None
