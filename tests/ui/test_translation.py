from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from dubeditor.engines.engine import Device
from dubeditor.engines.events import Failed, Loading, Translated
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.settings import Search


@pytest.fixture
def waiting(user, worker, make_project):
    user.open(make_project(translated=False))
    return user


def send(worker, event):
    worker.send(event)
    QApplication.processEvents()


def answer(worker, requests):
    results = tuple(Result(request, (Candidate("Ja.", 1, -0.1),)) for request in requests)
    send(worker, Translated(worker.engine, results))


def activity(user):
    return user.editor.status_bar.activity.text()


def test_the_current_line_comes_first_and_progress_shows(waiting, worker):
    assert worker.requests[0].text == "Where is he?"
    send(worker, Loading("Downloading", 30_000_000, 240_000_000))
    assert activity(waiting) == "Downloading · 30 of 240 MB"
    waiting.press("PgDown", "PgDown")
    assert worker.requests[0].text == "Call him now."
    answer(worker, worker.requests[:1])
    assert waiting.editor.line.dub.text == "Ja."
    assert activity(waiting) == "Translating · 1 of 4 lines"


def test_an_answer_never_replaces_what_was_typed_meanwhile(waiting, worker):
    waiting.type("Wo")
    answer(worker, worker.requests)
    waiting.type("hin?")
    assert waiting.line.text == "Wohin?"
    assert not waiting.editor.translation.running


def test_cancel_holds_until_asked_to_go_on(waiting, worker):
    answer(worker, worker.requests[:1])
    waiting.press("Ctrl+.", "PgDown", "Ctrl+Shift+Up")
    assert (worker.requests, activity(waiting)) == ([], "3 lines waiting · stopped")
    waiting.press("Ctrl+T")
    assert len(worker.requests) == 3


def test_an_engine_failure_is_shown_and_can_be_retried(waiting, worker):
    send(worker, Failed("The engine ran out of memory."))
    assert "out of memory" in waiting.notices
    waiting.press("Ctrl+T")
    assert waiting.editor.translation.running
    assert not waiting.notices


def test_new_settings_translate_again_and_undo_finds_the_old_candidates(user, worker, make_project):
    def change(dialog):
        user.type("French")
        dialog.pace.setValue(2)
        dialog.device.setCurrentText("Processor")
        user.press("Return")

    user.open(make_project())
    assert worker.requests == []
    user.expect_dialogs(change)
    user.press("Ctrl+,")
    assert (worker.engine.target_language, worker.device) == ("fr", Device.CPU)
    assert worker.requests[0].budget == 6
    user.press("Ctrl+Z")
    assert (worker.requests, user.line.text) == ([], "Wo ist er denn geblieben?")


def test_the_papers_search_is_kept_but_not_offered(waiting):
    adaptation, offered = waiting.editor.session.adaptation, []

    def confirm(dialog):
        offered.append(dialog.search.findData(Search.PAPER.value) >= 0)
        waiting.press("Return")

    for search in (Search.RESCORE, Search.PAPER):
        engine = replace(adaptation.settings.engine, search=search)
        adaptation.change_settings("Search", replace(adaptation.settings, engine=engine))
        waiting.expect_dialogs(confirm)
        waiting.press("Ctrl+,")
        assert adaptation.settings.engine == engine
    assert offered == [False, True]


def test_a_fallback_model_can_be_asked_about_after_reopening(waiting, worker):
    notice = "Using t5-small, because the best could not be downloaded."
    assert not waiting.editor.status_bar.fallback.isVisible()
    results = tuple(Result(r, (Candidate("Ja.", 1, -0.1),), notice=notice) for r in worker.requests)
    send(worker, Translated(worker.engine, results))
    path = waiting.editor.session.path
    waiting.press("Ctrl+W")
    waiting.open(path)
    assert waiting.editor.status_bar.fallback.isVisible()
    waiting.editor.status_bar.fallback.click()
    assert waiting.notices == notice


def test_text_in_the_old_language_stays_but_is_not_approved(user, worker, make_project):
    def change(_dialog):
        user.type("French")
        user.press("Return")

    user.open(make_project())
    user.press("Ctrl+2", "Return", "PgUp")
    user.expect_dialogs(change)
    user.press("Ctrl+,")
    assert (user.line.text, user.line.utterance.approved) == ("Wo ist er?", False)
    assert "German text stays on 1 line" in user.notices
    user.press("Ctrl+Z")
    assert user.line.utterance.approved
