"""From the files that a user hands over to an open project, asking what they do not say."""

from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dubeditor.errors import DubError, FileError
from dubeditor.formats.subtitles.tracks import subtitle_tracks
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.speech.syllables import syllable_counter
from dubeditor.ui.dialogs.questions import ask_project_path
from dubeditor.ui.importing.dialog import Import, ImportDialog, Purpose
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.ui.preferences import Preferences
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.opening import (
    Inputs,
    declared_languages,
    project_stem,
    scripts_beside,
    with_siblings,
)
from dubeditor.workflow.inputs.resuming import Difference, difference


def _script_name(script: Script) -> str:
    return Path(script.settings.inputs[0]).name if script.settings.inputs else ""


def _load_counters(engine: EngineSettings) -> None:
    """A hyphenation dictionary takes most of a second, which would fall on the first key."""
    for language in (engine.source_language, engine.target_language):
        with suppress(DubError):  # whatever counts first says so
            meanwhile(partial(syllable_counter, language, engine.counter))


def _script_file(inputs: Inputs) -> Path:
    """The file that the lines come from."""
    if path := inputs.script or inputs.alignment:
        return path
    media = inputs.media
    if media is None:
        raise DubError("There is no script to translate.")
    if len(found := scripts_beside(media)) > 1:
        names = ", ".join(path.name for path in found)
        raise DubError(f"Several scripts go with {media.name}. Open one of them: {names}.")
    if not subtitle_tracks(media):
        raise DubError(f"{media.name} holds no subtitles as text. Open it together with a script.")
    return media


class Opener:
    """`current` is the project in the window, which its lock keeps from being opened twice."""

    def __init__(
        self, window: QWidget, preferences: Preferences, current: Adaptation | None
    ) -> None:
        self._window, self._preferences, self._current = window, preferences, current
        self.notices: list[str] = []

    def open(self, inputs: Inputs, purpose: Purpose | None = None) -> Adaptation | Import | None:
        """A project to show, or a script for the current one. None when the user backs out."""
        if inputs.project:
            self._not_used(inputs.script, inputs.alignment, inputs.translation)
            return self._open_project(inputs.project)
        inputs = inputs if purpose else with_siblings(inputs)
        path = meanwhile(partial(_script_file, inputs))  # it may load PyAV
        taken = self._ask(path, inputs, purpose)
        if taken is None:
            return None
        self.notices = taken.notices
        if taken.purpose is not Purpose.NEW:
            return taken
        engine = taken.script.settings.engine
        self._preferences.set("source_language", engine.source_language)
        self._preferences.set("target_language", engine.target_language)
        _load_counters(engine)
        return self._place(taken.script, path, inputs.translation)

    def _not_used(self, *paths: Path | None) -> None:
        self.notices += [
            f"{path.name} was not used. The File menu imports into an existing project."
            for path in filter(None, paths)
        ]

    def _open_project(self, path: Path) -> Adaptation:
        current = self._current
        if current and current.project and current.project.path.resolve() == path.resolve():
            return current
        adaptation = meanwhile(partial(Adaptation.open, path))
        if not adaptation.lines:
            adaptation.close()
            raise FileError(path, "the project has no spoken lines")
        _load_counters(adaptation.settings.engine)
        return adaptation

    def _ask(self, path: Path, inputs: Inputs, purpose: Purpose | None) -> Import | None:
        preferences = self._preferences
        project = self._current.settings if self._current and not inputs.translation else None
        source, target = meanwhile(partial(declared_languages, inputs))
        if purpose is None:
            in_dub_language = project and source == project.engine.target_language
            purpose = Purpose.TRANSLATION if in_dub_language else Purpose.NEW
        last_source, last_target = preferences.languages()
        engine = EngineSettings(source or last_source, target or last_target)
        return ImportDialog(
            self._window, path, inputs, Settings(engine), preferences, project, purpose
        ).ask_import()

    def _place(
        self, script: Script, subtitles: Path, translation: Path | None
    ) -> Adaptation | None:
        """Beside the subtitles, under the first name that no other project has."""
        stem = project_stem(subtitles, script.settings.engine.target_language)
        names = (f"{stem}.dub" if number == 1 else f"{stem}.{number}.dub" for number in count(1))
        while (path := subtitles.with_name(next(names))).exists():
            if adaptation := self._resume(path, script, translation):
                return adaptation
        try:
            return meanwhile(partial(Adaptation.create, path, script))
        except FileError:
            chosen = ask_project_path(self._window, Path.home() / path.name)
        if chosen is None:
            return None
        resumed = self._resume(chosen, script, translation) if chosen.exists() else None
        return resumed or meanwhile(partial(Adaptation.create, chosen, script))

    def _resume(self, path: Path, script: Script, translation: Path | None) -> Adaptation | None:
        """The project at `path`, if it was made for the same job."""
        adaptation = self._open_project(path)
        differs = meanwhile(partial(difference, adaptation.script, script))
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
                "files. To take them in, use File → Import a Revised Source."
            )
        self._not_used(translation)
        return adaptation
