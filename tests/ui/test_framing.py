from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from dubeditor.media.findings import Findings, Picture, Sighting
from dubeditor.script.settings import FramingAlphas
from dubeditor.script.utterance import Framing
from dubeditor.ui.commands.table import Command
from dubeditor.ui.framing.chip import FramingChip
from dubeditor.ui.kit.wording import on_screen

ON, OFF, CLOSE_UP = Framing.ON, Framing.OFF, Framing.CLOSE_UP


def see(user, cuts, faces):
    """`faces` are heights by time. Line n is spoken from n s to n.6 s."""
    sightings = tuple(Sighting(*look) for look in faces.items())
    user.editor.analysis.findings = Findings(picture=Picture(cuts, sightings))
    user.editor.analysis.found.emit()


@pytest.fixture
def seen(at_work):
    see(at_work, (1900, 2900, 3900), {1200: 0.6, 2200: 0, 3200: 0.2, 4200: 0})
    return at_work


def lines(user):
    return user.editor.session.adaptation.lines.values()


def marks(user):
    return [line.utterance.framing for line in lines(user)]


def proposals(user):
    return [user.editor.framing.proposal_for(line) for line in lines(user)]


def review(user, *keys):
    user.expect_dialogs(lambda _dialog: user.press(*keys))
    user.window.commands[Command.REVIEW_MARKS].trigger()


def test_a_mark_brings_its_alpha_and_its_key_clears_it(at_work):
    shown = []
    for key in ("Alt+3", "Alt+2", "Alt+1", "Alt+1", "Ctrl+Z"):
        at_work.press(key)
        shown.append((on_screen(at_work.line), at_work.line.alpha))
    assert shown == [("Close-up", 0.6), ("OFF", 0.1), ("ON", 0.3), ("", 0.3), ("ON", 0.3)]
    assert at_work.window.commands[Command.MARK_ON].isChecked()
    at_work.press("Alt+Down")
    assert not at_work.window.commands[Command.MARK_ON].isChecked()


def test_a_close_up_picks_the_closer_fit_unless_the_line_has_its_own_alpha(at_work):
    at_work.press("Alt+2")
    assert at_work.line.text == "Wo ist er denn geblieben?"
    at_work.press("Alt+3")
    assert at_work.line.text == "Wo ist er?"
    at_work.press("Ctrl+Down")
    own = at_work.line.alpha
    at_work.press("Alt+2")
    assert 0.5 <= at_work.line.alpha == own < 0.6


def test_on_off_from_a_list_lasts_until_it_is_changed(seen):
    seen.editor.session.adaptation.edit("", replace(seen.line.utterance, on_screen="ON_OFF"))
    shown = []
    for key in ("Alt+0", "Alt+3", "Alt+3", "Alt+1"):
        seen.press(key)
        shown.append(on_screen(seen.line))
    assert shown == ["ON/OFF", "Close-up, ON/OFF", "ON/OFF", "ON"]


def test_proposals_change_nothing_until_accepted(seen):
    assert proposals(seen) == [CLOSE_UP, OFF, ON, OFF]
    assert marks(seen) == [None] * 4 and {line.alpha for line in lines(seen)} == {0.3}
    seen.press("Alt+0")
    assert (marks(seen)[0], proposals(seen)[0]) == (CLOSE_UP, None)


@pytest.mark.parametrize(
    ("cuts", "faces", "expected"),
    [
        ((), {700: 0.2, 1700: 0}, ON),  # seen just before, in the same shot
        ((900,), {700: 0.2, 1700: 0}, OFF),
        ((1040,), {700: 0.6, 1240: 0.2}, ON),  # one frame of the line is in the close-up
        ((1300,), {700: 0, 1500: 0.6}, CLOSE_UP),
        ((), {100: 0.2, 1100: 0.6, 2100: 0.2}, ON),
        ((900, 1700), {700: 0, 1900: 0}, None),  # nobody looked
    ],
)
def test_a_line_is_judged_by_the_looks_in_its_shots(at_work, cuts, faces, expected):
    see(at_work, cuts, faces)
    assert proposals(at_work)[0] is expected


def test_a_review_leaves_out_undetected_faces_and_is_one_undo_step(seen):
    review(seen, "Return")
    assert marks(seen) == [CLOSE_UP, None, ON, None]
    seen.press("Ctrl+Z")
    assert marks(seen) == [None] * 4


def test_a_review_takes_what_is_ticked_and_follows_the_selection(seen):
    review(seen, "Space", "Down", "Space", "Return")
    assert (marks(seen), seen.editor.session.row) == ([None, OFF, ON, None], 1)
    review(seen, "Ctrl+A", "Space", "Esc")
    assert marks(seen) == [None, OFF, ON, None]


def test_a_review_has_room_for_each_proposal(seen):
    spare = []

    def measure(dialog):
        table = dialog.table
        text = table.model().index(0, 0).data()
        spare.append(table.columnWidth(0) - table.fontMetrics().horizontalAdvance(text))

    seen.expect_dialogs(measure)
    seen.window.commands[Command.REVIEW_MARKS].trigger()
    assert spare[0] >= 36  # for the tick box and the margins


def test_without_a_picture_it_says_why_nothing_is_proposed(at_work):
    at_work.press("Alt+0")
    assert "no picture" in at_work.notices and marks(at_work) == [None] * 4


def test_the_chip_words_a_proposal_and_offers_the_marks(seen, qtbot):
    chip = FramingChip(seen.editor.session, seen.editor.framing, seen.window.commands)
    qtbot.addWidget(chip)
    assert chip.text() == "Close-up?"
    seen.press("Alt+Down")
    assert chip.text() == "No face found"
    chip.show()

    def choose_first():
        QTest.keyClick(chip.menu(), Qt.Key.Key_Down)
        QTest.keyClick(chip.menu(), Qt.Key.Key_Return)

    chip.menu().aboutToShow.connect(lambda: QTimer.singleShot(0, choose_first))
    QTest.mouseClick(chip, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: chip.text() == "ON")
    assert marks(seen) == [None, ON, None, None]


def test_the_settings_hold_each_kinds_alpha(user, make_project):
    user.open(make_project(framing_alphas=FramingAlphas(0.123, None, 0.6)))

    def choose(dialog):
        dialog.framing_alphas.on.setCurrentText("0.00")
        dialog.framing_alphas.close_up.setCurrentText("Episode")
        user.press("Return")

    user.expect_dialogs(choose)
    user.press("Ctrl+,", "Alt+1")
    assert user.editor.session.adaptation.settings.framing_alphas == FramingAlphas(0.123, 0, None)
    assert user.line.alpha == 0
