import threading

import pysubs2
import pytest

from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance
from dubeditor.ui.commands.export_task import ExportTask
from dubeditor.workflow.adaptation import Adaptation

LINES = 1001


@pytest.fixture
def at_length(user, worker, tmp_path):
    cues = [Cue(1000 * n, 1000 * n + 800, "Yes.") for n in range(LINES)]
    lines = [
        Utterance(n, "Yes.", 1, (Span(n, cue.start_ms, cue.end_ms, 1),), dub=Dub("Ja.", 1, True))
        for n, cue in enumerate(cues)
    ]
    script = Script(Settings(EngineSettings("en", "de")), cues, lines)
    Adaptation.create(tmp_path / "long.dub", script).close()
    user.open(tmp_path / "long.dub")
    return user


def exporting():
    return any(each.name.startswith("export") for each in threading.enumerate())


def test_a_long_export_leaves_out_what_is_typed_while_it_runs(at_length, qtbot, tmp_path):
    at_length.expect_dialogs(at_length.save_as(tmp_path / "out.srt"))
    at_length.press("Ctrl+E")
    at_length.press("Ctrl+A")
    at_length.type("Nein.")
    qtbot.waitUntil(lambda: "Exported" in at_length.notices, timeout=60_000)
    assert at_length.line.text == "Nein."
    assert [cue.text for cue in pysubs2.load(str(tmp_path / "out.srt"))] == ["Ja."] * LINES


def test_a_cancelled_long_export_writes_nothing(at_length, qtbot, tmp_path):
    (folder := tmp_path / "out").mkdir()
    at_length.expect_dialogs(at_length.save_as(folder / "out.pdf"))
    at_length.press("Ctrl+E")
    at_length.editor.findChild(ExportTask).cancel.click()
    qtbot.waitUntil(lambda: not exporting(), timeout=60_000)
    assert not any(folder.iterdir())


def test_a_slow_export_does_not_overwrite_a_later_one(at_length, qtbot, tmp_path, monkeypatch):
    path, second_done = tmp_path / "out.srt", threading.Event()
    waits = iter([lambda: second_done.wait(60), lambda: None])

    def made_apart(make, pulse):
        next(waits)()
        pulse()
        return make()

    monkeypatch.setattr("dubeditor.workflow.exports.exporting.made_apart", made_apart)
    for text in ("Alt.", "Neu."):
        at_length.press("Ctrl+A")
        at_length.type(text)
        at_length.expect_dialogs(at_length.save_as(path))
        at_length.press("Ctrl+E")
    qtbot.waitUntil(lambda: "Exported" in at_length.notices, timeout=60_000)
    second_done.set()
    qtbot.waitUntil(lambda: not exporting(), timeout=60_000)
    assert pysubs2.load(str(path))[0].text == "Neu."
