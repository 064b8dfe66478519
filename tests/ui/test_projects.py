import shutil
import subprocess
import sys
import weakref

import pysubs2
import pytest
from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QListWidget, QPushButton

from dubeditor.errors import FileError
from dubeditor.fit.line import Status
from dubeditor.project.store import Project
from dubeditor.ui.commands.table import Command

SUBTITLES = "1\n00:00:01,000 --> 00:00:02,000\nGood morning.\n"


@pytest.fixture
def subtitles(tmp_path, worker):
    path = tmp_path / "pilot.en.srt"
    path.write_text(SUBTITLES)
    return path


def open_in_german(user, *paths, then=()):
    def choose(_dialog):
        user.type("German")
        user.press("Return")

    user.expect_dialogs(choose, *then)
    user.open(*paths)


def test_from_video_and_captions_to_german_subtitles(user, qtbot, shared_data, tmp_path):
    video, captions = (
        shutil.copyfile(shared_data / "video" / name, tmp_path / name)
        for name in ("friday.mp4", "friday.en.vtt")
    )
    open_in_german(user, video, captions)
    editor = user.editor
    qtbot.waitUntil(lambda: not editor.translation.running, timeout=300_000)
    assert (editor.translation.failure, editor.translation.waiting) == ("", 0)
    qtbot.waitUntil(lambda: not editor.video.view.picture.isNull())

    user.press("F5", "Return", "Ctrl+2")
    picked = user.line.text
    assert picked == user.line.ranked()[1].text
    user.press("Return", "Ctrl+A")
    user.type("Sag mal, ist der Herr der Welt da?")
    user.press("Return", "Ctrl+0", "Return", "Return")
    assert editor.status_bar.approved.text() == "5 of 5 approved"
    user.expect_dialogs(lambda _dialog: user.press("Return"))
    user.press("Ctrl+E")

    exported = pysubs2.load(str(tmp_path / "friday.de.srt"))
    times = [(0, 999), (1000, 1499), (1500, 2999), (3000, 4299), (4300, 6000)]
    assert [(cue.start, cue.end) for cue in exported] == times
    texts = [" ".join(cue.plaintext.split()) for cue in exported]
    assert texts[1:3] == [picked, "Sag mal, ist der Herr der Welt da?"]
    assert "Hildy" in texts[0]
    assert "gestohlen" in texts[4]

    lines = dict(editor.session.adaptation.lines)
    user.press("Ctrl+W")
    user.open(tmp_path / "friday.de.dub")
    assert user.editor.session.adaptation.lines == lines
    assert not user.editor.translation.running


def test_the_window_does_not_import_torch():
    check = "import sys, dubeditor.ui.app; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_same_subtitles_reopen_their_project(user, subtitles):
    open_in_german(user, subtitles)
    user.type("Moin.")
    for keys in ([], ["Ctrl+W"]):
        user.press(*keys)
        open_in_german(user, subtitles)
        assert (user.editor.session.path.name, user.line.text) == ("pilot.de.dub", "Moin.")
    assert "differ" not in user.notices
    subtitles.write_text(SUBTITLES.replace("morning", "night"))
    open_in_german(user, subtitles)
    assert "Import a Revised Source" in user.notices


def test_other_subtitles_of_that_title_get_a_project_of_their_own(user, subtitles):
    open_in_german(user, subtitles)
    other = subtitles.with_name("pilot.srt")
    other.write_text(SUBTITLES.replace("morning", "night"))
    open_in_german(user, other)
    assert user.editor.session.path.name == "pilot.de.2.dub"


def test_a_folder_that_cannot_be_written_asks_for_another(user, subtitles, monkeypatch):
    elsewhere = subtitles.parent / "elsewhere"
    elsewhere.mkdir()
    create = Project.create

    def create_only_elsewhere(path, script):  # permissions would not stop a test run as root
        if path.parent != elsewhere:
            raise FileError(path, "the project or its folder is read-only")
        return create(path, script)

    monkeypatch.setattr(Project, "create", create_only_elsewhere)
    open_in_german(user, subtitles, then=[user.save_as(elsewhere / "mine")])
    assert user.editor.session.path == elsewhere / "mine.dub"


def test_a_bad_file_gives_a_message_and_leaves_the_project_open(at_work, tmp_path):
    (tmp_path / "other.dub").write_text("This is no database, whatever its name says.")
    at_work.open(tmp_path / "other.dub")
    assert "not a dubeditor project" in at_work.notices
    at_work.press("Ctrl+2")
    assert at_work.line.status is Status.PICKED


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # its successor is newer than we require
def test_dropping_a_project_opens_it(user, qtbot, make_project):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(make_project())])
    offered = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    drag = QPoint(9, 99), offered, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(*drag), QDropEvent(*drag)):
        QApplication.sendEvent(user.window, event)
    qtbot.waitUntil(lambda: user.editor is not None)
    assert user.line.utterance.source == "Where is he?"


def test_a_recent_project_reopens_where_it_was_left(at_work, qtbot):
    at_work.press("PgDown", "PgDown")
    at_work.window.close()
    at_work.start()
    buttons = at_work.window.findChildren(QPushButton)
    (recent,) = (button for button in buttons if button.accessibleName() == "scene.de.dub")
    qtbot.mouseClick(recent, Qt.MouseButton.LeftButton)
    assert at_work.line.utterance.source == "Call him now."


def test_the_demo_opens_also_from_the_demo(user, worker):
    for _ in range(2):
        user.open_demo()
        assert not user.notices
        assert worker.requests[0] == user.line.request


def test_export_lists_untranslated_lines_and_goes_to_one(at_work, tmp_path):
    listed = []

    def read(dialog):
        listing = dialog.findChild(QListWidget)
        listed.extend(listing.item(row).text() for row in range(listing.count()))
        at_work.press("Return")

    at_work.expect_dialogs(at_work.save_as(tmp_path / "out"), read)
    at_work.press("Ctrl+E")
    assert listed == ["00:04.0   Is x < y & <i>z?  (The model gave <nothing> usable.)"]
    assert at_work.editor.session.row == 3
    assert len(pysubs2.load(str(tmp_path / "out.srt"))) == 4


def test_renamed_subtitles_continue_their_project(user, subtitles):
    open_in_german(user, subtitles)
    user.type("Moin.")
    open_in_german(user, subtitles.rename(subtitles.with_name("pilot.srt")))
    assert (user.editor.session.path.name, user.line.text) == ("pilot.de.dub", "Moin.")


def test_a_video_with_several_subtitles_names_them(user, subtitles):
    shutil.copyfile(subtitles, subtitles.with_name("pilot.es.srt"))
    subtitles.with_name("pilot.mp4").touch()
    user.open(subtitles.with_name("pilot.mp4"))
    assert "pilot.en.srt, pilot.es.srt" in user.notices


def test_a_project_is_painted_when_opened_and_after_each_key(user, worker, qtbot, make_project):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                painted.add(watched)
            return False

    painted, watcher = set(), Watcher()
    user.window.open_files([make_project()])
    rows, activity = user.editor.table.viewport(), user.editor.status_bar.activity
    for part in (rows, activity):
        part.installEventFilter(watcher)
    qtbot.waitUntil(lambda: painted == {rows, activity})
    user.activate(user.window)
    painted.clear()
    user.press("PgDown")
    qtbot.waitUntil(lambda: rows in painted)


def test_open_panels_stay_open_for_the_next_project(user, worker, make_project, tmp_path):
    other = shutil.copy(project := make_project(), tmp_path / "other.dub")
    user.open(project)
    for panel in (Command.TIMELINE, Command.CHECKS):
        user.window.commands[panel].trigger()
    user.open(other)
    for panel in (Command.TIMELINE, Command.CHECKS):
        assert user.editor.docks[panel].isVisible()


def test_a_closed_project_is_freed_at_the_next_pause(user, worker, qtbot, make_project, tmp_path):
    other = shutil.copy(project := make_project(), tmp_path / "other.dub")
    user.open(project)
    first = weakref.ref(user.editor.session.adaptation)
    user.editor.session.settle()
    user.open(other)
    qtbot.waitUntil(lambda: first() is None)
