"""What the window shows while no project is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.dialogs.about import masthead
from dubeditor.ui.kit.widgets import (
    STRETCH,
    ElidedLabel,
    Glyph,
    Label,
    column,
    fill,
    frame,
    row,
    set_role,
)

WIDTH = 660

_WELCOME = (
    ("subtitles-outline", "Script", "subtitles or a dialogue list"),
    ("filmstrip", "Video or audio", "optional"),
    ("waveform", "Word alignment", "optional"),
)


def _centred(*parts: QWidget | QBoxLayout, spacing: int = 8) -> QBoxLayout:
    return row(STRETCH, *parts, STRETCH, spacing=spacing)


class StartPage(QWidget):
    chosen = Signal(list)  # of paths

    def __init__(self, actions: Actions, recent: list[Path]) -> None:
        super().__init__()
        self._target = self._drop_target(actions)
        content = column(masthead(), self._target, spacing=22)
        if recent:
            projects = map(self._project_button, recent)
            content.addLayout(column(Label("Recent projects", "caption"), *projects, spacing=2))
        sheet = frame("", content, (0, 0, 0, 0))
        sheet.setFixedWidth(WIDTH)
        self.setLayout(column(STRETCH, _centred(sheet), STRETCH))

    def show_dropping(self, dropping: bool) -> None:
        set_role(self._target, "dropping" if dropping else "drop")

    def _drop_target(self, actions: Actions) -> QFrame:
        kinds = [
            column(
                _centred(Glyph(icon, "accent", 30)),
                _centred(Label(name, "strong")),
                _centred(Label(detail, "muted")),
                spacing=2,
            )
            for icon, name, detail in _WELCOME
        ]
        choose, demo = QPushButton("Choose files…"), QPushButton("Try the demo")
        set_role(choose, "primary")
        choose.clicked.connect(actions[Command.OPEN].trigger)
        demo.clicked.connect(actions[Command.DEMO].trigger)
        self.setFocusProxy(choose)
        layout = column(
            _centred(Label("Drop an episode’s files here, or a .dub project", "title", 1.3)),
            _centred(*kinds, spacing=48),
            _centred(choose, demo),
            spacing=24,
        )
        return frame("drop", layout, (24, 30, 24, 28))

    def _project_button(self, path: Path) -> QPushButton:
        button = QPushButton()
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.setAccessibleName(path.name)
        button.setMinimumHeight(32)
        name, folder = ElidedLabel(path.name, "strong"), ElidedLabel(str(path.parent), "muted")
        name.setFixedWidth(WIDTH // 3)
        layout = row(Glyph("file-document-outline", "muted"), name, folder)
        fill(button, "row", layout, (8, 0, 8, 0))
        button.clicked.connect(partial(self._choose, path))
        return button

    def _choose(self, path: Path, _checked: bool = False) -> None:
        self.chosen.emit([path])
