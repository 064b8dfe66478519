"""What reaches the window while it waits for long work, though keys and clicks are held back."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pyphen
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from dubeditor.errors import DubError
from dubeditor.media.findings import Findings
from dubeditor.speech.syllables import Counter, syllable_counter
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.errand import Errand
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.workflow.adaptation import Adaptation


@pytest.fixture
def interrupt(monkeypatch):
    """The next wait, or a later one, lasts until its work is done and these things happened."""
    due, happened, worked = [], threading.Event(), threading.Event()

    def happen(acts):
        try:
            assert worked.wait(30)
            for act in acts:
                act()
                QApplication.processEvents()
        finally:
            happened.set()

    class Slow(ThreadPoolExecutor):
        def submit(self, work):
            if not (acts := due and due.pop(0)):
                return super().submit(work)
            QTimer.singleShot(0, lambda: happen(acts))
            return super().submit(lambda: (work(), worked.set(), happened.wait(30))[0])

    monkeypatch.setattr("dubeditor.ui.meanwhile.ThreadPoolExecutor", Slow)
    yield lambda *acts, wait=1: due.extend([*[()] * (wait - 1), acts])
    assert happened.is_set()


def replace_er(user):
    user.press("Ctrl+H")
    user.type("er")
    user.editor.find_bar.replacement.setText("sie")
    user.editor.find_bar.replacement.setFocus()
    user.press("Return")


def first_text(path):
    with closing(Adaptation.open(path)) as adaptation:
        return adaptation.lines[1].text


def test_the_window_runs_on_during_a_wait_and_hears_of_its_failure(user):
    ran = threading.Event()

    def work():
        raise DubError(f"The window ran: {ran.wait(30)}")

    QTimer.singleShot(0, ran.set)
    with pytest.raises(DubError, match="The window ran: True"):
        meanwhile(work)


def test_quitting_waits_until_the_edit_is_stored(at_work, interrupt, qtbot):
    path = at_work.editor.session.path
    interrupt(at_work.window.close)  # as logging out does
    replace_er(at_work)
    qtbot.waitUntil(lambda: not at_work.window.isVisible())
    assert " sie" in first_text(path)


def test_a_dropped_project_opens_once_the_edit_is_stored(user, make_project, interrupt, qtbot):
    path = make_project()
    other = shutil.copyfile(path, path.with_stem("other"))
    user.open(path)
    interrupt(lambda: user.window.open_files([other]))
    replace_er(user)
    qtbot.waitUntil(lambda: user.editor.session.path == other)
    assert " sie" in first_text(path)


def test_commands_from_the_desktops_menu_follow_the_edit_in_order(at_work, interrupt, qtbot):
    commands, session = at_work.window.commands, at_work.editor.session
    interrupt(commands[Command.APPROVE].trigger, commands[Command.CLOSE].trigger)
    replace_er(at_work)
    qtbot.waitUntil(lambda: at_work.editor is None)
    with closing(Adaptation.open(session.path)) as adaptation:
        line = adaptation.lines[1]
    assert (line.text, line.utterance.approved) == ("Wo ist sie denn geblieben?", True)


def test_a_model_that_arrives_during_a_change_of_settings_is_kept(
    user, worker, interrupt, monkeypatch, qtbot
):
    errands = []
    monkeypatch.setattr("dubeditor.ui.analysis.MediaAnalysis.start", lambda self: None)
    monkeypatch.setattr(Errand, "start", lambda self, name, work: errands.append(self))
    user.open_demo()
    model, session = user.editor.model_offer.model, user.editor.session
    user.editor.status_bar.stronger.click()
    interrupt(lambda: errands[-1].finished.emit(model))
    with session.editing() as adaptation:
        adaptation.change_settings("Pace", replace(adaptation.settings, pace=1.4))
    qtbot.waitUntil(lambda: not user.editor.model_offer.loading)
    assert (adaptation.settings.engine.model, adaptation.settings.pace) == (model.name, 1.4)


def test_a_result_that_arrives_while_a_change_is_stored_is_shown(
    user, worker, make_project, interrupt
):
    user.open(make_project(translated=False))
    adaptation, request = user.editor.session.adaptation, user.line.request
    interrupt(lambda: worker.answer(request, ("Wo ist er?", 3)), wait=2)
    adaptation.change_settings("Pace", replace(adaptation.settings, pace=1.01))
    assert (user.line.text, user.line.pending) == ("Wo ist er?", False)


def test_speech_that_is_found_while_a_change_is_stored_does_not_undo_it(
    at_work, interrupt, monkeypatch, qtbot
):
    adaptation, path = at_work.editor.session.adaptation, at_work.editor.session.path
    speech = Findings(peaks=bytes(10_000), speech=((1100, 1500),))
    monkeypatch.setattr("dubeditor.workflow.adaptation.MANY_LINES", 0)
    monkeypatch.setattr("dubeditor.workflow.analysing.Voicing.of", lambda *_: speech.speech)
    interrupt(lambda: at_work.editor.analysis._take(speech), lambda: qtbot.wait(50))
    adaptation.type_dub(1, "Wohin?")
    at_work.window.close()
    assert first_text(path) == "Wohin?"


def test_what_the_memory_was_asked_for_follows_the_edit(at_work, interrupt, qtbot):
    seen, memory = [], at_work.editor.consistency.memory
    interrupt(
        lambda: memory.run(lambda _: None, lambda _: seen.append(adaptation.lines[1].text)),
        lambda: qtbot.wait(200),
    )
    adaptation = at_work.editor.session.adaptation
    replace_er(at_work)
    qtbot.waitUntil(lambda: bool(seen))
    assert " sie" in seen[0]


def test_the_windows_thread_loads_no_hyphenation_dictionary(
    user, worker, make_project, monkeypatch
):
    loaders, load = [], pyphen.Pyphen
    with closing(Adaptation.open(path := make_project())) as adaptation:
        engine = replace(adaptation.settings.engine, counter=Counter.PYPHEN)
        adaptation.change_settings("Counter", replace(adaptation.settings, engine=engine))
    syllable_counter.cache_clear()
    monkeypatch.setattr(
        "pyphen.Pyphen", lambda lang: loaders.append(threading.current_thread()) or load(lang=lang)
    )
    user.open(path)
    user.type("a")
    assert loaders and threading.main_thread() not in loaders


def test_a_slow_disk_does_not_hold_the_window_at_a_pause(at_work, monkeypatch, qtbot):
    flushing, moved_on, in_time = threading.Event(), threading.Event(), []

    def flush(adaptation):
        flushing.set()
        in_time.append(moved_on.wait(10))

    monkeypatch.setattr(Adaptation, "checkpoint", flush)
    at_work.type("Ja")
    qtbot.waitUntil(flushing.is_set)
    at_work.press("PgDown")
    moved_on.set()
    qtbot.waitUntil(lambda: bool(in_time))
    assert (at_work.editor.session.row, in_time[0]) == (1, True)


def test_saving_makes_the_file_whole_without_its_log(at_work, tmp_path):
    at_work.press("Ctrl+A")
    at_work.type("Ja")
    at_work.press("Ctrl+S")
    assert "Every change is saved" in at_work.notices
    assert first_text(shutil.copy(at_work.editor.session.path, tmp_path / "sent.dub")) == "Ja"


def test_a_flush_that_fails_is_not_called_saved(at_work, monkeypatch, qtbot):
    def flush(adaptation):
        raise DubError("The disk is full.")

    monkeypatch.setattr(Adaptation, "checkpoint", flush)
    at_work.press("Ctrl+S")
    qtbot.waitUntil(lambda: bool(at_work.notices))
    assert at_work.notices == "Your latest changes may not be on the disk yet. The disk is full."
