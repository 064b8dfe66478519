from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from dubeditor.engines.events import Failed
from dubeditor.fit.line import Status
from dubeditor.script.candidate import Request
from dubeditor.script.settings import Search
from dubeditor.ui.table.model import Column

SOURCE, LONG, SHORT = "Where is he?", "Wo ist er denn geblieben?", "Wo ist er?"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def user(user, worker, make_project):
    user.open(make_project())
    return user


def rows(user):
    model = user.editor.candidates.list.model()
    return [model.index(row).data() for row in range(model.pinned, model.rowCount())]


def chips(user):
    return [action.text() for action in user.editor.candidates.chips.actions()]


def test_complete_my_line(user, worker):
    user.press("Ctrl+A")
    user.type("Wo steckt sie")
    user.press("Left", "Left", "Left", "Ctrl+L", "Ctrl+1")
    assert worker.urgent == [Request(SOURCE, 3, prefix="Wo steckt ")]
    assert user.editor.candidates.absence.text() == "Searching…"
    worker.answer(worker.urgent[0], ("Wo steckt er nur?", 4), (SHORT, 3), ("Wo steckt er?", 3))
    assert user.editor.candidates.heading.text() == "Endings for “Wo steckt…”"
    assert (rows(user), user.line.text) == (["Wo steckt er?", "Wo steckt er nur?"], "Wo steckt sie")
    user.press("Ctrl+1", "Ctrl+Up")
    assert (user.editor.line.dub.text, rows(user)) == ("Wo steckt er?", [LONG, SHORT])
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.line.text == "Wo steckt sie"


def test_nothing_before_the_cursor_is_nothing_to_complete(user, worker):
    user.press("Home", "Ctrl+L")
    assert (worker.requests, "first words" in user.notices) == ([], True)


@pytest.mark.parametrize(
    ("key", "budget", "shown"),
    [
        ("Ctrl+Shift+S", 3, [SHORT]),
        ("Ctrl+Shift+L", 8, ["Wo ist er denn nur geblieben?"]),
        ("Ctrl+Shift+O", 7, ["Wo ist er denn nur geblieben?", SHORT]),
    ],
)
def test_only_what_was_wished_for_is_shown_and_esc_goes_back(user, worker, key, budget, shown):
    user.press(key)
    assert worker.requests == [Request(SOURCE, budget, like=LONG)]
    found = ("Wo ist er denn geblieben!", 7), ("Wo ist er denn nur geblieben?", 8), (SHORT, 3)
    worker.answer(worker.requests[0], *found)
    assert rows(user) == shown
    user.press("Esc")
    assert (rows(user), user.line.status) == ([LONG, SHORT], Status.MACHINE)
    assert QApplication.focusWidget() is user.editor.line.dub


def test_it_is_said_when_there_are_none_or_the_engine_fails(user, worker):
    user.press("Ctrl+Shift+S")
    worker.answer(worker.requests[0], (LONG, 7))
    assert user.editor.candidates.absence.text() == "No shorter wording was found."
    user.press("Ctrl+Shift+L")
    worker.send(Failed("Out of memory."))
    QApplication.processEvents()
    assert "Out of memory." in user.editor.candidates.absence.text()


@pytest.mark.parametrize("keys", [("Backspace",), ("PgDown", "PgUp"), ("Esc",), ("Ctrl+.",)])
def test_a_late_answer_is_dropped(user, worker, keys):
    user.press("Ctrl+Shift+S")
    (request,) = worker.requests
    user.press(*keys)
    worker.answer(request, ("Wo?", 1))
    assert rows(user) == [LONG, SHORT]


def test_suggestions_cut_in_and_never_resume_what_was_cancelled(user, worker):
    with user.editor.session.editing() as adaptation:
        adaptation.change_settings("Pace", replace(adaptation.settings, pace=2))
    user.press("Ctrl+Shift+S")
    assert (worker.urgent[0].like, len(worker.requests)) == (LONG, 5)
    user.press("Ctrl+.", "Ctrl+L")
    assert [request.prefix for request in worker.requests] == [LONG]
    assert not user.editor.translation.running
    user.press("Ctrl+=")
    assert worker.requests == [Request(SOURCE, 7)]
    worker.answer(worker.requests[0], (LONG, 7))
    assert user.editor.status_bar.activity.text() == "3 lines waiting · stopped"


def test_avoid_and_keep_words(user, worker):
    user.press("Ctrl+Shift+A")
    assert worker.requests == [Request(SOURCE, 3, banned=("geblieben",))]
    assert (rows(user), user.line.text) == ([SHORT], SHORT)
    user.press("Home", *["Shift+Right"] * 4, "Ctrl+Shift+K")
    assert worker.requests[0].required == ("Wo ist",)
    assert chips(user) == ["Keep “Wo ist”  ×", "Avoid “geblieben”  ×"]
    bar = user.editor.candidates.chips
    QTest.mouseClick(bar.widgetForAction(bar.actions()[1]), LEFT)
    assert rows(user) == [LONG, SHORT]
    user.press("Ctrl+Z")
    assert len(chips(user)) == 2
    user.press("Ctrl+Shift+X")
    assert (chips(user), user.line.pending, worker.requests) == ([], False, [])


def test_typing_an_avoided_word_still_gets_endings(user, worker):
    user.press("Ctrl+1", "Ctrl+Shift+A", "Ctrl+L")
    assert (user.line.text, worker.urgent[0]) == (LONG, Request(SOURCE, 3, prefix=LONG))


def test_a_candidates_menu_offers_the_word_under_the_mouse(user):
    view = user.editor.candidates.list
    left = 28 + view.fontMetrics().horizontalAdvance("Wo ist er de")
    point = QPoint(left, view.visualRect(view.model().index(0)).center().y())
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.mapToGlobal(point))
    QApplication.sendEvent(view.viewport(), event)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert user.line.utterance.banned == ("denn",)


def test_a_lines_own_budget(user, worker):
    user.type("!")
    user.press("Ctrl+=", "Ctrl++", "Ctrl+=", "Ctrl+-")
    assert worker.requests == [Request(SOURCE, 5)]
    assert not user.editor.table.isColumnHidden(Column.BUDGET)
    worker.answer(worker.requests[0], ("Wo ist er denn nur?", 5))
    assert (user.line.text, user.line.misfit) == (f"{LONG}!", 2)
    user.press("Ctrl+Shift+B")
    assert (user.line.budget, rows(user)) == (3, [LONG, SHORT])
    user.press("Ctrl+Z")
    assert user.line.budget == 5


def test_editing_the_source_searches_again_and_keeps_the_text(user, worker):
    def edit(_dialog):
        user.press("Backspace")
        user.type(" hiding?")
        user.press("Return")

    user.press("Ctrl+2", "Return", "PgUp")
    user.expect_dialogs(edit)
    user.press("Shift+F2")
    assert worker.requests == [Request("Where is he hiding?", 5)]
    assert user.editor.line.source.toPlainText() == "Where is he hiding?"
    assert (user.line.text, user.line.status) == (SHORT, Status.PICKED)
    user.press("Ctrl+Z")
    assert (user.editor.line.source.toPlainText(), user.line.status) == (SOURCE, Status.APPROVED)


def test_left_out_words_are_marked_for_the_current_pick(user, worker):
    def marked():
        return [each.cursor.selectedText() for each in user.editor.line.source.extraSelections()]

    user.press("Ctrl+-")
    worker.answer(worker.requests[0], (SHORT, 3), ("Wo denn?", 2, "IS", "he"))
    assert (rows(user)[1], marked()) == ("Wo denn?   without IS, he", [])
    user.press("Ctrl+2", "Return", "PgUp")
    assert (user.line.text, marked()) == ("Wo denn?", ["is", "he"])
    user.type(" Er?")
    assert marked() == []


def test_the_plot_names_a_dot_and_a_click_picks_it(user):
    plot = user.editor.candidates.plot
    faithful, fitting = (plot.place(candidate).toPoint() for candidate in user.line.candidates)
    assert fitting.x() < faithful.x() and fitting.y() > faithful.y()
    QTest.mouseMove(plot, fitting)
    assert SHORT in QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QTest.mouseClick(plot, LEFT, pos=(fitting + faithful) / 2)
    assert user.line.status is Status.MACHINE
    QTest.mouseClick(plot, LEFT, pos=fitting)
    assert (user.line.text, user.line.status) == (SHORT, Status.PICKED)


def test_a_suggested_pace_takes_one_click_and_can_be_undone(user, worker, monkeypatch):
    monkeypatch.setattr("dubeditor.fit.pace.FEWEST_LINES", 3)
    offer = user.editor.status_bar.pace
    user.press("Return", "Ctrl+2", "Return")
    assert not offer.isVisible()
    user.press("Return")
    assert (offer.isVisible(), offer.text()) == (True, "Use pace 2")
    QTest.mouseClick(offer, LEFT)
    assert (offer.isVisible(), worker.requests[1]) == (False, Request(SOURCE, 6))
    user.press("Ctrl+Z")
    assert (offer.isVisible(), user.editor.session.adaptation.settings.pace) == (True, 1)


@pytest.mark.parametrize("search", [Search.FIT, Search.RESCORE])
def test_the_settings_offer_every_search(user, search):
    def choose(dialog):
        dialog.search.setCurrentIndex(dialog.search.findData(search.value))
        user.press("Return")

    user.expect_dialogs(choose)
    user.press("Ctrl+,")
    assert user.editor.session.adaptation.settings.engine.search is search


def test_a_source_of_two_lines_is_shown_whole(user):
    with user.editor.session.editing() as adaptation:
        adaptation.set_source(2, "He has gone to the station, and he will not be back today.")
    user.press("PgDown")
    QApplication.processEvents()
    source = user.editor.line.source
    assert (source.document().lineCount(), source.verticalScrollBar().maximum()) == (2, 0)
