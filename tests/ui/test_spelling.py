import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dubeditor.script.glossary.terms import Term
from dubeditor.workflow.spelling.dictionaries import own_folder

PATIENCE_MS = 20_000


def add_dictionary():
    own_folder().mkdir(exist_ok=True)
    (own_folder() / "de_DE.aff").write_text("SET UTF-8\n")
    (own_folder() / "de_DE.dic").write_text("3\nwo\nist\nHaus\n")


def underlined(user):
    dub = user.editor.line.dub
    units = dub.text.encode("utf-16-le")
    return [
        units[2 * each.start : 2 * (each.start + each.length)].decode("utf-16-le")
        for each in dub.document().firstBlock().layout().formats()
    ]


def write(user, text):
    user.press("Ctrl+A")
    user.editor.line.dub.insertPlainText(text)


def menu_with(user, text):
    def entries():
        menu = QApplication.activePopupWidget()
        return [action.text() for action in menu.actions()] if menu else []

    user.qtbot.waitUntil(lambda: text in entries(), timeout=PATIENCE_MS)
    return QApplication.activePopupWidget()


@pytest.fixture
def writer(user, make_project):
    add_dictionary()
    user.open(make_project(glossary=(Term("ship", "Sternenkahn"),)))
    return user


def test_a_word_is_corrected_from_the_keyboard_and_undone(writer):
    write(writer, "🙂 Wo ist Hauss?")
    writer.press("Ctrl+;")
    menu = menu_with(writer, "Haus")
    assert underlined(writer) == ["Hauss"]
    QTest.keyClick(menu, "\r")
    assert (writer.line.text, underlined(writer)) == ("🙂 Wo ist Haus?", [])
    writer.press("Ctrl+Z")
    assert (writer.line.text, underlined(writer)) == ("🙂 Wo ist Hauss?", ["Hauss"])


def test_names_and_terms_are_right_and_a_word_can_be_accepted(writer):
    write(writer, "Where ist Bens Sternenkahn he Blorp")
    writer.qtbot.waitUntil(lambda: underlined(writer) == ["he", "Blorp"], timeout=PATIENCE_MS)
    dub = writer.editor.line.dub
    point = dub.cursorRect(dub.cursor_over(32, 32)).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, dub.mapToGlobal(point))
    QApplication.sendEvent(dub.viewport(), event)
    menu = menu_with(writer, "No Suggestions")
    (accept,) = (action for action in menu.actions() if "“Blorp”" in action.text())
    menu.setActiveAction(accept)
    QTest.keyClick(menu, "\r")
    assert writer.editor.session.adaptation.settings.spellings == ("Blorp",)
    assert underlined(writer) == ["he"]


def test_it_says_how_to_add_a_dictionary_and_then_finds_it(at_work, monkeypatch):
    monkeypatch.setattr("dubeditor.workflow.spelling.dictionaries._SYSTEM", ())
    write(at_work, "Wo ist Haus?")
    at_work.press("Ctrl+;")
    assert f"into {own_folder()} as de.dic and de.aff" in at_work.notices
    add_dictionary()
    at_work.press("Ctrl+;")
    at_work.qtbot.waitUntil(lambda: "No word" in at_work.notices, timeout=PATIENCE_MS)
