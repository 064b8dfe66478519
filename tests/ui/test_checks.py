from itertools import count

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dubeditor.fit.line import summarise
from dubeditor.ui.commands.table import Command
from dubeditor.workflow.checks.problem import Kind

LEFT = Qt.MouseButton.LeftButton


def settle(user):
    user.qtbot.waitUntil(lambda: not user.editor.problems.checking)


def go_on(user, key):
    user.press(key)
    settle(user)
    return user.editor.session.row


@pytest.fixture
def panel(at_work):
    go_on(at_work, "Alt+6")
    return at_work.editor.docks[Command.CHECKS]


def listed(panel):
    return [(problem.line_id, problem.kind) for problem in panel.list.problems]


def test_f8_goes_round_and_says_what_is_wrong(at_work):
    assert go_on(at_work, "F8") == 2
    assert "4 syllables over the budget of 3." in at_work.notices
    assert go_on(at_work, "F8") == 3
    assert at_work.notices == "Not translated. The model gave <nothing> usable."
    assert [go_on(at_work, key) for key in ("F8", "Shift+F8")] == [0, 3]


def test_a_long_search_goes_on_behind_and_gives_way_to_typing(at_work, monkeypatch):
    monkeypatch.setattr("dubeditor.ui.kit.chore.perf_counter", count().__next__)
    at_work.press("F8")
    assert at_work.editor.session.row == 0
    at_work.type("!")
    settle(at_work)
    assert at_work.editor.session.row == 0
    assert go_on(at_work, "F8") == 2


def test_the_panel_follows_edits_and_undo(at_work, panel):
    before = listed(panel)
    assert (1, Kind.OVER) in before
    go_on(at_work, "Ctrl+0")
    assert listed(panel) == [each for each in before if each[0] != 1]
    go_on(at_work, "Ctrl+Z")
    assert listed(panel) == before


def test_a_click_or_enter_goes_to_the_line_and_approves_nothing(at_work, panel):
    last = panel.list.model().index(len(listed(panel)) - 1)
    QTest.mouseClick(panel.list.viewport(), LEFT, pos=panel.list.visualRect(last).center())
    assert at_work.editor.session.row == 3
    panel.list.setFocus()
    at_work.press("Up", "Return")
    assert at_work.editor.session.row == 2
    assert QApplication.focusWidget() is at_work.editor.line.dub
    assert not summarise(at_work.editor.session.adaptation.lines.values()).approved


def test_the_filter_holds_for_f8_while_it_is_seen(at_work, panel):
    panel.filter.setCurrentText("Untranslated (1)")
    assert listed(panel) == [(4, Kind.UNTRANSLATED)]
    assert go_on(at_work, "F8") == 3
    at_work.press("Alt+6")
    assert go_on(at_work, "F8") == 0


def test_clicking_the_curve_sets_alpha(at_work):
    at_work.press("Alt+8")
    overview, adaptation = at_work.editor.docks[Command.OVERVIEW], at_work.editor.session.adaptation
    at_work.qtbot.waitUntil(lambda: overview.histogram.bars[4] == 2)
    assert overview.synchrony_now.text() == "1.143 at α 0.30"
    place = QPoint(round(overview.synchrony.x_of(0.9)), 20)
    QTest.mouseClick(overview.synchrony, LEFT, pos=place)
    assert adaptation.settings.alpha == 0.9
    assert overview.synchrony_now.text() == "0.143 at α 0.90"
    at_work.qtbot.waitUntil(lambda: overview.histogram.bars[4] == 0)
    at_work.press("Ctrl+Z")
    assert adaptation.settings.alpha == 0.3


def test_an_accepted_problem_is_silent_until_it_changes(at_work, panel):
    go_on(at_work, "Ctrl+F8")
    assert (1, Kind.OVER) not in listed(panel)
    go_on(at_work, "Ctrl+F8")
    assert (1, Kind.OVER) in listed(panel)
    at_work.press("Ctrl+F8", "F2")
    at_work.type(" Wo?")
    settle(at_work)
    assert (1, Kind.OVER) in listed(panel)
