"""An episode being adapted: its lines, and everything a translator can do to them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Self

from dubeditor.fit.line import Line, line_of
from dubeditor.project.store import Project
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.history import History
from dubeditor.script.script import Change, Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

Listener = Callable[[Collection[int]], None]  # hears the ids of the lines that changed


def _counting(engine: EngineSettings) -> tuple[str, ...]:
    return engine.source_language, engine.target_language, engine.counter


def changes_dub_language(old: EngineSettings, new: EngineSettings) -> bool:
    """Another variety, as pt-BR is of pt, is still the same language."""
    return language(old.target_language).base != language(new.target_language).base


def _recount(utterance: Utterance, engine: EngineSettings) -> Utterance:
    count_source = syllable_counter(engine.source_language, engine.counter)
    count_dub = syllable_counter(engine.target_language, engine.counter)
    dub = utterance.dub and replace(utterance.dub, syllables=count_dub(utterance.dub.text))
    return replace(utterance, syllables=count_source(utterance.source), dub=dub)


def _relinked(settings: Settings, folder: Path) -> Settings:
    """Media that was moved along with the project is found beside it."""
    if settings.media:
        beside = folder / PureWindowsPath(settings.media).name  # takes either kind of slash
        for media in (Path(settings.media), beside):
            with suppress(OSError):  # such as a folder of another user's
                if media.is_file():
                    return replace(settings, media=str(media))
    return settings


class Adaptation:
    """Stores each change before it shows it, so what is on screen is never more than is saved."""

    def __init__(self, script: Script, project: Project | None = None) -> None:
        self.script = script
        self.project = project
        self.history = History(script, self._commit)
        self.listeners: list[Listener] = []
        self.lines: dict[int, Line] = {}  # by utterance id, in script order
        self._refresh(script.utterances.values())

    @classmethod
    def open(cls, path: Path) -> Self:
        project, script = Project.open(path)
        script.settings = _relinked(script.settings, path.resolve().parent)
        return cls(script, project)

    @classmethod
    def create(cls, path: Path, script: Script) -> Self:
        return cls(script, Project.create(path, script))

    def close(self) -> None:
        if self.project:
            self.project.close()

    def checkpoint(self) -> None:
        """Make the .dub file whole on its own, and safe from a power cut. Call it when idle."""
        if self.project:
            self.project.checkpoint()

    @property
    def settings(self) -> Settings:
        return self.script.settings

    def count_dub(self, text: str) -> int:
        engine = self.settings.engine
        return syllable_counter(engine.target_language, engine.counter)(text)

    def pending_requests(self) -> list[Request]:
        """What the engine has yet to answer, in script order."""
        return list(dict.fromkeys(line.request for line in self.lines.values() if line.pending))

    def receive(self, engine: EngineSettings, results: Sequence[Result]) -> None:
        """Take an engine's answers. They are no edit, and never touch a person's text."""
        if self.project:
            self.project.store_results(engine, results)
        for result in results:
            self.script.add_result(engine, result)
        sources = {result.request.text for result in results}
        self._refresh(u for u in self.script.utterances.values() if u.source in sources)

    def type_dub(self, line_id: int, text: str) -> None:
        dub = Dub(text, self.count_dub(text), edited=True)
        self._edit("Typing", replace(self._utterance(line_id), dub=dub, approved=False), merge=True)

    def pick(self, line_id: int, candidate: Candidate) -> None:
        dub = self._picked(candidate.text)
        self._edit("Pick", replace(self._utterance(line_id), dub=dub, approved=False))

    def follow_ranking(self, line_id: int) -> None:
        """Give up the line's own text for the ranking's pick."""
        self._edit("Reset line", replace(self._utterance(line_id), dub=None, approved=False))

    def set_approved(self, line_id: int, approved: bool) -> None:
        """Approving fixes the text as it stands. A line without text cannot be approved."""
        line = self.lines[line_id]
        if not line.text.strip():
            return
        dub = line.utterance.dub or self._picked(line.text)
        label = "Approve" if approved else "Withdraw approval"
        self._edit(label, replace(line.utterance, dub=dub, approved=approved))

    def set_line_alpha(self, line_id: int, alpha: float | None) -> None:
        """A line's own slider asks for a new pick, unless the text is edited or approved."""
        utterance = self._utterance(line_id)
        keeps_text = utterance.approved or (utterance.dub and utterance.dub.edited)
        dub = utterance.dub if keeps_text else None
        self._edit("Line α", replace(utterance, alpha=alpha, dub=dub), merge=True)

    def set_episode_alpha(self, alpha: float) -> None:
        change = Change(settings=replace(self.settings, alpha=alpha))
        self.history.do("Episode α", change, gesture="Episode α")

    def change_settings(self, label: str, settings: Settings) -> None:
        """Another language or counter recounts every text, in the same step.

        A person's text stays in the language it was written in, so its approval does not hold
        for a dub in another.
        """
        old, new = self.settings.engine, settings.engine
        recounted: tuple[Utterance, ...] = ()
        if _counting(old) != _counting(new):
            recounted = tuple(_recount(u, new) for u in self.script.utterances.values())
        if changes_dub_language(old, new):
            recounted = tuple(replace(u, approved=False) for u in recounted)
        self.history.do(label, Change(recounted, settings))

    def _picked(self, text: str) -> Dub:
        # Counted anew, as a candidate may be a stand-in that another counter counted.
        return Dub(text, self.count_dub(text), edited=False)

    def _utterance(self, line_id: int) -> Utterance:
        return self.script.utterances[line_id]

    def _edit(self, label: str, utterance: Utterance, merge: bool = False) -> None:
        self.history.do(label, Change((utterance,)), (label, utterance.id) if merge else None)

    def _commit(self, change: Change) -> None:
        if self.project:
            self.project.store(change)
        self.script.apply(change)
        self._refresh(self.script.utterances.values() if change.settings else change.utterances)

    def _refresh(self, utterances: Iterable[Utterance]) -> None:
        changed = {utterance.id: line_of(self.script, utterance) for utterance in utterances}
        self.lines.update(changed)
        for listener in self.listeners:
            listener(changed.keys())
