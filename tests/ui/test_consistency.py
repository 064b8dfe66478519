import shutil
import weakref

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dubeditor.fit.line import Status
from dubeditor.formats.tmx import read_pairs, write_tmx
from dubeditor.script.glossary.terms import Term
from dubeditor.ui.commands.table import Command

pytestmark = pytest.mark.usefixtures("worker")


def glossary(user):
    return user.editor.session.adaptation.settings.glossary


def matches(user):
    """The captions of the memory's rows, once it has answered."""
    user.qtbot.waitUntil(lambda: user.editor.consistency.memory.awaited_matches() is not None)
    user.qtbot.wait(20)
    model = user.editor.candidates.list.model()
    captions = (" ".join(model.index(row).data().split()) for row in range(model.rowCount()))
    return [caption for caption in captions if "Memory" in caption]


def run(user, command, *answers):
    user.expect_dialogs(*answers)
    next(a for a in user.window.actions() if a.text() == command.value.text).trigger()


def filling(user, *texts):
    def answer(_dialog):
        QApplication.processEvents()
        for text in texts:
            user.press("Ctrl+A")
            user.type(text)
            if text is not texts[-1]:
                user.press("Tab")
        user.press("Return")

    return answer


def test_a_term_from_the_selection(at_work, worker):
    user, panel = at_work, at_work.editor.line
    panel.source.find("Where")
    panel.dub.moveCursor(panel.dub.textCursor().MoveOperation.Start)
    panel.dub.find("Wo")
    user.expect_dialogs(filling(user, ""))
    user.press("Ctrl+Shift+G")
    assert glossary(user) == (Term("Where", "Wo"),)
    user.qtbot.waitUntil(lambda: ("Wo",) in [request.required for request in worker.requests])
    (chip,) = user.editor.candidates.terms.actions()
    assert (chip.text(), "does not have it" in chip.toolTip()) == ("Where → Wo", False)
    user.press("Ctrl+A")
    user.type("Na?")
    assert "does not have it" in user.editor.candidates.terms.actions()[0].toolTip()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert glossary(user) == ()
    assert not user.editor.candidates.terms.isVisible()


def test_the_dock_imports_edits_removes_and_exports(at_work, tmp_path):
    user = at_work
    (tmp_path / "terms.csv").write_text("English;German\nship;Schiff\nsword;Schwert\n")
    user.press("Alt+7")
    panel = user.editor.docks[Command.GLOSSARY]
    user.expect_dialogs(user.save_as(tmp_path / "terms.csv"))
    panel.take_in.trigger()
    assert "Added 2 terms" in user.notices
    user.activate(user.window)
    panel.table.setFocus()
    panel.table.selectRow(1)
    user.expect_dialogs(filling(user, "Klinge", "sharp"))
    user.press("Return")
    user.press("1", "Up", "Del")
    assert glossary(user) == (Term("sword", "Klinge", "sharp"),)
    assert user.editor.session.line_at(0).status is Status.MACHINE
    user.expect_dialogs(filling(user, "?"), filling(user, "Axt"))
    user.press("Ins")
    assert [term.source for term in glossary(user)] == ["Axt", "sword"]
    user.press("Ctrl+Z", "Ctrl+Z")
    user.expect_dialogs(user.save_as(tmp_path / "out.csv"))
    panel.export.trigger()
    assert '"ship","Schiff"' in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


def test_approved_lines_reach_the_next_episode(user, make_project):
    first = make_project()
    second = shutil.copy(first, first.with_name("return.de.dub"))
    user.open(first)
    user.press("Ctrl+A")
    user.type("Wo steckt er?")
    user.press("Return", "Return", "Ctrl+Z", "Alt+Up")
    assert matches(user) == []

    user.open(second)
    assert matches(user) == ["Wo steckt er? Memory 100%"]
    assert user.line.status is Status.MACHINE
    user.press("Ctrl+M")
    assert (user.line.text, user.line.status) == ("Wo steckt er?", Status.EDITED)
    user.press("Ctrl+Z", "Ctrl+1")
    assert user.line.text == user.editor.session.offered[0].text
    user.press("Alt+Down", "Ctrl+M")
    assert "nothing like this line" in user.notices

    user.press("Alt+Up")
    run(user, Command.NAME_SHOW, filling(user, "Castle"))
    user.qtbot.waitUntil(lambda: user.editor.session.adaptation.settings.show == "Castle")
    assert matches(user) == []


def test_tmx_in_and_out(at_work, tmp_path):
    user, listing = at_work, at_work.editor.candidates.list
    pair = "Where is <i>she?", "Wo ist sie?"
    (tmp_path / "old.tmx").write_bytes(write_tmx([pair], "en-GB", "de"))
    run(user, Command.IMPORT_MEMORY, user.save_as(tmp_path / "old.tmx"))
    user.qtbot.waitUntil(lambda: matches(user) == ["Wo ist sie? Memory 79%"])
    row = listing.model().index(0)
    tip = row.data(Qt.ItemDataRole.ToolTipRole)
    assert "Imported from old.tmx" in tip and "<b>&lt;i&gt;she</b>" in tip
    QTest.mouseClick(
        listing.viewport(), Qt.MouseButton.LeftButton, pos=listing.visualRect(row).center()
    )
    user.press("Return")
    run(user, Command.EXPORT_MEMORY, user.save_as(tmp_path / "new.tmx"))
    user.qtbot.waitUntil(lambda: "Exported 2 translations" in user.notices)
    assert list(read_pairs(tmp_path / "new.tmx", "en", "de")) == [pair, ("Where is he?", pair[1])]

    user.press("Alt+Up")
    listing.forgotten.emit("old.tmx")
    assert matches(user) == []


def test_past_lookups_are_freed(at_work, qtbot):
    lookups = []
    for _ in range(3):
        lookups.append(weakref.ref(at_work.editor.consistency.memory._lookup))
        at_work.editor.session.settle()
        at_work.press("PgDown")
    qtbot.waitUntil(lambda: not any(lookup() for lookup in lookups))
