from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from dubeditor.ui.table.model import Column

MEDIA = Path(__file__).parents[2] / "dubeditor" / "resources" / "demo" / "scene.mp4"


def shown(user, column=Column.SOURCE):
    model = user.editor.table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def current(user):
    assert user.editor.table.currentIndex().row() == user.editor.session.row
    assert user.editor.line.source.toPlainText() == user.line.utterance.source
    return user.line.utterance.source


@pytest.fixture
def watching(user, make_project, worker):
    user.open(make_project(media=str(MEDIA)))
    user.qtbot.waitUntil(lambda: user.editor.playback.player is not None)
    return user


def times(user):
    return user.line.utterance.start_ms, user.line.utterance.end_ms


def test_start_and_end_are_set_at_the_playhead(watching):
    playback = watching.editor.playback
    watching.press("F12")
    assert "past the start" in watching.notices
    playback.scrub(1800)
    watching.press("F12")
    assert times(watching) == pytest.approx((1000, 1800), abs=45)
    assert playback.player.position_ms == times(watching)[1]
    playback.scrub(2600)
    watching.press("F11")
    assert times(watching) == pytest.approx((2600, 3400), abs=90)
    assert (current(watching), watching.editor.session.row) == ("Where is he?", 1)
    watching.press("Ctrl+Z")
    assert (current(watching), watching.editor.session.row) == ("Where is he?", 0)


def test_split_goes_where_the_source_was_clicked_and_the_halves_are_translated(worker, at_work):
    source = at_work.editor.line.source
    cursor = source.textCursor()
    cursor.setPosition(len("Where is"))
    point = source.cursorRect(cursor).center()
    QTest.mouseClick(source.viewport(), Qt.MouseButton.LeftButton, pos=point)
    at_work.press("Ctrl+Shift+V")
    assert shown(at_work)[:3] == ["Where is", "he?", "Gone."]
    assert [request.text for request in worker.requests] == ["Where is", "he?"]
    assert at_work.editor.line.dub.hasFocus()
    at_work.press("Alt+Down", "Ctrl+Z")
    assert current(at_work) == "Where is he?"
    at_work.press("Ctrl+Y")
    assert current(at_work) == "Where is"


def test_the_dubs_cursor_divides_it_and_merge_joins_it_again(worker, at_work):
    at_work.press("Ctrl+A")
    at_work.type("Wo ist er nur?")
    at_work.press("Home", "Right", "Right", "Ctrl+Shift+V")
    assert shown(at_work, Column.DUB)[:2] == ["Wo", "ist er nur?"]
    at_work.press("Ctrl+Shift+M")
    assert (current(at_work), at_work.line.text) == ("Where is he?", "Wo ist er nur?")
    at_work.press("Ctrl+Shift+M")
    assert at_work.notices.startswith("One line is ANNA's and the other BEN's.")


def test_delete_and_its_undoing_show_the_place(at_work):
    at_work.press("Alt+Down", "Ctrl+Shift+Del")
    assert current(at_work) == "Call him now."
    at_work.press("Alt+Down", "Ctrl+Z")
    assert current(at_work) == "Gone."
    at_work.press("Alt+Up", "Ctrl+Y")
    assert current(at_work) == "Call him now."
    at_work.press(*["Ctrl+Shift+Del"] * 4)
    assert shown(at_work) == ["Where is he?"]


def answer(user, *steps):
    def fill_in(_dialog):
        for text, *keys in steps:
            user.type(text)
            user.press(*keys)

    user.expect_dialogs(fill_in)


def test_a_line_is_inserted_at_the_playhead(watching):
    watching.editor.playback.scrub(2680)
    answer(watching, ("", "Return"), ("Look out!", "Tab"), ("b", "Return"))
    watching.press("Ctrl+Shift+I")
    assert (current(watching), watching.editor.session.row) == ("Look out!", 2)
    assert watching.line.utterance.character == "BEN"
    assert times(watching)[0] == pytest.approx(2680, abs=45)


@pytest.mark.parametrize(
    ("steps", "cast"),
    [
        ([("b", "Return")], ["BEN", "BEN", "ANNA"]),
        ([("ben", "Return")], ["BEN", "BEN", "ANNA"]),
        ([("", "Down", "Return")], ["BEN", "BEN", "ANNA"]),
        ([("Ann", "Delete", "Return")], ["Ann", "BEN", "ANNA"]),
        ([("Anna", "Tab", "Space", "Return")], ["Anna", "BEN", "Anna"]),
        ([("Eve", "Esc")], ["ANNA", "BEN", "ANNA"]),
    ],
)
def test_a_character_is_completed_from_the_cast_or_renamed_everywhere(at_work, steps, cast):
    answer(at_work, *steps)
    at_work.press("Ctrl+F2")
    assert shown(at_work, Column.CHARACTER)[:3] == cast
    assert cast[0] in at_work.editor.line.heading.text()
