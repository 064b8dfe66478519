"""Commands on the open project as a whole: settings, media, export."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from dubeditor.errors import DubError
from dubeditor.fit.pace import suggested_pace
from dubeditor.speech.languages import language
from dubeditor.ui import dialogs
from dubeditor.ui.actions import Actions
from dubeditor.ui.commands import Command
from dubeditor.ui.notices import Notices
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session
from dubeditor.ui.settings_dialog import SettingsDialog
from dubeditor.ui.translation import Translation
from dubeditor.ui.wording import counted
from dubeditor.workflow.adaptation import changes_dub_language
from dubeditor.workflow.exporting import export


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
        actions.bind(
            {
                Command.SAVE: self._save,
                Command.EXPORT: self._export,
                Command.SETTINGS: self._change_settings,
                Command.CHOOSE_MEDIA: self._choose_media,
                Command.ACCEPT_PACE: self._accept_pace,
            }
        )
        session.edited.connect(self._offer_pace)
        self._offer_pace()

    def use_media(self, path: Path) -> None:
        with self._session.editing() as adaptation:
            settings = replace(adaptation.settings, media=str(path.resolve()))
            adaptation.change_settings("Choose media", settings)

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
        if path := dialogs.ask_for_media(self._page, self._session.path.parent):
            self.use_media(path)

    def _save(self) -> None:
        if self._session.settle():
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
        path = dialogs.ask_export_path(self._page, self._export_path)
        if path is None:
            return
        try:
            untranslated = export(self._session.adaptation, path)
        except DubError as error:
            self._notices.alert(str(error))
            return
        self._export_path = path
        if not untranslated:
            self._notices.remark(f"Exported {counted(len(self._session.rows), 'line')} to {path}")
        elif line := dialogs.list_untranslated(self._page, path, untranslated):
            self._session.go_to_line(line.utterance.id)
