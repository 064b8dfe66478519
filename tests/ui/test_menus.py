from collections import Counter
from importlib.metadata import version

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QLabel

from dubeditor.ui.commands.table import MENUS, ROW_MENU, Command

# Spotlight, Hide, Minimise, Show Desktop and the window switchers. Ctrl stands for ⌘.
KEPT_BY_MACOS = {"Ctrl+Space", "Ctrl+H", "Ctrl+M", "F11", "Ctrl+Tab", "Ctrl+`"}


def twice(keys):
    return [key for key, uses in Counter(keys).items() if uses > 1]


def mnemonics(texts):
    return [QKeySequence.mnemonic(text).toString() for text in texts if "&" in text]


def menus(menu):
    yield menu
    for item in menu[1]:
        if isinstance(item, tuple):
            yield from menus(item)


@pytest.mark.parametrize("menu", [*menus(("Bar", MENUS)), ROW_MENU], ids=lambda m: m[0] or "Row")
def test_each_item_of_a_menu_has_a_letter_of_its_own(menu):
    texts = [item.value.text if isinstance(item, Command) else item[0] for item in menu[1] if item]
    assert len(set(mnemonics(texts))) == len(texts), twice(mnemonics(texts))


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_no_default_key_clashes_with_another_or_with_the_menu_bar(platform, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        keys = [key for command in Command for key in command.default_keys]
    assert twice([*keys, *mnemonics(title for title, _ in MENUS)]) == []
    assert KEPT_BY_MACOS.isdisjoint(keys) == (platform == "darwin")


@pytest.mark.parametrize("command", [Command.SETTINGS, Command.MODELS, Command.SHORTCUTS])
def test_no_letter_is_taken_twice_in_a_dialog(at_work, command):
    texts = []

    def read(dialog):
        texts.extend(w.text() for w in dialog.findChildren(QAbstractButton))
        texts.extend(w.text() for w in dialog.findChildren(QLabel) if w.buddy())

    at_work.expect_dialogs(read)
    at_work.window.commands[command].trigger()
    assert mnemonics(texts) and not twice(mnemonics(texts))


def test_tab_goes_through_the_import_as_it_is_read(at_work, tmp_path):
    (script := tmp_path / "new.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nHello.\n")
    places, texts = [], []

    def walk(dialog):
        texts.extend(w.text() for w in dialog.findChildren(QLabel) if w.buddy())
        dialog.ok.setFocus()
        at_work.press("Tab", "Tab")
        while (field := dialog.focusWidget()) is not dialog.ok and len(places) < 50:
            place = field.mapTo(dialog, QPoint())
            places.append((place.x() > dialog.form.geometry().right(), place.y(), place.x()))
            at_work.press("Tab")

    at_work.expect_dialogs(walk)
    at_work.open(script)
    assert len(places) > 12 and places == sorted(places)
    assert not twice(mnemonics(texts))


def test_about_gives_version_licence_and_credits(user):
    texts = []
    user.expect_dialogs(lambda about: texts.extend(w.text() for w in about.findChildren(QLabel)))
    user.window.commands[Command.ABOUT].trigger()
    for fact in (version("dubeditor"), "General Public License", "Saboo and Baumann", "Tatoeba"):
        assert fact in "\n".join(texts)
