import csv
import subprocess

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from dubeditor.ui.commands.table import Command
from dubeditor.ui.table.model import Column
from dubeditor.workflow.exports.exporting import export

SCENE = ["Good morning.", "Where is the dog?", "In the garden."]


def srt(*texts):
    return "".join(
        f"{n}\n00:00:{2 * n:02},000 --> 00:00:{2 * n + 1:02},500\n{text}\n\n"
        for n, text in enumerate(texts, 1)
    )


@pytest.fixture
def write(tmp_path, worker):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


def choose(user, box, name):
    box.setFocus()
    user.press("Home")
    for _ in range(box.count()):
        if not box.currentText().startswith(name):
            user.press("Down")
    assert box.currentText().startswith(name)


def last_cell(dialog):
    sheet = dialog.preview.sheet
    item = sheet.item(sheet.rowCount() - 1, sheet.columnCount() - 1)
    return item and item.text()


def start(user, *paths):
    user.expect_dialogs(lambda _dialog: user.press("Return"))
    user.open(*paths)


def column(user, which):
    model = user.editor.table.model()
    return [model.index(row, which).data() for row in range(model.rowCount())]


def test_the_preview_follows_the_encoding(user, qtbot, write):
    def correct(dialog):
        assert last_cell(dialog) != "Привет, мир."
        choose(user, dialog.preview.fields.encoding, "Cyrillic (W")
        qtbot.waitUntil(lambda: last_cell(dialog) == "Привет, мир.")
        user.press("Return")

    user.expect_dialogs(correct)
    user.open(write("pilot.en.srt", srt("Привет, мир."), "cp1251"))
    assert user.line.utterance.source == "Привет, мир."


def test_a_file_that_cannot_be_read_says_why_and_makes_no_project(user, write, tmp_path):
    seen = []

    def read(dialog):
        user.press("Return")
        seen.extend([dialog.isVisible(), dialog.preview.remark.text()])

    user.expect_dialogs(read)
    user.open(write("pilot.en.srt", "No cues here."))
    assert seen[0]
    assert "no timed cues" in seen[1]
    assert not list(tmp_path.glob("*.dub"))


def test_unknown_columns_are_mapped_and_frames_counted(user, qtbot, write):
    rows = "Wer?,Wann?,Foo,Bar\nANNA,10:00:01:12,Good morning.,Yawns a lot\n"

    def map_columns(columns):
        for role, number in {"character": 1, "start": 2, "source": 3, "note": 4}.items():
            choose(user, columns.boxes[role], f"Column {number}")
        user.press("Return")

    def time(dialog):
        choose(user, dialog.preview.fields.rate, "25")
        dialog.preview.fields.start.setFocus()
        user.type("10:00:00:00")
        qtbot.waitUntil(dialog.ok.isEnabled)
        user.press("Return")

    user.expect_dialogs(map_columns, time)
    user.open(write("list.en.csv", rows))
    line = user.line.utterance
    assert (line.character, line.start_ms, line.source) == ("ANNA", 1480, "Good morning.")
    assert user.editor.line.note.text() == "Note: Yawns a lot"
    assert not user.editor.table.isColumnHidden(Column.NOTE)
    assert user.editor.table.isColumnHidden(Column.ON_SCREEN)


def test_a_video_offers_its_tracks(user, qtbot, write, tmp_path):
    first, second = write("a.srt", srt("First.")), write("b.srt", srt("Second."))
    video = tmp_path / "film.mkv"
    command = ["ffmpeg", "-v", "error", "-i", first, "-i", second, "-map", "0", "-map", "1"]
    subprocess.run([*command, "-metadata:s:1", "title=Other", video], check=True)

    def pick(dialog):
        choose(user, dialog.preview.fields.track, "Unknown language (O")
        qtbot.waitUntil(dialog.ok.isEnabled)
        user.press("Return")

    user.expect_dialogs(pick)
    user.open(video)
    assert user.line.utterance.source == "Second."


def test_a_translation_comes_with_the_script(user, write):
    german = write("pilot.de.srt", srt("Morgen.", "Wo ist der Hund?", "Im Garten."))
    start(user, write("pilot.en.srt", srt(*SCENE)), german)
    assert column(user, Column.DUB) == ["Morgen.", "Wo ist der Hund?", "Im Garten."]


def test_a_translation_dropped_later_leaves_typed_text_and_can_be_undone(user, write):
    start(user, write("pilot.en.srt", srt(*SCENE)))
    user.type("Moin.")
    start(user, write("pilot.de.srt", srt("Morgen.", "Wo ist der Hund?", "Im Garten.")))
    assert column(user, Column.DUB) == ["Moin.", "Wo ist der Hund?", "Im Garten."]
    user.press("Ctrl+Z")
    assert column(user, Column.DUB) == ["Moin.", "", ""]


@pytest.mark.parametrize("name", ["sent.xml", "sent.xlsx"])
def test_a_dubbing_script_gives_its_dubs_as_the_translation(user, write, tmp_path, name):
    start(user, write("pilot.en.srt", srt(*SCENE)))
    user.type("Moin.")
    export(user.editor.session.adaptation, tmp_path / name)
    user.press("Ctrl+Z")
    user.expect_dialogs(user.save_as(tmp_path / name), lambda _dialog: user.press("Return"))
    user.window.commands[Command.IMPORT_TRANSLATION].trigger()
    assert column(user, Column.DUB) == ["Moin.", "", ""]


def test_a_revision_flags_changed_lines_until_they_are_approved(user, write, worker):
    start(user, write("pilot.en.srt", srt(*SCENE)))
    for dub in ("Moin.", "Wo ist der Hund?"):
        user.type(dub)
        user.press("Return")
    revised = write("v2.srt", srt(SCENE[0], "Where is the <cat>?", SCENE[2], "Thank you."))
    user.expect_dialogs(user.save_as(revised), lambda _dialog: user.press("Return"))
    user.window.commands[Command.REVISE].trigger()
    assert "2 unchanged, 1 changed, 1 added" in user.notices
    assert column(user, Column.STATUS) == ["Approved", "Revised", "Waiting", "Waiting"]
    assert "Thank you." in [request.text for request in worker.requests]
    user.press("F9")
    assert user.editor.line.former.text() == "Was: Where is the dog?"
    assert user.line.text == "Wo ist der Hund?"
    user.press("Return", "F9")
    assert "No revised line" in user.notices

    user.press("Ctrl+Z", "PgDown", "PgDown", "Ctrl+Z")
    assert column(user, Column.SOURCE) == SCENE
    assert user.editor.line.heading.text() == "Line 3 of 3"
    user.press("Ctrl+Y")
    assert len(column(user, Column.SOURCE)) == 4


def test_one_character_is_exported(at_work, tmp_path):
    at_work.expect_dialogs(
        lambda _dialog: at_work.press("Return"), at_work.save_as(tmp_path / "anna.csv")
    )
    at_work.press("Ctrl+Shift+E")
    with (tmp_path / "anna.csv").open(encoding="utf-8-sig") as file:
        assert [row["Source"] for row in csv.DictReader(file)] == ["Where is he?", "Call him now."]


def test_a_moved_video_is_relinked(user, qtbot, make_project, tmp_path):
    moved = tmp_path / "renamed.mp4"
    moved.touch()
    user.open(make_project(media=str(tmp_path / "gone.mp4")))
    buttons = user.editor.video.findChildren(QToolButton)
    (offer,) = (button for button in buttons if "relink" in button.text() and button.isVisible())
    user.expect_dialogs(user.save_as(moved))
    qtbot.mouseClick(offer, Qt.MouseButton.LeftButton)
    assert user.editor.session.adaptation.settings.media == str(moved)


def test_the_preview_lies_within_the_dialog(user, write):
    spare = []
    user.expect_dialogs(
        lambda dialog: spare.append(dialog.width() - dialog.preview.geometry().right())
    )
    user.open(write("scene.en.srt", srt(*SCENE)))
    assert spare[0] >= 20
