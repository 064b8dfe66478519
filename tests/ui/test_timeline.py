"""The timeline and the rythmo band, worked with the mouse and keys."""

import wave
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dubeditor.media.findings import Findings, Picture
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance, Word
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.timeline.lanes import place_of
from dubeditor.ui.timeline.playhead import Flywheel
from dubeditor.ui.timeline.sheet import HEAD_HEIGHT
from dubeditor.ui.timeline.spotting import Spot, stack
from dubeditor.ui.video.band.camera import BAR, ROLLING_MS
from dubeditor.ui.video.band.lettering import closures, is_met, passages_of
from dubeditor.workflow.adaptation import Adaptation

LEFT = Qt.MouseButton.LeftButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Hand:
    """Points at times in the lanes of lines."""

    def __init__(self, user):
        user.press("Alt+5")
        user.qtbot.wait(20)  # for the docks to be laid out
        self.user = user
        self.view = user.editor.docks[Command.TIMELINE].view
        self.surface = self.view.viewport()

    def at(self, ms, row=None):
        sheet, y = self.view.sheet, 10
        if row is not None:
            y += sheet.origin + place_of(sheet.lanes, self.view.spotting.spots[row])
        return QPoint(round(sheet.scale.x_of(ms)), y)

    def click(self, point):
        QTest.mouseClick(self.surface, LEFT, pos=point)

    def drag(self, start, end, modifier=PLAIN, midway=lambda: None):
        window = self.user.window
        start, end = (self.surface.mapTo(window, point) for point in (start, end))
        QTest.mousePress(window.windowHandle(), LEFT, modifier, start)
        move(self.surface, self.surface.mapFrom(window, end), modifier)
        self.surface.repaint()
        midway()
        QTest.mouseRelease(window.windowHandle(), LEFT, modifier, end)

    def wheel(self, point, notches, modifier=PLAIN):
        place, phase = QPointF(point), Qt.ScrollPhase.NoScrollPhase
        turn, buttons = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(place, place, QPoint(), turn, buttons, modifier, phase, False)
        QApplication.sendEvent(self.surface, event)
        self.surface.repaint()


def move(widget, point, modifier=PLAIN):
    place, kind = QPointF(point), QMouseEvent.Type.MouseMove
    QApplication.sendEvent(
        widget, QMouseEvent(kind, place, place, Qt.MouseButton.NoButton, LEFT, modifier)
    )


def times(user):
    return user.line.utterance.start_ms, user.line.utterance.end_ms


def line(number, character, start, end, source="Say it.", dub="Sag es.", words=()):
    span = Span(number, start, end, 2)
    return Utterance(number, source, 2, (span,), character, words, dub=Dub(dub, 2, True))


@pytest.fixture
def open_lines(user, worker, tmp_path):
    def open_them(*lines, language="de"):
        cues = [Cue(each.start_ms, each.end_ms, each.source) for each in lines]
        script = Script(Settings(EngineSettings("en", language)), cues, lines)
        Adaptation.create(tmp_path / "lines.dub", script).close()
        user.open(tmp_path / "lines.dub")

    return open_them


@pytest.fixture
def hand(worker, at_work):
    return Hand(at_work)


@pytest.fixture
def listening(user, worker, make_project, tmp_path, monkeypatch):
    monkeypatch.setattr("dubeditor.ui.analysis.MediaAnalysis.start", lambda self: None)
    with wave.open(str(tmp_path / "quiet.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000 * 30))
    user.open(make_project(), tmp_path / "quiet.wav")
    user.qtbot.waitUntil(lambda: user.editor.playback.player is not None)
    return user


def test_a_click_chooses_a_line_and_leaves_the_keys_in_the_dub(hand):
    hand.click(hand.at(2300, row=1))
    assert hand.user.line.utterance.source == "Gone."
    assert hand.user.editor.line.dub.hasFocus()
    assert hand.user.editor.session.adaptation.history.undo_label is None


def test_a_drag_is_one_step_made_on_release(hand):
    user = hand.user

    def nothing_yet():
        assert times(user) == (1000, 1600)

    hand.drag(hand.at(1600, row=0), hand.at(1800, row=0), midway=nothing_yet)
    assert times(user) == (1000, 1800)
    hand.drag(hand.at(1400, row=0), hand.at(900, row=0))
    assert times(user) == (500, 1300)
    user.press("Ctrl+Z")
    assert times(user) == (1000, 1800)
    assert hand.view.spotting.spots[0][:2] == (1000, 1800)
    user.press("Ctrl+Z")
    assert times(user) == (1000, 1600)


def test_edges_snap_unless_shift_is_held(hand):
    user, analysis = hand.user, hand.user.editor.analysis
    analysis.findings = Findings(b"", ((5120, 5600),), Picture((2403,), ()))
    analysis.found.emit()
    for aim, modifier, lands in [
        (1950, PLAIN, 2000),  # the next line
        (2450, PLAIN, 2403),  # the shot change
        (5650, PLAIN, 5600),  # the end of speech
        (1950, SHIFT, 1950),
    ]:
        hand.drag(hand.at(1600, row=0), hand.at(aim, row=0), modifier)
        assert times(user) == (1000, lands)
        user.press("Ctrl+Z")


def test_away_from_magnets_an_edge_lands_on_a_frame(user, worker, make_project):
    user.open(make_project(frame_rate="24000/1001"))
    hand = Hand(user)
    hand.drag(hand.at(1600, row=0), hand.at(1780, row=0))
    assert times(user) == (1000, round(43 * 1001 / 24))


def test_a_line_cannot_be_turned_inside_out_or_pushed_before_zero(hand):
    hand.drag(hand.at(1300, row=0), hand.at(-900, row=0))
    assert times(hand.user) == (0, 600)
    hand.drag(hand.at(0, row=0), hand.at(1500, row=0))
    assert times(hand.user) == (500, 600)


def test_escape_cancels_a_drag(hand):
    user = hand.user
    hand.drag(
        hand.at(1600, row=0), hand.at(1800, row=0), midway=lambda: user.press("PgDown", "Esc")
    )
    assert times(user) == (1000, 1600)
    assert user.editor.line.dub.hasFocus()


def test_another_lane_changes_the_character_and_not_the_times(hand):
    hand.drag(hand.at(3300, row=2), hand.at(3500, row=1))
    assert (hand.user.line.utterance.character, times(hand.user)) == ("BEN", (3000, 3600))
    hand.user.press("Ctrl+Z")
    assert hand.user.line.utterance.character == "ANNA"


def test_a_read_only_project_is_not_dragged(hand):
    hand.user.editor.session.adaptation.project.read_only = True
    hand.drag(hand.at(3300, row=2), hand.at(3500, row=2))
    assert (times(hand.user), hand.user.notices) == ((3000, 3600), "")


def test_zoom_runs_from_frames_to_the_whole_episode(user, open_lines):
    open_lines(*(line(n, f"PART {n % 30}", 9000 * n, 9000 * n + 2000) for n in range(300)))
    hand = Hand(user)
    point = hand.at(5000)
    hand.wheel(point, 30)
    assert hand.view.ms_per_pixel == 1
    assert hand.view.scale.ms_at(point.x()) == pytest.approx(5000, abs=1)
    user.press(*["Alt+-"] * 14)
    hand.surface.repaint()
    assert hand.view.scale.shows(0) and hand.view.scale.shows(9000 * 299 + 2000)
    user.press(*["Alt+="] * 8)
    for row in (209, 0, 29):
        user.editor.session.go_to(row)
        place = hand.at(9000 * row + 1000, row)
        assert HEAD_HEIGHT < place.y() < hand.surface.height()
        assert hand.view.sheet.grip_at(QPointF(place))[0].row == row


def test_overlaps_stay_apart_in_a_lane_and_on_the_band(user, open_lines):
    open_lines(line(0, "ANNA", 0, 1500), line(1, "ANNA", 500, 1200), line(2, "BEN", 1500, 1900))
    hand = Hand(user)
    for row in (1, 0):
        hand.click(hand.at(800, row))
        assert user.editor.session.row == row
    band = user.editor.band
    areas = {spot.row: area for spot, area in band.lines_in_view()}
    assert areas[0].bottom() <= areas[1].top()
    assert areas[2].height() == band.height()


def test_in_a_crowd_the_current_line_has_a_track(user, open_lines):
    open_lines(*(line(n, f"PART {n}", 100 * n, 2000) for n in range(9)))
    user.editor.session.go_to(8)
    user.editor.band.repaint()
    assert [spot.row for spot, _ in user.editor.band.lines_in_view()] == [0, 1, 2, 8]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 50), st.integers(1, 20)), min_size=1, max_size=20))
def test_stacking_uses_no_more_tracks_than_speak_at_once(stretches):
    spots = [Spot(start, start + size, row, "") for row, (start, size) in enumerate(stretches)]
    tracks = stack(spots)
    speaking = [{s.row for s in spots if s.start_ms <= ms < s.end_ms} for ms in range(70)]
    assert len(tracks) == max(map(len, speaking))
    for ms, rows in enumerate(speaking):
        assert {t.rows[index] for t in tracks for index in t.within(ms, ms + 1)} == rows


def test_the_playhead_is_set_snapped_to_and_followed(listening):
    user, hand = listening, Hand(listening)
    player = user.editor.playback.player
    hand.drag(hand.at(500), hand.at(5000))
    assert player.position_ms == 5000
    hand.drag(hand.at(4600, row=3), hand.at(4950, row=3))
    assert times(user) == (4000, 5000)
    user.editor.playback.scrub(25_000)
    assert hand.view.scale.shows(25_000)


def test_the_menu_works_where_it_was_opened(listening):
    user, hand = listening, Hand(listening)
    point, reason = hand.at(3320, row=2), QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(hand.surface, QContextMenuEvent(reason, point, point))
    menu = QApplication.activePopupWidget()
    assert user.window.commands[Command.SPLIT] in menu.actions()
    menu.close()
    assert (user.editor.session.row, user.editor.playback.player.position_ms) == (2, 3320)


def test_the_waveform_and_the_progress_show(hand):
    analysis, place = hand.user.editor.analysis, hand.at(6500) + QPoint(0, 20)
    assert hand.view.state == "No video or audio"
    assert hand.surface.grab().toImage().pixelColor(place) == QColor(colours().window)
    analysis.activity, analysis.progress = "Listening", 0.4
    analysis.findings = Findings(bytes(600) + bytes([255] * 100))
    analysis.found.emit()
    assert hand.view.state == "Listening · 40%"
    assert hand.surface.grab().toImage().pixelColor(place) == QColor(colours().faint)


def test_the_flywheel_turns_a_jerky_clock_into_steady_motion():
    wheel, shown = Flywheel(0, 0, 1), []
    for now in range(1, 3000):
        if now % 50 == 0:
            wheel.tick(now // 40 * 40, now, 1)  # the start of the frame on show
        if now % 16 == 0:
            shown.append(wheel.read(now))
    assert all(13 <= later - earlier <= 19 for earlier, later in pairwise(shown))
    assert shown[-1] == pytest.approx(2992, abs=25)
    wheel.tick(500, 3000, 1)
    assert wheel.read(3000) == 500


def test_the_band_rolls_under_a_fixed_bar_and_is_dragged(listening):
    user, band = listening, listening.editor.band
    player = user.editor.playback.player
    QTest.mousePress(band, LEFT, pos=QPoint(300, 30))
    move(band, QPoint(300 - round(880 / ROLLING_MS), 30))
    QTest.mouseRelease(band, LEFT)
    assert player.position_ms == 1880
    user.press("Ctrl+Space")
    user.qtbot.waitUntil(lambda: band.now_ms > 2200 and band.now_ms != player.position_ms)
    assert band.scale.x_of(band.now_ms) == pytest.approx(BAR * band.width())


def test_the_band_is_remembered(user, worker, make_project):
    user.open(project := make_project())
    assert user.editor.band.isVisible()
    user.press("Alt+4", "Ctrl+W")
    user.open(project)
    assert not user.editor.band.isVisible()
    user.press("Alt+4")
    assert user.editor.band.isVisible()


def test_at_rest_the_band_shows_the_line_or_the_part_being_typed(user, open_lines):
    open_lines(line(0, "", 1000, 4500), line(1, "", 60_000, 80_000, dub="Sag es " * 20))
    band = user.editor.band
    assert band.scale.shows(1000) and band.scale.shows(4500)
    user.press("PgDown")
    assert band.scale.shows(60_000) and not band.scale.shows(79_000)
    user.type("mal")
    before = band.grab().toImage()
    assert band.scale.shows(80_000)
    user.type(" bitte")
    assert band.grab().toImage() != before


def test_words_lie_on_their_phrases_and_closures_meet(user, open_lines):
    words = (Word("mama", 1000, 1500), Word("look", 2000, 2300), Word("there", 2300, 2600))
    open_lines(line(0, "ANNA", 1000, 2600, "Mama, look there!", "Mama, / (lacht) ein Baum!", words))
    first, second = passages_of(user.line, user.editor.session.adaptation.settings.engine)
    source = [(run.text, run.start_ms) for run in first.source + second.source]
    assert source == [("Mama,", 1000), ("look", 2000), ("there!", 2300)]
    assert [(run.text, run.spoken) for run in second.dub] == [
        ("(lacht)", False),
        ("ein", True),
        ("Baum!", True),
    ]
    assert (second.dub[0].start_ms, second.dub[-1].end_ms) == (2000, 2600)
    assert [is_met(ms, closures(first.source)) for ms in closures(first.dub)] == [True, True]
    assert [is_met(ms, closures(second.source)) for ms in closures(second.dub)] == [False, False]


def test_the_band_runs_the_other_way_for_arabic(user, open_lines):
    open_lines(line(0, "ANNA", 1000, 2600, dub="مرحبا بكم 😀"), language="ar")
    band = user.editor.band
    band.repaint()
    assert 0 < band.scale.x_of(2600) < band.scale.x_of(1000) < band.width()
