import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.opening import Inputs, read_script


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setattr("dubeditor.cli.editor.run", lambda paths: calls.append(paths) or 0)
    return calls


def test_files_go_to_the_editor_and_commands_do_not(dubeditor, opened):
    for name in ("film.mp4", "models"):
        Path(name).touch()
    assert dubeditor().status == dubeditor("film.mp4", "scene.srt").status == 0
    assert dubeditor("models", "list").status == 0
    assert opened == [[], [Path("film.mp4"), Path("scene.srt")]]


def test_a_missing_file_or_a_mistyped_command_opens_no_window(dubeditor, opened):
    assert dubeditor("gone.dub").refused("gone.dub: no such file")
    assert "Did you mean 'translate'" in dubeditor("tranlsate", "scene.srt").err
    assert opened == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_without_a_screen_the_editor_says_so(dubeditor, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert dubeditor("scene.srt").refused("needs a screen")


def test_the_demo_keeps_the_users_work_and_finds_its_video_again(dubeditor, opened, dubeditor_home):
    dubeditor("demo")
    with closing(Adaptation.open(opened[0][0])) as adaptation:
        first = next(iter(adaptation.lines))
        assert adaptation.lines[first].utterance.words
        assert adaptation.settings.engine == EngineSettings("en", "es", "bundled-en-es")
        assert adaptation.settings.pace == 1.3
        adaptation.type_dub(first, "Meins")
        adaptation.change_settings("Move", replace(adaptation.settings, media="/gone.mp4"))
    dubeditor("demo")
    assert opened == [[dubeditor_home / "demo.dub"]] * 2
    with closing(Adaptation.open(opened[1][0])) as adaptation:
        assert adaptation.lines[first].text == "Meins"
        assert Path(adaptation.settings.media).is_file()


def test_a_demo_dubbed_into_another_language_stays_so(dubeditor, opened, dubeditor_home):
    german = EngineSettings("en", "de")
    script, _ = read_script(Inputs(Path("scene.srt")), Settings(german))
    with closing(Adaptation.create(dubeditor_home / "demo.dub", script)) as adaptation:
        first = next(iter(adaptation.lines))
        adaptation.type_dub(first, "Meins")
        adaptation.set_approved(first, True)
    dubeditor("demo")
    with closing(Adaptation.open(opened[0][0])) as adaptation:
        line, settings = adaptation.lines[first], adaptation.settings
        assert (line.text, line.utterance.approved) == ("Meins", True)
        assert (settings.engine, settings.pace) == (german, 1)
