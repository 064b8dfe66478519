"""The band itself: what time it shows, and what the mouse does to it."""

from collections.abc import Iterator

from PySide6.QtCore import QLocale, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dubeditor.fit.line import Line
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session
from dubeditor.ui.timeline.playhead import Playhead
from dubeditor.ui.timeline.scale import Scale
from dubeditor.ui.timeline.spotting import Spot, Spotting, exchanges, stack
from dubeditor.ui.video.band.camera import ROLLING_MS, Glide, mirrored, resting, rolling
from dubeditor.ui.video.band.lettering import MEETS_MS, Passage, passages_of
from dubeditor.ui.video.band.strip import Strip
from dubeditor.ui.video.playback import Playback

HEIGHT, HEIGHT_WITH_OVERLAPS = 76, 98
MOST_TRACKS = 4
_SLACK_MS = 50  # the frame on show may begin a little before its line
_LEGEND = f"""<p>Say the dub as it crosses the red bar. Drag to move through the scene.</p>
<p>The source's marks stand on the middle line, and the dub's hang from it.</p>
<p>▮ The lips close (p, b, m): green when the other text closes them within {MEETS_MS} ms,
amber when it does not.<br>◆ A stressed syllable: the halves join when both have it at once.<br>
A red underline: too much to say in the time.</p>"""


def _first_change(old: str, new: str) -> float:
    """How far through the new text it is, from 0 to 1."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((index / len(new) for index, (was, now) in pairs if was != now), 1)


class RythmoBand(QWidget):
    """It rolls under a fixed bar. At rest on the current line it stands, showing all of that."""

    def __init__(
        self,
        session: Session,
        spotting: Spotting,
        playback: Playback,
        actions: Actions,
        preferences: Preferences,
    ) -> None:
        super().__init__()
        self._session, self._playback, self._preferences = session, playback, preferences
        self._switch, self._loop = actions[Command.BAND], actions[Command.LOOP_LINE]
        self._spotting = spotting
        self._playhead = Playhead(playback, self)
        self._resting = True
        self._focus_ms: float = self._current.start_ms  # where the line is being worked on
        self._line = session.line
        self._dragged_ms: float | None = None
        self._grabbed: tuple[float, float] | None = None  # the pointer's x, and the time then
        self._passages: dict[int, tuple[Line, list[Passage]]] = {}  # by row, of what was in view
        self._glide = Glide(self)
        self.setAccessibleName("Rythmo band")
        self.setToolTip(_LEGEND)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self._arrange()
        self._spotting.changed.connect(self._arrange)
        self._playhead.moved.connect(self._follow_playhead)
        session.line_changed.connect(self._follow_line)
        session.rows_changed.connect(self._repaint)
        actions.bind({Command.BAND: self._toggle})
        self._switch.setChecked(preferences.text("band", "on") == "on")
        if not self._switch.isChecked():
            self.hide()

    @property
    def now_ms(self) -> float:
        """The time at the bar."""
        times = (self._dragged_ms, self._playhead.ms, self._current.start_ms)
        return next(ms for ms in times if ms is not None)

    @property
    def scale(self) -> Scale:
        """Mirrored for a dub that is written from right to left."""
        return mirrored(self._forward_scale) if self._mirrored else self._forward_scale

    def lines_in_view(self) -> Iterator[tuple[Spot, QRectF]]:
        """Lines that overlap share the band's height. In a crowd, the current one has a track."""
        scale = self._forward_scale
        shown = [
            (track.rows[index], level)
            for level, track in enumerate(self._tracks)
            for index in track.within(scale.start_ms, scale.end_ms)
        ]
        if any(row == self._session.row and level >= MOST_TRACKS for row, level in shown):
            shown = [place for place in shown if place[1] < MOST_TRACKS - 1]
            shown.append((self._session.row, MOST_TRACKS - 1))
        for row, level in shown:
            if level < MOST_TRACKS:
                height = self.height() / min(self._depths.get(row, 1), MOST_TRACKS)
                yield self._spotting.spots[row], QRectF(0, level * height, self.width(), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, known = self.scale, self._passages
        self._passages = {}
        with QPainter(self) as painter:
            for spot, area in self.lines_in_view():
                line = self._session.line_at(spot.row)
                was, passages = known.get(spot.row, (None, []))
                if was is not line:
                    passages = passages_of(line, self._session.adaptation.settings.engine)
                self._passages[spot.row] = line, passages
                colour = self._spotting.colour_of(spot.character)
                strip = Strip(painter, scale, area, self.font().family())
                strip.paint(passages, spot.character, colour, spot.row == self._session.row)
            self._paint_bar(painter, scale)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grabbed = event.position().x(), self.now_ms

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed:
            x, ms = self._grabbed
            moved_ms = (x - event.position().x()) * (-ROLLING_MS if self._mirrored else ROLLING_MS)
            player = self._playback.player
            self._rest(False)
            end_ms = player.duration_ms if player else self._spotting.end_ms
            self._dragged_ms = max(0, min(ms + moved_ms, end_ms))
            self._playback.scrub(round(self._dragged_ms))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grabbed = None
        if self._playback.player:
            self._dragged_ms = None
            self.update()

    @property
    def _current(self) -> Spot:
        return self._spotting.spots[self._session.row]

    @property
    def _mirrored(self) -> bool:
        language = self._session.adaptation.settings.engine.target_language
        return QLocale(language).textDirection() == Qt.LayoutDirection.RightToLeft

    @property
    def _forward_scale(self) -> Scale:
        if self._resting:
            return self._glide.towards(resting(self._current, self._focus_ms, self.width()))
        return self._glide.towards(rolling(self.now_ms, self.width()))

    def _rest(self, rests: bool) -> None:
        if rests != self._resting:
            self._glide.leave(self._forward_scale)
            self._resting = rests

    def _follow_playhead(self) -> None:
        """A loop rolls on through the breath between two rounds."""
        spot, ms = self._current, self._playhead.ms
        if ms is not None and not self._grabbed:
            inside = spot.start_ms - _SLACK_MS <= ms <= spot.end_ms + _SLACK_MS
            self._rest(inside and not self._playhead.playing and not self._loop.isChecked())
            self._focus_ms = ms
        self.update()

    def _follow_line(self) -> None:
        was, line, (start_ms, end_ms, *_) = self._line, self._session.line, self._current
        self._line = line
        if line.utterance.id != was.utterance.id:
            self._focus_ms = start_ms
        elif line.text != was.text:
            self._focus_ms = start_ms + _first_change(was.text, line.text) * (end_ms - start_ms)
        busy = self._playhead.playing or self._loop.isChecked() or self._grabbed
        if line.utterance is not was.utterance and not busy:  # as opposed to a model's answer
            self._rest(True)
            self._dragged_ms = None
        self.update()

    def _arrange(self) -> None:
        spots = self._spotting.spots
        self._tracks = stack(spots)
        self._depths: dict[int, int] = {}  # by row: the tracks that its exchange takes, if several
        for exchange in exchanges(spots):
            if len(exchange) > 1:
                rows = (spot.row for spot in exchange)
                self._depths.update(dict.fromkeys(rows, len(stack(exchange))))
        self.setFixedHeight(HEIGHT_WITH_OVERLAPS if self._depths else HEIGHT)
        self.update()

    def _repaint(self) -> None:
        self.update()

    def _toggle(self) -> None:
        self.setVisible(shown := self._switch.isChecked())
        self._preferences.set("band", "on" if shown else "off")

    def _paint_bar(self, painter: QPainter, scale: Scale) -> None:
        """While it rolls, what has been said fades."""
        x, scheme = scale.x_of(self.now_ms), colours()
        if not self._resting:
            veil = QColor(scheme.card)
            veil.setAlphaF(0.45)
            edge = self.width() if self._mirrored else 0
            painter.fillRect(QRectF(x, 0, edge - x, self.height()).normalized(), veil)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(QRectF(x - 1, 0, 2, self.height()), QColor(scheme.bad))
