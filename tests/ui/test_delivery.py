import pytest

from dubeditor.fit.line import Status
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.workflow.adaptation import Adaptation

SOURCE = "I don’t know. Maybe he comes tomorrow."
DUB = "Ich weiß es nicht. Vielleicht kommt er morgen."
MARKED = "Ich weiß es nicht. / Vielleicht kommt er morgen."


@pytest.fixture
def open_line(user, worker, tmp_path):
    def open_(timed=True, voiced=((0, 700), (1400, 2800))):
        engine, path = EngineSettings("en", "de"), tmp_path / "pause.dub"
        utterance = Utterance(1, SOURCE, 10, (Span(0, 0, 3000, 10),), voiced=voiced)
        script = Script(Settings(engine), [Cue(0, 3000, SOURCE, timed=timed)], [utterance])
        adaptation = Adaptation.create(path, script)
        request = adaptation.lines[1].request
        adaptation.receive(engine, [Result(request, (Candidate(DUB, 10, -0.2),))])
        adaptation.close()
        user.open(path)
        return user.editor.line

    return open_


def test_the_time_follows_the_typing(user, open_line):
    meter = open_line().meter
    assert meter.timing == "≈ 2.1 of 2.1 s · 4.8 syl/s"
    user.type(" Oder auch erst in der kommenden Woche.")
    assert meter.timing == "≈ 4.2 of 2.1 s · too fast"
    assert not meter.grab().isNull()


def test_a_pause_is_shown_before_it_is_written(user, open_line):
    panel = open_line()
    shown = [(p.text, p.syllables, p.budget) for p in panel.phrases.phrases]
    assert shown == [("Ich weiß es nicht.", 4, 3), ("Vielleicht kommt er morgen.", 6, 7)]
    assert panel.phrases.isVisible()
    assert panel.source.pauses == (len("I don’t know."),)
    assert (user.line.text, user.line.status) == (DUB, Status.MACHINE)

    user.press("Ctrl+P")
    assert (panel.dub.text, user.line.syllables) == (MARKED, 10)
    user.press("Ctrl+P", "Ctrl+Z")
    assert (user.line.text, user.line.status) == (DUB, Status.MACHINE)


def test_marking_keeps_an_approval(user, open_line):
    open_line()
    user.press("Return", "Ctrl+P")
    assert (user.line.text, user.line.status) == (MARKED, Status.APPROVED)


def test_a_line_without_times_shows_only_what_the_dub_takes(user, open_line):
    panel = open_line(timed=False, voiced=())
    user.type(" Oder auch erst in der kommenden Woche.")
    assert panel.meter.timing == "≈ 4.4 s"
    assert not panel.phrases.isVisible()
