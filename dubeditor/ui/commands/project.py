"""Commands on the open project as a whole: settings, media, imports and export."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from dubeditor.errors import DubError
from dubeditor.fit.pace import suggested_pace
from dubeditor.speech.languages import language
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.export_task import ExportTask, running_exports
from dubeditor.ui.commands.table import Command
from dubeditor.ui.dialogs import questions as dialogs
from dubeditor.ui.dialogs.settings import SettingsDialog
from dubeditor.ui.importing.dialog import Import, Purpose
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.wording import counted
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session
from dubeditor.ui.translation import Translation
from dubeditor.workflow.adaptation import changes_dub_language
from dubeditor.workflow.exports.exporting import (
    ALL_FORMATS,
    PER_CHARACTER,
    Export,
    prepare_export,
)


class ProjectCommands(QObject):
    def __init__(
        self,
        session: Session,
        actions: Actions,
        translation: Translation,
        notices: Notices,
        preferences: Preferences,
        page: QWidget,
    ) -> None:
        super().__init__(page)
        self._session, self._translation, self._page = session, translation, page
        self._actions, self._notices, self._preferences = actions, notices, preferences
        self._pace: float | None = None  # the one on offer
        self._export_path = session.path.with_suffix(".srt")
        self._character_suffix = ".docx"
        actions.bind(
            {
                Command.SAVE: self._save,
                Command.EXPORT: self._export,
                Command.EXPORT_CHARACTER: self._export_character,
                Command.SETTINGS: self._change_settings,
                Command.CHOOSE_MEDIA: self._choose_media,
                Command.ACCEPT_PACE: self._accept_pace,
            }
        )
        session.edited.connect(self._offer_pace)
        actions.rebound.connect(self._offer_pace)
        self._offer_pace()

    def close(self) -> None:
        for task in running_exports(self._page):
            task.reject()
            self._notices.inform(
                f"The export of {task.path.name} ended unfinished, as its project was closed."
            )

    def use_media(self, path: Path) -> None:
        with self._session.editing() as adaptation:
            if adaptation.settings.media != str(path.resolve()):
                adaptation.relink(path)

    def take_in(self, taken: Import) -> None:
        with self._session.editing() as adaptation:
            if taken.purpose is Purpose.REVISION:
                summary = adaptation.revise(taken.script)
                key = self._actions.key(Command.NEXT_REVISED)
                hint = f" {key} goes to the next changed line." if summary.changed else ""
                self._notices.inform(f"Revised: {summary}.{hint}")
            else:
                remarks = adaptation.import_translation(taken.translation, taken.path)
                self._notices.inform(f"{taken.path.name}: {'; '.join(remarks) or 'imported'}.")

    def _offer_pace(self) -> None:
        adaptation, action = self._session.adaptation, self._actions[Command.ACCEPT_PACE]
        self._pace = suggested_pace(adaptation.lines.values(), adaptation.settings.pace)
        action.setEnabled(self._pace is not None)
        if self._pace:
            action.setIconText(f"Use pace {self._pace:g}")
            action.setToolTip(
                f"Your approved lines have {self._pace:g} times the syllables of their sources. "
                f"Set the budgets by that ({self._actions.key(Command.ACCEPT_PACE)})"
            )

    def _accept_pace(self) -> None:
        if pace := self._pace:
            with self._session.editing() as adaptation:
                adaptation.change_settings("Pace", replace(adaptation.settings, pace=pace))

    def _choose_media(self) -> None:
        if path := dialogs.ask_for_file(
            self._page, "Choose video or audio", self._session.path.parent
        ):
            self.use_media(path)

    def _save(self) -> None:
        if meanwhile(self._session.settle().result):
            self._notices.remark(f"Every change is saved as you make it, in {self._session.path}")

    def _change_settings(self) -> None:
        name, settings = self._session.path.name, self._session.adaptation.settings
        dialog = SettingsDialog(self._page, "Project settings", name, settings, self._preferences)
        if chosen := dialog.ask():
            with self._session.editing() as adaptation:
                adaptation.change_settings("Project settings", chosen)
                if changes_dub_language(settings.engine, chosen.engine):
                    self._point_out_old_dubs(language(settings.engine.target_language).name)
            self._translation.start()  # the device is no setting of the project's

    def _point_out_old_dubs(self, old_language: str) -> None:
        lines = self._session.adaptation.lines.values()
        if kept := sum(line.utterance.dub is not None for line in lines):
            self._notices.inform(
                f"Your {old_language} text stays on {counted(kept, 'line')}, without approval. "
                "Go back to the best candidate there, or undo to return to that language."
            )

    def _export(self) -> None:
        path = dialogs.ask_export_path(self._page, self._export_path, ALL_FORMATS)
        if path and self._write(path, len(self._session.rows)):
            self._export_path = path

    def _export_character(self) -> None:
        session = self._session
        names = (utterance.character for utterance in session.adaptation.script.utterances.values())
        cast = Counter(filter(None, names))
        if not cast:
            self._notices.remark("This script names no characters.")
        elif name := dialogs.ask_for_character(self._page, cast, session.line.utterance.character):
            stem = " ".join([session.path.stem, *re.findall(r"\w+", name)])
            offered = self._export_path.with_name(stem + self._character_suffix)
            path = dialogs.ask_export_path(self._page, offered, PER_CHARACTER)
            if path and self._write(path, cast[name], name):
                self._character_suffix = path.suffix

    def _write(self, path: Path, line_count: int, character: str | None = None) -> bool:
        """Says whether it was written, or has been started."""
        try:
            adaptation = self._session.adaptation
            export = meanwhile(partial(prepare_export, adaptation, path, character, apart=True))
            self._end_export_to(path)
            if export.long:
                task = ExportTask(self._page, path, export.write)
                task.succeeded.connect(partial(self._announce, path, line_count, export))
                task.failed.connect(self._notices.alert)
                task.show()
                return True
            meanwhile(partial(export.write, lambda _: None))
        except DubError as error:
            self._notices.alert(str(error))
            return False
        if not export.untranslated:
            self._announce(path, line_count, export)
        elif line := dialogs.list_untranslated(self._page, path, export.untranslated):
            self._session.go_to_line(line.utterance.id)
        return True

    def _end_export_to(self, path: Path) -> None:
        """An earlier export could finish last, and leave the older text in the file."""
        for task in running_exports(self._page):
            if task.path.resolve() == path.resolve():
                task.reject()

    def _announce(self, path: Path, line_count: int, export: Export) -> None:
        """Without a dialog, which would break into the typing."""
        done = f"Exported {counted(line_count, 'line')} to {path}"
        if missing := len(export.untranslated):
            self._notices.inform(f"{done}, with {counted(missing, 'line')} untranslated.")
        else:
            self._notices.remark(done)
