from collections import Counter

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton

from dubeditor.ui.commands.table import Command


def rebind(user, search, key):
    seen = []

    def work(sheet):
        user.type(search)
        user.expect_dialogs(lambda _: user.press(key))
        user.press("Return")
        seen.append(sheet.remark.text())

    user.expect_dialogs(work)
    user.press("F1")
    return seen[0]


def test_the_sheet_lists_every_command_and_no_key_is_taken_twice(user):
    listed = set()
    user.expect_dialogs(lambda sheet: listed.update(sheet.items))
    user.press("F1")
    assert listed == set(Command)
    keys = Counter(key.toString() for c in Command for key in user.window.keymap.keys(c))
    assert [key for key, uses in keys.items() if uses > 1 or not key] == []


def test_hints_name_the_new_key(at_work):
    user, editor = at_work, at_work.editor
    user.press("Alt+7")
    for command, key in ((Command.CLOSEST_FIT, "Ctrl+J"), (Command.ADD_TERM, "Ctrl+K")):
        user.window.keymap.assign(command, [QKeySequence(key)])
    assert "Ctrl+J picks" in editor.candidates.hint.text()
    assert "Ctrl+K" in editor.docks[Command.GLOSSARY].absence.text()
    user.window.keymap.assign(Command.CLOSEST_FIT, [])
    assert "“Pick the Closest Fit” picks" in editor.candidates.hint.text()
    user.window.keymap.assign(Command.APPROVE, [QKeySequence("F10")])
    approve = editor.line.findChild(QPushButton)
    assert (approve.text(), approve.toolTip()) == ("Approve", "Approve and Go On (F10)")


def test_a_new_key_works_and_outlasts_the_window(at_work, make_project):
    user, project = at_work, at_work.editor.session.path
    rebind(user, "next line", "Ctrl+J")
    user.press("Ctrl+J", "Alt+Down")
    assert user.editor.session.row == 1
    user.window.close()
    user.start()
    user.open(project)
    user.press("Ctrl+J")
    assert user.editor.session.row == 2
    assert user.window.commands[Command.NEXT_LINE].toolTip() == "Next Line (Ctrl+J)"


def test_a_key_in_use_changes_hands_until_the_default_is_back(at_work):
    user = at_work
    assert rebind(user, "next line", "PgUp") == "PgUp was taken from “Previous Line”."
    user.press("PgUp")
    assert user.editor.session.row == 1

    def restore(sheet):
        user.type("previous line")
        sheet.buttons["&Default"].click()

    user.expect_dialogs(restore)
    user.press("F1", "PgUp")
    assert user.editor.session.row == 0
    assert user.window.keymap.keys(Command.NEXT_LINE) == []


def test_escape_keeps_the_key(at_work):
    rebind(at_work, "next line", "Esc")
    assert QKeySequence("Alt+Down") in at_work.window.keymap.keys(Command.NEXT_LINE)
