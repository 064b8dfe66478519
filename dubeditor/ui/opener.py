"""From the files that a user hands over to an open project, asking what they do not say."""

from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dubeditor.errors import DubError, FileError
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.ui.dialogs import ask_project_path
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.settings_dialog import SettingsDialog
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.opening import (
    Inputs,
    guess_language,
    project_stem,
    read_script,
    scripts_beside,
    with_siblings,
)
from dubeditor.workflow.resuming import Difference, difference


def _script_name(script: Script) -> str:
    return Path(script.settings.inputs[0]).name if script.settings.inputs else ""


def _no_subtitles(media: Path | None) -> DubError:
    if media and (found := scripts_beside(media)):
        names = ", ".join(path.name for path in found)
        return DubError(f"Several subtitle files go with {media.name}. Open one of them: {names}.")
    return DubError("There are no subtitles to translate. Open them together with the video.")


class Opener:
    """`current` is the project in the window, which its lock keeps from being opened twice."""

    def __init__(
        self, window: QWidget, preferences: Preferences, current: Adaptation | None
    ) -> None:
        self._window, self._preferences, self._current = window, preferences, current
        self.notices: list[str] = []

    def open(self, inputs: Inputs) -> Adaptation | None:
        """None when the user thinks better of it."""
        if inputs.project:
            unused = filter(None, (inputs.script, inputs.alignment))
            self.notices += [
                f"{path.name} was not used: the project has its own." for path in unused
            ]
            return self._open_project(inputs.project)
        inputs = with_siblings(inputs)
        if inputs.script is None:
            raise _no_subtitles(inputs.media)
        settings = self._ask_settings(inputs, inputs.script)
        if settings is None:
            return None
        script, self.notices = read_script(inputs, settings)
        if not script.utterances:
            raise FileError(inputs.script, "nothing in it is spoken")
        return self._place(script, inputs.script)

    def _open_project(self, path: Path) -> Adaptation:
        current = self._current
        if current and current.project and current.project.path.resolve() == path.resolve():
            return current
        adaptation = Adaptation.open(path)
        if not adaptation.lines:
            adaptation.close()
            raise FileError(path, "the project has no spoken lines")
        return adaptation

    def _ask_settings(self, inputs: Inputs, subtitles: Path) -> Settings | None:
        preferences = self._preferences
        source = guess_language(subtitles) or preferences.text("source_language", "en")
        target = preferences.text("target_language", "de")
        files = filter(None, (subtitles, inputs.media, inputs.alignment))
        subject = " · ".join(path.name for path in files)
        offered = Settings(EngineSettings(source, target))
        settings = SettingsDialog(self._window, "New project", subject, offered, preferences).ask()
        if settings:
            preferences.set("source_language", settings.engine.source_language)
            preferences.set("target_language", settings.engine.target_language)
        return settings

    def _place(self, script: Script, subtitles: Path) -> Adaptation | None:
        """Beside the subtitles, under the first name that no other project has."""
        stem = project_stem(subtitles, script.settings.engine.target_language)
        names = (f"{stem}.dub" if number == 1 else f"{stem}.{number}.dub" for number in count(1))
        while (path := subtitles.with_name(next(names))).exists():
            if adaptation := self._resume(path, script):
                return adaptation
        try:
            return Adaptation.create(path, script)
        except FileError:
            chosen = ask_project_path(self._window, Path.home() / path.name)
        if chosen is None:
            return None
        resumed = self._resume(chosen, script) if chosen.exists() else None
        return resumed or Adaptation.create(chosen, script)

    def _resume(self, path: Path, script: Script) -> Adaptation | None:
        """The project at `path`, if it was made for the same job."""
        adaptation = self._open_project(path)
        differs = difference(adaptation.script, script)
        # Under the same name, other text or times are a revision of the same episode.
        renamed = _script_name(adaptation.script) != _script_name(script)
        if differs is Difference.LANGUAGES or (differs and renamed):
            if adaptation is not self._current:
                adaptation.close()
            return None
        self.notices = [f"Continuing your work in {path.name}, with its settings."]
        if differs:
            self.notices.append(
                "It keeps the text and timing that it was made from, which differ from these "
                "files. To start again from them, close the project and rename it."
            )
        return adaptation
