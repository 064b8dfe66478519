from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from dubeditor.errors import FileError
from dubeditor.fit.line import Status
from dubeditor.script.differences import differing_words
from dubeditor.ui.commands.table import MENUS, Command
from dubeditor.ui.kit.theme import DARK, LIGHT, colours
from dubeditor.ui.table.delegate import reset_rect, slider_rect
from dubeditor.ui.table.model import Column

LONG, SHORT = "Wo ist er denn geblieben?", "Wo ist er?"
LEFT = Qt.MouseButton.LeftButton


def cell(user, row, column, role=Qt.ItemDataRole.DisplayRole):
    return user.editor.table.model().index(row, column).data(role)


def test_pick_edit_and_approve_from_the_keyboard(at_work):
    user, panel = at_work, at_work.editor.line
    assert (panel.dub.text, cell(user, 0, Column.MISFIT)) == (LONG, "+4")
    user.press("Ctrl+2")
    assert (panel.dub.text, user.line.status) == (SHORT, Status.PICKED)
    user.press("Backspace")
    user.type(" nur 1?")
    assert panel.meter.text == "5 of 3 syllables"
    user.press("Return")
    shown = [cell(user, 0, column) for column in (Column.DUB, Column.MISFIT, Column.STATUS)]
    assert shown == ["Wo ist er nur 1?", "+2", "Approved"]
    assert (panel.previous.text(), panel.source.toPlainText()) == ("ANNA: Where is he?", "Gone.")
    bar = user.editor.status_bar
    assert [label.text() for label in (bar.approved, bar.fitting, bar.synchrony)] == [
        "1 of 4 approved",
        "1 within one syllable",
        "Synchrony 0.857",
    ]


def test_plain_keys_are_commands_in_the_table(at_work):
    at_work.press("Esc", "Down", "2")
    assert at_work.line.text == "Gegangen."
    at_work.press("0", "F2")
    at_work.type(" 2")
    assert at_work.line.text == "Weg. 2"


@pytest.mark.parametrize("redo", ["Ctrl+Y", "Ctrl+Shift+Z"])
def test_undo_in_the_text_is_the_projects_and_shows_the_line(at_work, redo):
    user = at_work
    user.type(" Na?")
    user.press("Return", "Ctrl+Z")
    assert (user.editor.session.row, user.line.status) == (0, Status.EDITED)
    user.press("Ctrl+Z")
    assert (user.editor.line.dub.text, user.line.status) == (LONG, Status.MACHINE)
    user.press("PgDown", redo)
    assert user.editor.line.dub.text == f"{LONG} Na?"


def test_episode_alpha_leaves_own_alpha_and_own_text_alone(at_work):
    user = at_work
    user.press("Ctrl+Down", "Alt+Down")
    user.type("!")
    user.press(*["Ctrl+Shift+Up"] * 20)
    assert [cell(user, row, Column.ALPHA) for row in range(3)] == ["0.25", "1.00", "1.00"]
    assert [cell(user, row, Column.DUB) for row in range(3)] == [LONG, "Weg.!", "Ruf ihn jetzt an."]
    user.press("Alt+Up", "Ctrl+Shift+R")
    assert user.line.text == SHORT


def test_dragging_a_rows_slider_is_one_step_and_can_be_reset(at_work):
    user, table = at_work, at_work.editor.table
    area = table.visualRect(table.model().index(2, Column.ALPHA))
    slider = slider_rect(area)
    QTest.mousePress(table.viewport(), LEFT, pos=slider.center())
    QTest.mouseMove(table.viewport(), slider.topRight() + QPoint(5, -40))
    QTest.mouseRelease(table.viewport(), LEFT, pos=slider.topRight() + QPoint(5, -40))
    assert (user.line.utterance.alpha, user.line.text) == (1, "Ruf ihn jetzt an.")
    QTest.mouseClick(table.viewport(), LEFT, pos=reset_rect(area).center())
    assert user.line.utterance.alpha is None
    user.press("Ctrl+Z")
    assert user.line.utterance.alpha == 1
    user.press("Ctrl+Z")
    assert not user.window.commands[Command.UNDO].isEnabled()


def test_the_slider_reranks_and_a_click_picks(at_work):
    panel = at_work.editor.candidates
    slider, model = panel.alpha.slider, panel.list.candidates
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() - 1, 5))
    assert [entry.text for entry in model.entries] == [SHORT, LONG]
    second = panel.list.visualRect(model.index(1)).center()
    QTest.mouseClick(panel.list.viewport(), LEFT, pos=second)
    assert at_work.line.text == LONG
    assert QApplication.focusWidget() is at_work.editor.line.dub


def test_next_misfit_and_closest_fit(at_work):
    user = at_work
    assert "Ctrl+0" in user.editor.candidates.hint.text()
    user.press("Ctrl+0", "F8")
    assert user.editor.session.row == 2
    user.press("Ctrl+0", "F8")
    assert user.line.status is Status.FAILED
    user.press("Shift+F8")
    assert user.editor.session.row == 3
    assert "This is the only one" in user.notices


def test_a_failed_line_says_why_and_text_stays_text(at_work):
    user = at_work
    user.press("PgDown", "PgDown", "PgDown", "Return")
    assert user.line.status is Status.FAILED
    assert "<nothing>" in user.editor.candidates.absence.text()
    tooltip = cell(user, 3, Column.SOURCE, Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tooltip).toPlainText() == "Is x < y & <i>z?"
    marked_up = [label for label in user.window.findChildren(QLabel) if "<" in label.text()]
    assert {label.textFormat() for label in marked_up} == {Qt.TextFormat.PlainText}


def test_pasted_lines_become_one_and_keep_no_break_spaces(at_work):
    QApplication.clipboard().setText("Wo\r\nist er\u00a0?\n")
    at_work.press("Ctrl+A", "Ctrl+V", "Shift+Return")
    assert at_work.line.text == "Wo ist er\u00a0?"


def test_a_pace_shows_the_difference_from_the_source_too(user, make_project):
    user.open(make_project(pace=1.5))
    assert user.editor.line.meter.text == "7 of 5 syllables · +4 from the source’s 3"
    assert [cell(user, 0, c) for c in (Column.MISFIT, Column.FROM_SOURCE)] == ["+2", "+4"]
    assert not user.editor.table.isColumnHidden(Column.FROM_SOURCE)


def test_what_cannot_be_stored_is_not_shown(at_work, monkeypatch):
    project = at_work.editor.session.adaptation.project

    def refuse(_change):
        raise FileError(project.path, "the disk is full")

    monkeypatch.setattr(project, "store", refuse)
    at_work.type("ab")
    assert at_work.editor.line.dub.text == LONG
    assert at_work.notices.count("the disk is full") == 1


def test_a_pause_brings_the_edit_into_the_project_file(at_work, qtbot):
    at_work.type(" Zaunpfahl")
    qtbot.waitUntil(lambda: b"Zaunpfahl" in at_work.editor.session.path.read_bytes())


def test_the_theme_can_be_overridden_and_is_remembered(user):
    user.window.commands[Command.DARK_THEME].trigger()
    user.window.close()
    user.start()
    assert colours() is DARK
    user.window.commands[Command.LIGHT_THEME].trigger()
    assert colours() is LIGHT


def test_every_command_is_in_a_menu_and_no_key_is_shared():
    def commands(menu):
        for item in filter(None, menu[1]):
            yield from [item] if isinstance(item, Command) else commands(item)

    assert Counter(commands(("", MENUS))) == Counter(Command)
    keys = [key for command in Command for key in command.value.keys.split()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("text", "reference", "marked"),
    [
        ("Wo ist er denn geblieben?", "wo ist er!", ["denn geblieben"]),
        ("Ruf sie jetzt an.", "Ruf ihn jetzt bitte an", ["sie"]),
        ("Geht's gut?", "Geht es gut?", ["Geht's"]),
    ],
)
def test_words_that_differ(text, reference, marked):
    assert [text[start:end] for start, end in differing_words(text, reference)] == marked


def test_typing_on_a_row_goes_to_its_dub_and_is_no_command(at_work):
    at_work.press("Esc", "Down")
    at_work.editor.table.setCurrentIndex(at_work.editor.table.model().index(1, Column.DUB))
    at_work.press("7", "R")
    at_work.type("aum 2")
    assert (at_work.editor.session.row, at_work.line.text) == (1, "Weg.raum 2")


def test_inserting_the_source_from_the_table_goes_on_in_the_text(at_work):
    at_work.press("Ctrl+A", "Delete", "Esc", "Ctrl+I")
    at_work.type(" 1")
    at_work.press("Ctrl+Return")
    assert [cell(at_work, 0, c) for c in (Column.DUB, Column.STATUS)] == [
        "Where is he? 1",
        "Approved",
    ]


def test_the_last_approval_says_what_is_left(at_work):
    at_work.press("Return", "Alt+Down", "Return")
    at_work.type("Ist x kleiner?")
    at_work.press("Return")
    assert at_work.notices == "That was the last line. Still to approve: 1 line."
