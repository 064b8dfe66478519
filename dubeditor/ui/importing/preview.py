"""A script's first lines as they will be read, under the options that change that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from dubeditor.errors import DubError, FileError
from dubeditor.formats.options import ReadOptions, SeveralTracksError, UnknownColumnsError
from dubeditor.formats.subtitles.tracks import subtitle_tracks
from dubeditor.formats.tables import TABLE_SUFFIXES
from dubeditor.script.script import Script
from dubeditor.script.settings import Settings
from dubeditor.script.timecode import timecode
from dubeditor.script.utterance import Utterance
from dubeditor.ui.importing.columns import ColumnsDialog
from dubeditor.ui.importing.options import OptionFields
from dubeditor.ui.importing.sheet import Sheet
from dubeditor.ui.kit.widgets import Label, column, frame, set_role
from dubeditor.ui.kit.wording import counted
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.workflow.inputs.opening import SUFFIXES, Inputs, read_script

ROWS = 200
TYPING_MS = 250  # a long script is not read again for each key
MOST_CHARACTERS = 400
HOUR_MS = 3_600_000

_CELLS: dict[str, Callable[[Utterance], str]] = {
    "Time": lambda utterance: timecode(utterance.start_ms),
    "Character": lambda utterance: utterance.character,
    "Text": lambda utterance: utterance.source,
    "Translation": lambda utterance: utterance.dub.text if utterance.dub else "",
}


class Preview(QWidget):
    """`script` is None while the file cannot be read as the options stand."""

    changed = Signal()

    def __init__(
        self, path: Path, reading: Callable[[ReadOptions], tuple[Inputs, Settings]]
    ) -> None:
        super().__init__()
        self.script: Script | None = None
        self.notices: list[str] = []
        self._path, self._reading = path, reading
        self._shown: tuple[Inputs, Settings] | None = None
        self._unmapped: UnknownColumnsError | None = None
        suffix = path.suffix.lower()
        self.fields = OptionFields(is_text=suffix not in (*SUFFIXES["media"], ".xlsx"))
        if suffix in TABLE_SUFFIXES:
            self.fields.offer_timing()
        elif suffix in SUFFIXES["media"] and len(tracks := subtitle_tracks(path)) > 1:
            self.fields.offer_tracks(tracks, "By the language")
        self.sheet = Sheet("Preview")
        self.remark = Label(wrap=True)
        card = frame("card", column(self.sheet), (4, 2, 4, 4))
        self.setLayout(column(self.fields, card, self.remark, spacing=10, grow=card))
        self.setMinimumHeight(340)
        self._soon = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._soon.timeout.connect(self.refresh)
        self.fields.changed.connect(self.refresh_soon)
        self.fields.map_columns.clicked.connect(self.map_columns)

    def refresh_soon(self) -> None:
        self._soon.start()

    def refresh(self) -> None:
        self._soon.stop()
        wanted = self._reading(self.fields.options)
        if wanted == self._shown:
            return
        self._shown, self.script = wanted, None
        try:
            script, self.notices = meanwhile(partial(read_script, *wanted))
            if not script.utterances:
                raise FileError(self._path, "nothing in it is spoken")
        except DubError as error:
            self._show_problem(error)
        else:
            self._show_script(script)
        self.changed.emit()

    def map_columns(self) -> None:
        """Ask for them, if this is a table whose columns were not recognised."""
        if table := self._unmapped:
            dialog = ColumnsDialog(self, table.rows, self.fields.columns or table.guess)
            self.fields.columns = dialog.ask() or self.fields.columns
            self.refresh()

    def _show_script(self, script: Script) -> None:
        self.script = script
        first = list(script.utterances.values())[:ROWS]
        if first[0].start_ms >= HOUR_MS:  # which is more likely where the timeline starts
            self.fields.offer_timing()
        cells = {name: cell for name, cell in _CELLS.items() if any(map(cell, first))}
        self.sheet.show_rows(list(cells), [[cell(u) for cell in cells.values()] for u in first])
        self._say(". ".join([counted(len(script.utterances), "line"), *self.notices]), "muted")

    def _show_problem(self, error: DubError) -> None:
        self.sheet.show_rows([], [])
        self._say(str(error).replace(str(self._path), self._path.name), "bad")
        if isinstance(error, UnknownColumnsError):
            self._unmapped = error
            self.fields.map_columns.show()
        elif isinstance(error, SeveralTracksError):
            self.fields.offer_tracks(error.names, "Choose…")
        else:
            self.fields.offer_timing()

    def _say(self, text: str, role: str) -> None:
        self.remark.setText(text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]}…")
        set_role(self.remark, role)
