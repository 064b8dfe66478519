"""The screen and its controls."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFrame, QMenu, QToolButton, QWidget

from dubeditor.script.pause_marks import without_marks
from dubeditor.script.timecode import timecode
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.widgets import STRETCH, Label, Slider, column, fill, frame, row, tool_button
from dubeditor.ui.session import Session
from dubeditor.ui.video.playback import SPEEDS, Playback
from dubeditor.ui.video.screen import Screen

_TRANSPORT = (
    Command.PREVIOUS_FRAME,
    Command.PLAY,
    Command.NEXT_FRAME,
    Command.PLAY_LINE,
    Command.HEAR,
    Command.LOOP_LINE,
)


class VideoPanel(QFrame):
    def __init__(
        self, session: Session, playback: Playback, band: QWidget, actions: Actions
    ) -> None:
        super().__init__()
        self._session, self._playback = session, playback
        self._original = actions[Command.SHOW_ORIGINAL]
        self.view = Screen()
        self._position = Slider("Position", 0)
        self._position.setSingleStep(1000)
        self._position.dragged.connect(playback.scrub)
        self._clock = Label(role="muted")
        self._clock.setFixedWidth(self.fontMetrics().horizontalAdvance("0:00:00.0000"))
        self._speed = self._speed_button()
        buttons = [tool_button(actions[command]) for command in _TRANSPORT]
        original = tool_button(self._original)
        controls = row(*buttons, STRETCH, self._clock, self._speed, original, spacing=2)
        self._transport = frame("", column(self._position, controls, spacing=0), (0, 0, 0, 0))
        self._choose = tool_button(actions[Command.CHOOSE_MEDIA], labelled=True)
        layout = column(self.view, band, self._transport, self._choose, spacing=4, grow=self.view)
        layout.setAlignment(self._choose, Qt.AlignmentFlag.AlignHCenter)
        fill(self, "card", layout, (6, 6, 6, 4))

        actions.bind({Command.SHOW_ORIGINAL: self._show_caption})
        playback.changed.connect(self._show_media)
        playback.moved.connect(self._show_position)
        playback.pictured.connect(self._show_picture)
        session.line_changed.connect(self._show_caption)
        self._show_media()

    def _speed_button(self) -> QToolButton:
        button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setToolTip("Speed")
        menu = QMenu(button)
        for speed in SPEEDS:
            menu.addAction(f"{speed:g}×", partial(self._playback.set_speed, speed))
        button.setMenu(menu)
        return button

    def _show_media(self) -> None:
        player, media = self._playback.player, self._playback.media
        missing = media is None or bool(self._playback.problem)
        self._transport.setVisible(not missing)
        self._choose.setVisible(missing)
        moved = media is not None and not media.is_file()
        offer = "Find it and relink…" if moved else Command.CHOOSE_MEDIA.value.short
        self._choose.defaultAction().setIconText(offer)
        self._speed.setText(f"{self._playback.speed:g}×")
        if media is None:
            self.view.show_placeholder("filmstrip-off", "No video. Drop one here to add it.")
        elif missing:
            text = f"{media.name} cannot be played.\n{self._playback.problem}"
            self.view.show_placeholder("alert-circle-outline", text)
        elif player is None:
            self.view.show_placeholder("", "")
        elif not player.has_picture:
            self.view.show_placeholder("waveform", f"Sound only\n{media.name}")
        self._show_position()

    def _show_picture(self, picture: QImage) -> None:
        if self._playback.player:
            self.view.show_picture(picture)

    def _show_position(self) -> None:
        if player := self._playback.player:
            self._position.setMaximum(player.duration_ms)
            self._position.show_value(player.position_ms)
            self._clock.setText(timecode(player.position_ms, decimals=3))
        self._show_caption()

    def _show_caption(self) -> None:
        caption = ""
        if (spoken := self._playback.row_at_playhead()) is not None:
            line = self._session.line_at(spoken)
            original = self._original.isChecked()
            caption = line.utterance.source if original else without_marks(line.text)
        self.view.show_caption(caption)
