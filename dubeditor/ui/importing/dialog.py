"""The import dialog: what a script is for, its languages, and how it reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from dubeditor.formats.options import ReadOptions
from dubeditor.script.cue import Cue
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.ui.dialogs.settings import SettingsDialog
from dubeditor.ui.importing.preview import Preview
from dubeditor.ui.kit.choices import offer
from dubeditor.ui.preferences import Preferences
from dubeditor.workflow.inputs.opening import Inputs, translation_in
from dubeditor.workflow.inputs.rereading import on_project_clock


class Purpose(StrEnum):
    NEW = "A new project"
    REVISION = "This project’s revised source"
    TRANSLATION = "This project’s translation"


_EFFECTS = {
    Purpose.REVISION: "Unchanged lines keep their work. Changed lines keep their text, and are "
    "flagged until you approve them again. Undo takes it all back.",
    Purpose.TRANSLATION: "Its text is matched to the lines by time. Text that you typed, picked "
    "or approved stays. Undo takes it all back.",
}


@dataclass(frozen=True, slots=True)
class Import:
    purpose: Purpose
    path: Path
    script: Script
    notices: list[str]

    @property
    def translation(self) -> Sequence[Cue]:
        return translation_in(self.script.cues)


class ImportDialog(SettingsDialog):
    """`project` has the settings of the open project, if the script could be meant for it."""

    def __init__(
        self,
        parent: QWidget,
        path: Path,
        inputs: Inputs,
        offered: Settings,
        preferences: Preferences,
        project: Settings | None,
        purpose: Purpose,
    ) -> None:
        files = dict.fromkeys(filter(None, (path, inputs.media, inputs.alignment)))
        names = [file.name for file in files]
        names += [f"translated in {inputs.translation.name}"] if inputs.translation else []
        super().__init__(parent, "Import", " · ".join(names), offered, preferences)
        self._path, self._inputs, self._project = path, inputs, project
        self.purpose = offer(QComboBox(), {each: each.value for each in Purpose}, purpose)
        self.form.insertRow(0, "&Use as", self.purpose)
        self.form.setRowVisible(self.purpose, project is not None)
        self.preview = Preview(path, self._reading)
        self.body.addWidget(self.preview, 1)
        self.resize(1080, 520)
        self.preview.changed.connect(self.check)
        for box in (self.source, self.target):
            box.currentIndexChanged.connect(self.preview.refresh_soon)
        self.purpose.currentIndexChanged.connect(self._follow_purpose)
        self._follow_purpose()

    def ask_import(self) -> Import | None:
        self.preview.map_columns()
        if self.ask() is None or self.preview.script is None:
            return None
        return Import(self._purpose, self._path, self.preview.script, self.preview.notices)

    def accept(self) -> None:
        self.preview.refresh()  # so that what is taken in is what the fields say now
        if self.preview.script:
            super().accept()

    def check(self) -> None:
        if self._purpose is Purpose.NEW:
            super().check()
        else:
            self.remark.setText(_EFFECTS[self._purpose])
            self.ok.setEnabled(True)
        if self.preview.script is None:
            self.ok.setEnabled(False)

    @property
    def _purpose(self) -> Purpose:
        return Purpose(self.purpose.currentData())

    def _follow_purpose(self) -> None:
        for number in range(1, self.form.rowCount()):
            self.form.setRowVisible(number, self._purpose is Purpose.NEW)
        self.preview.refresh()
        self.check()

    def _reading(self, options: ReadOptions) -> tuple[Inputs, Settings]:
        project = self._project
        if project is None or self._purpose is Purpose.NEW:
            return replace(self._inputs, options=options), self.settings
        inputs = replace(self._inputs, options=on_project_clock(options, project))
        if self._purpose is Purpose.REVISION:
            return inputs, project
        if inputs.script:  # an alignment beside it is the source's
            inputs = replace(inputs, alignment=None)
        dub = project.engine.target_language
        return inputs, replace(project, engine=EngineSettings(dub, dub))
