import pytest

from dubeditor.fit.line import Status
from dubeditor.ui.table.model import Column


def shown(user):
    table = user.editor.table
    return [row for row in user.editor.session.rows if not table.isRowHidden(row)]


def dubs(user):
    return [line.text for line in user.editor.session.adaptation.lines.values()]


def choose(user, box, text):
    box.setFocus()
    user.press("Home", *["Down"] * box.findText(text))


@pytest.mark.parametrize(
    ("text", "rows"), [("HI", [2]), ("he", [0]), ("gone", [1]), ("x < y &", [3]), ("e.", [1])]
)
def test_typing_narrows_the_table(at_work, text, rows):
    at_work.press("Ctrl+F")
    at_work.type(text)
    assert shown(at_work) == rows
    assert at_work.editor.session.row == rows[0]
    at_work.press("Esc")
    assert shown(at_work) == [0, 1, 2, 3]


def test_work_goes_through_one_characters_lines(at_work):
    user = at_work
    user.press("Ctrl+F")
    choose(user, user.editor.find_bar.fields.character, "ANNA")
    assert (shown(user), user.editor.find_bar.count.text()) == ([0, 2], "2 of 4")
    user.press("Ctrl+F", "Return")
    assert user.line.status is Status.MACHINE  # Enter in the bar approves nothing
    user.press("Return")
    assert user.editor.session.row == 2
    user.press("Alt+Up")
    assert user.editor.session.row == 0


def test_a_line_stays_while_it_is_put_right(at_work):
    user = at_work
    user.press("Ctrl+F")
    choose(user, user.editor.find_bar.fields.fit, "Too long")
    assert shown(user) == [0, 2]
    user.press("F2", "Ctrl+0")
    assert (user.line.misfit, shown(user)) == (0, [0, 2])
    choose(user, user.editor.find_bar.fields.status, "Picked or edited")
    assert (shown(user), user.editor.find_bar.count.text()) == ([user.editor.session.row], "0 of 4")


@pytest.fixture
def with_anna(at_work):
    at_work.press("Ctrl+F")
    choose(at_work, at_work.editor.find_bar.fields.character, "ANNA")
    at_work.press("F2")
    return at_work


def test_the_current_line_is_shown_but_replaced_only_if_found(with_anna):
    user = with_anna
    user.press("Ctrl+H")
    user.type("w")
    user.press("Tab")
    user.type("v")
    user.editor.session.go_to(1)  # as a click in the timeline or the checks does
    assert shown(user) == [0, 1, 2]
    user.press("Tab", "Tab", "Return")
    assert dubs(user)[:2] == ["Vo ist er denn geblieben?", "Weg."]
    user.press("Alt+Up")
    assert shown(user) == [0, 2]


def test_undo_shows_the_line_that_it_changes(at_work):
    user = at_work
    user.press("Alt+Down", "Ctrl+2", "Ctrl+F")
    user.type("call")
    user.press("F2", "Ctrl+Z")
    assert (user.editor.session.row, shown(user)) == (1, [1, 2])


def test_both_halves_of_a_split_stay(at_work):
    user = at_work
    user.press("Ctrl+F")
    user.type("where")
    user.press("F2", "Ctrl+Shift+V")
    assert shown(user) == [0, 1]
    user.press("Ctrl+Z")
    assert shown(user) == [0]


def test_no_hidden_line_is_merged(with_anna):
    with_anna.press("Ctrl+Shift+M")
    assert len(dubs(with_anna)) == 4
    assert "filter hides the next line" in with_anna.notices


def test_f8_keeps_to_the_found_lines(with_anna, qtbot):
    with_anna.press("Alt+Down", "F8")  # the line after this one is untranslated
    qtbot.waitUntil(lambda: bool(with_anna.notices))
    assert with_anna.editor.session.row == 0


def test_opening_the_bar_again_keeps_the_place(with_anna):
    user = with_anna
    user.press("Esc", "Alt+Down", "Ctrl+F")
    assert user.editor.session.row == 1
    user.press("Return")
    assert user.editor.session.row == 2


def test_a_new_name_can_be_chosen_at_once(with_anna):
    user = with_anna
    user.expect_dialogs(lambda _: (user.type("Zoe"), user.press("Return")))
    user.press("Ctrl+F2")
    assert user.editor.find_bar.fields.character.findText("Zoe") > 0


def test_digits_and_space_in_the_bar_change_no_line(at_work):
    user, fields = at_work, at_work.editor.find_bar.fields
    user.type("!")
    user.press("Ctrl+F")
    fields.match_case.setFocus()
    user.press("2", "0", "+", "Space")
    assert (user.line.text, user.line.utterance.alpha) == ("Wo ist er denn geblieben?!", None)
    assert fields.query.match_case


def test_replace_all_is_one_step_and_keeps_capitals(at_work):
    user = at_work
    before = dubs(user)
    user.press("Return", "Return", "Ctrl+H")
    user.type("w")
    user.press("Tab")
    user.type("v")
    user.press("Tab", "Tab", "Return")
    assert dubs(user) == ["Vo ist er denn geblieben?", "Veg.", *before[2:]]
    assert user.editor.session.line_at(0).status is Status.APPROVED
    user.press("Ctrl+Z")
    assert dubs(user) == before


def test_a_replacement_is_plain_text_and_a_new_length_needs_approval(at_work):
    user = at_work
    user.press("Return", "Ctrl+H")
    user.type("denn geblieben")
    user.press("Tab")
    user.type(r"\g<0>")
    user.press("Return")
    assert (user.line.text, user.line.status) == (r"Wo ist er \g<0>?", Status.EDITED)
    assert "approve again" in user.notices


def test_a_note_shows_and_can_be_found(at_work):
    user = at_work
    assert user.editor.table.isColumnHidden(Column.NOTE)
    user.expect_dialogs(lambda _: (user.type("Whisper <it>"), user.press("Return")))
    user.press("Alt+Down", "Ctrl+N", "Alt+Down", "Ctrl+F")
    user.type("whisper")
    assert user.line.utterance.note == "Whisper <it>"
    assert not user.editor.table.isColumnHidden(Column.NOTE)


def test_a_corrected_count_follows_edits_but_not_a_new_text(at_work):
    user = at_work
    user.expect_dialogs(lambda _: user.press("6", "Tab", "4", "Return"))
    user.press("Ctrl+Shift+C")
    assert (user.line.syllables, user.line.budget) == (6, 4)
    user.type(" Wo?")
    assert user.line.syllables == 7
    user.press("Ctrl+A")
    user.type("Na?")
    assert (user.line.syllables, user.line.budget) == (1, 4)
