from pathlib import Path

from tests.engines.mock_hub import marian_files, mock_hub

GERMAN = ("--from", "en", "--to", "de")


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
    assert row(dubeditor, "photos") is None
