import multiprocessing
import wave
from contextlib import closing

import pytest

from dubeditor.paths import RESOURCES
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.edits.restructuring import retime
from dubeditor.workflow.inputs.opening import Inputs, read_script

VIDEO = RESOURCES / "demo" / "scene.mp4"
WAIT_MS = 60_000


@pytest.fixture
def project(tmp_path):
    inputs = Inputs(RESOURCES / "demo" / "scene.en.srt", media=VIDEO)
    script, _ = read_script(inputs, Settings(EngineSettings("en", "de")))
    Adaptation.create(tmp_path / "scene.dub", script).close()
    return tmp_path / "scene.dub"


def lines(user):
    return list(user.editor.session.adaptation.script.utterances.values())


def wait_for_speech(user):
    user.qtbot.waitUntil(lambda: all(line.voiced for line in lines(user)), timeout=WAIT_MS)


def wait_for_the_end(user):
    user.qtbot.waitUntil(lambda: not user.editor.analysis.activity, timeout=WAIT_MS)


def children():
    return [child for child in multiprocessing.active_children() if "analysis" in child.name]


def test_speech_times_arrive_without_touching_the_history(user, worker, project):
    user.open(project)
    adaptation = user.editor.session.adaptation
    retime(adaptation, lines(user)[1].id, 2300, 3700)
    adaptation.type_dub(lines(user)[0].id, "Wo")
    adaptation.history.undo()
    assert not lines(user)[0].voiced
    wait_for_speech(user)
    assert (lines(user)[1].start_ms, lines(user)[1].end_ms) == (2300, 3700)
    assert (adaptation.history.undo_label, adaptation.history.redo_label) == ("Retime", "Typing")
    heard = lines(user)[0].voiced
    adaptation.history.redo()
    wait_for_speech(user)
    assert (user.line.text, lines(user)[0].voiced) == ("Wo", heard)
    wait_for_the_end(user)
    assert user.editor.analysis.findings.picture.sightings
    assert not user.notices
    user.window.close()
    with closing(Adaptation.open(project)) as reopened:
        assert all(line.voiced for line in reopened.script.utterances.values())


def test_other_media_takes_back_the_times_of_the_first(user, worker, project, tmp_path):
    with wave.open(str(silence := tmp_path / "silence.wav"), "w") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    user.open(project)
    wait_for_speech(user)
    adaptation = user.editor.session.adaptation
    retime(adaptation, lines(user)[1].id, 2300, 3700)
    adaptation.relink(silence)
    wait_for_the_end(user)
    assert not any(user.editor.analysis.findings.peaks)
    assert [line.start_ms for line in lines(user) if line.voiced] == [2300]
    adaptation.history.undo()
    wait_for_speech(user)


def test_a_read_only_project_is_timed_but_not_written(user, worker, project, monkeypatch):
    user.open(project)
    monkeypatch.setattr(user.editor.session.adaptation.project, "read_only", True)
    wait_for_speech(user)
    assert not user.notices
    user.window.close()
    with closing(Adaptation.open(project)) as reopened:
        assert not any(line.voiced for line in reopened.script.utterances.values())


def test_closing_ends_the_analysis(user, worker, project):
    user.open(project)
    assert children()
    user.window.close()
    assert not children()


def test_a_crash_or_bad_media_is_told_and_survived(user, worker, project, tmp_path):
    user.open(project)
    children()[0].kill()
    wait_for_the_end(user)
    assert "The analysis of scene.mp4 stopped unexpectedly" in user.notices
    (junk := tmp_path / "junk.mp4").write_text("not a video")
    user.editor.session.adaptation.relink(junk)
    wait_for_the_end(user)
    assert "junk.mp4: cannot be read as video or sound" in user.notices
    assert "unexpectedly" not in user.notices
