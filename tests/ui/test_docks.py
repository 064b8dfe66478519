from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from dubeditor.ui.commands.table import Command
from dubeditor.ui.table.model import Column


def test_digits_in_the_checks_pick_nothing(at_work, qtbot):
    user = at_work
    user.type("!")
    user.press("Alt+6")
    problems = user.editor.docks[Command.CHECKS].list
    qtbot.waitUntil(problems.isVisible)
    problems.setFocus()
    user.press("2", "0")
    assert user.editor.session.line_at(0).text == "Wo ist er denn geblieben?!"


def test_the_glossary_takes_the_keyboard_and_gives_it_back(at_work):
    user = at_work
    user.press("Alt+7")
    user.type("gone")
    user.expect_dialogs(lambda _: (user.type("fort"), user.press("Return")))
    user.press("Return")
    (term,) = user.editor.session.adaptation.settings.glossary
    assert (term.source, term.target) == ("gone", "fort")
    user.press("Alt+7")
    assert user.editor.line.dub.hasFocus()


def test_a_laptop_has_room_for_rows_and_candidates_beside_the_timeline(at_work):
    at_work.press("Alt+5", "Alt+6")
    QApplication.processEvents()
    table, candidates = at_work.editor.table, at_work.editor.candidates
    assert at_work.window.height() == 740
    assert table.viewport().height() >= 3 * table.rowHeight(0)
    assert candidates.list.height() > candidates.height() / 2


def test_the_timeline_opens_at_its_own_height_after_a_restored_layout(at_work):
    user, project = at_work, at_work.editor.session.path
    user.press("Ctrl+W")
    user.open(project)
    user.press("Alt+5")
    QApplication.processEvents()
    timeline = user.editor.docks[Command.TIMELINE]
    assert timeline.height() >= timeline.sizeHint().height() - 1


def test_a_question_leaves_its_line_in_sight(at_work):
    dub, tops = at_work.editor.line.dub, []
    at_work.expect_dialogs(lambda dialog: tops.append(dialog.y()))
    at_work.press("Ctrl+Shift+C")
    assert tops[0] > dub.mapToGlobal(QPoint(0, dub.height())).y()


def test_a_question_is_wide_enough_for_its_field(at_work):
    seen = []
    at_work.expect_dialogs(lambda form: seen.append((form.rect(), form.childrenRect())))
    at_work.press("Shift+F2")
    ((whole, content),) = seen
    assert whole.contains(content)


def test_figures_give_way_to_the_text_beside_a_dock_and_come_back(at_work):
    table = at_work.editor.table
    at_work.press("Alt+5", "Alt+6")
    QApplication.processEvents()
    assert at_work.window.width() == 1366
    assert at_work.editor.docks[Command.CHECKS].width() >= 280
    assert table.columnWidth(Column.DUB) >= 38 * table.fontMetrics().averageCharWidth() - 10
    at_work.window.resize(1200, 740)
    QApplication.processEvents()
    assert table.isColumnHidden(Column.SOURCE_SYLLABLES)
    at_work.window.resize(1366, 740)
    at_work.press("Alt+6")
    QApplication.processEvents()
    assert table.columnWidth(Column.SOURCE_SYLLABLES) and table.columnWidth(Column.ALPHA)


def test_the_current_row_stays_in_sight_when_the_timeline_opens(at_work, qtbot):
    table = at_work.editor.table
    at_work.press("PgDown", "PgDown", "PgDown", "Ctrl+H", "Alt+5")
    QApplication.processEvents()
    assert table.viewport().height() < 4 * table.rowHeight(0)
    qtbot.waitUntil(
        lambda: table.visualRect(table.currentIndex()).bottom() <= table.viewport().height()
    )


def test_notices_hide_neither_the_timeline_nor_the_dub(at_work):
    notices, editor = at_work.window.notices, at_work.editor
    for number in range(3):
        notices.inform(f"Notice {number}, which is long enough to run over two lines of its box.")
    at_work.press("Alt+5")
    QApplication.processEvents()
    for widget in (editor.docks[Command.TIMELINE], editor.line.dub, editor.candidates):
        place = widget.rect().translated(widget.mapTo(at_work.window, QPoint()))
        assert not notices.geometry().intersects(place)
