"""An episode being adapted: its lines, and everything a translator can do to them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from operator import call
from pathlib import Path, PureWindowsPath
from typing import Protocol, Self

from dubeditor.errors import DubError, FileError
from dubeditor.fit.line import Line, affected_since, line_of, picked_anew
from dubeditor.fit.ranking import budget_for
from dubeditor.formats.files import MAX_CUE_CHARACTERS, clean
from dubeditor.project.store import Project
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import JOINER
from dubeditor.script.history import History
from dubeditor.script.phrases import places_of
from dubeditor.script.script import Change, Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter
from dubeditor.speech.words import WORD
from dubeditor.workflow.inputs.importing import imported_dubs
from dubeditor.workflow.inputs.revising import RevisionSummary, carry_over

MANY_LINES = 500  # a change to more is waited for

# Hears the ids of the lines that changed. A revision, or its undoing, replaces them all.
Listener = Callable[[Collection[int]], None]


class Waiting(Protocol):
    """Runs long work. A window does so without freezing, and may `receive` in the meantime."""

    def __call__[T](self, work: Callable[[], T], /) -> T: ...


def one_line(text: str) -> str:
    return " ".join(clean(text).replace(JOINER, "").split())


def _without(phrases: Iterable[str], phrase: str) -> tuple[str, ...]:
    return tuple(each for each in phrases if each.casefold() != phrase.casefold())


def _counting(engine: EngineSettings) -> tuple[str, ...]:
    return engine.source_language, engine.target_language, engine.counter


def changes_dub_language(old: EngineSettings, new: EngineSettings) -> bool:
    """Another variety, as pt-BR is of pt, is still the same language."""
    return language(old.target_language).base != language(new.target_language).base


def _counted[Counted: (Dub, Utterance)](text: Counted, syllables: int) -> Counted:
    """A count that a person corrected is right under any counter."""
    if text.correction:
        return replace(text, correction=text.syllables - syllables)
    return replace(text, syllables=syllables)


def _recount(utterance: Utterance, engine: EngineSettings) -> Utterance:
    count_source = syllable_counter(engine.source_language, engine.counter)
    count_dub = syllable_counter(engine.target_language, engine.counter)
    dub = utterance.dub and _counted(utterance.dub, count_dub(utterance.dub.text))
    return _counted(replace(utterance, dub=dub), count_source(utterance.source))


def _relinked(settings: Settings, folder: Path) -> Settings:
    """Media that was moved along with the project is found beside it."""
    if settings.media:
        beside = folder / PureWindowsPath(settings.media).name  # takes either kind of slash
        for media in (Path(settings.media), beside):
            with suppress(OSError):  # such as a folder of another user's
                if media.is_file():
                    return replace(settings, media=str(media))
    return settings


def _with_inputs(settings: Settings, paths: Iterable[str]) -> Settings:
    """No export overwrites a file that the project was ever read from."""
    return replace(settings, inputs=tuple(dict.fromkeys((*settings.inputs, *paths))))


class Adaptation:
    """Stores each change before it shows it, so what is on screen is never more than is saved."""

    def __init__(self, script: Script, project: Project | None = None) -> None:
        self.script = script
        self.project = project
        self.history = History(script, self._commit)
        self.listeners: list[Listener] = []
        self.wait_for: Waiting = call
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

    def dismantle(self) -> Iterator[None]:
        """Once it is closed, free its candidates a line at a time. All at once can take 100 ms."""
        self.script.forget_results()
        while self.lines:
            self.lines.popitem()
            yield

    def checkpoint(self) -> None:
        """Make the .dub file whole on its own, and safe from a power cut. Call it when idle."""
        if self.project:
            self.project.checkpoint()

    @property
    def settings(self) -> Settings:
        return self.script.settings

    @property
    def read_only(self) -> bool:
        """Such a project can be viewed and exported, and refuses every edit."""
        return bool(self.project and self.project.read_only)

    def count_dub(self, text: str) -> int:
        engine = self.settings.engine
        return syllable_counter(engine.target_language, engine.counter)(text)

    def pending_requests(self) -> list[Request]:
        """What the engine has yet to answer, in script order."""
        return list(dict.fromkeys(line.request for line in self.lines.values() if line.pending))

    def receive(self, engine: EngineSettings, results: Sequence[Result]) -> None:
        """Take an engine's answers. They are no edit, and never touch a person's text."""
        # Suggestions start from a text of the moment, and no line will ask for them again.
        results = [each for each in results if not (each.request.prefix or each.request.like)]
        if self.project and not self.read_only:
            self.project.store_results(engine, results)
        for result in results:
            self.script.add_result(engine, result)
        sources = {result.request.text for result in results}
        self._refresh([ln.utterance for ln in self.lines.values() if ln.request.text in sources])

    def learn(self, utterances: tuple[Utterance, ...]) -> None:
        """Take what the media shows of these lines. Like an engine's answers, it is no edit."""
        if self.project and not self.read_only:
            self.project.store(Change(utterances))
        self.script.apply(Change(utterances))
        self._refresh(utterances)

    def edit(self, label: str, *utterances: Utterance, merge: bool = False) -> None:
        """One undo step. With `merge`, it joins the last if that was the same to the same lines."""
        gesture = (label, *(utterance.id for utterance in utterances)) if merge else None
        self.history.do(label, Change(utterances), gesture)

    def typed(self, utterance: Utterance, text: str) -> Dub:
        """A correction of the count lasts until none of the words it was made for is left."""
        old, syllables = utterance.dub, self.count_dub(text)
        kept = old and not set(WORD.findall(old.text)).isdisjoint(WORD.findall(text))
        correction = max(old.correction, min(0, 1 - syllables)) if old and kept else 0
        return Dub(text, syllables + correction, edited=True, correction=correction)

    def type_dub(self, line_id: int, text: str) -> None:
        dub = self.typed(self._utterance(line_id), text)
        self.edit("Typing", replace(self._utterance(line_id), dub=dub, approved=False), merge=True)

    def pick(self, line_id: int, candidate: Candidate) -> None:
        dub = self._picked(candidate)
        self.edit("Pick", replace(self._utterance(line_id), dub=dub, approved=False))

    def take_suggestion(self, line_id: int, candidate: Candidate) -> None:
        """It grew from the person's text and no ranking holds it, so it counts as typed."""
        dub = replace(self._picked(candidate), edited=True)
        self.edit("Suggestion", replace(self._utterance(line_id), dub=dub, approved=False))

    def follow_ranking(self, line_id: int) -> None:
        """Give up the line's own text for the ranking's pick."""
        self.edit("Reset line", replace(self._utterance(line_id), dub=None, approved=False))

    def set_approved(self, line_id: int, approved: bool) -> None:
        """Approving fixes the text as it stands. A line without text cannot be approved."""
        line = self.lines[line_id]
        if line.dub is None or not line.text.strip():
            return
        dub = line.utterance.dub or self._picked(line.dub)
        label = "Approve" if approved else "Withdraw approval"
        flag = "" if approved else line.utterance.revised_from
        self.edit(label, replace(line.utterance, dub=dub, approved=approved, revised_from=flag))

    def set_line_alpha(self, line_id: int, alpha: float | None) -> None:
        """A line's own slider asks for a new pick, unless the text is edited or approved."""
        utterance = self._utterance(line_id)
        keeps_text = utterance.approved or (utterance.dub and utterance.dub.edited)
        dub = utterance.dub if keeps_text else None
        self.edit("Line α", replace(utterance, alpha=alpha, dub=dub), merge=True)

    def set_source(self, line_id: int, text: str) -> None:
        """A person's dub stays, but it was approved as the translation of something else."""
        utterance, engine, source = self._utterance(line_id), self.settings.engine, one_line(text)
        if source == one_line(utterance.source):
            return
        if not any(map(str.isalnum, source)):
            raise DubError("A source needs at least one word.")
        if len(source) > (limit := MAX_CUE_CHARACTERS * len(utterance.spans)):
            raise DubError(f"The source is longer than the limit of {limit:,} characters.")
        original = utterance.original or utterance.source
        edited = replace(
            utterance,
            source=source,
            original="" if source == original else original,
            dub=utterance.dub and replace(utterance.dub, omitted=()),
            approved=False,
            correction=0,
        )
        self.edit("Edit source", _recount(edited, engine))

    def set_budget(self, line_id: int, budget: int | None) -> None:
        """None follows the pace, and so does the budget that the pace gives."""
        utterance = self._utterance(line_id)
        own = None if budget is None else max(1, budget)
        if own == budget_for(utterance.syllables, self.settings.pace):
            own = None
        self.edit("Budget", replace(utterance, budget=own), merge=True)

    def keep(self, line_id: int, phrase: str) -> None:
        """Of two wishes that contradict each other, the later holds."""
        utterance = self._utterance(line_id)
        required = (*_without(utterance.required, phrase), phrase)
        banned = tuple(each for each in utterance.banned if not places_of(each, phrase))
        self.edit("Keep word", replace(utterance, required=required, banned=banned))

    def avoid(self, line_id: int, phrase: str) -> None:
        utterance = self._utterance(line_id)
        required = tuple(each for each in utterance.required if not places_of(phrase, each))
        banned = (*_without(utterance.banned, phrase), phrase)
        self.edit("Avoid word", replace(utterance, required=required, banned=banned))

    def release(self, line_id: int, *phrases: str) -> None:
        """Neither keep nor avoid these any longer."""
        utterance = self._utterance(line_id)
        required = tuple(each for each in utterance.required if each not in phrases)
        banned = tuple(each for each in utterance.banned if each not in phrases)
        self.edit("Release word", replace(utterance, required=required, banned=banned))

    def set_episode_alpha(self, alpha: float) -> None:
        change = Change(settings=replace(self.settings, alpha=alpha))
        self.history.do("Episode α", change, gesture="Episode α")

    def change_settings(self, label: str, settings: Settings) -> None:
        """Another language or counter recounts every text, in the same step.

        A person's text stays in the language it was written in, so its approval does not hold
        for a dub in another. Nor do the words that were kept or avoided, or the
        glossary's translations.
        """
        self.history.do(label, self.wait_for(partial(self._change_to, settings)))

    def _change_to(self, settings: Settings) -> Change:
        old, new = self.settings.engine, settings.engine
        recounted: tuple[Utterance, ...] = ()
        if _counting(old) != _counting(new):
            recounted = tuple(_recount(u, new) for u in self.script.utterances.values())
        if changes_dub_language(old, new):
            recounted = tuple(replace(u, approved=False, required=(), banned=()) for u in recounted)
            names = tuple(term for term in settings.glossary if not term.target)
            settings = replace(settings, glossary=names)
        return Change(tuple(u for u in recounted if u != self._utterance(u.id)), settings)

    def relink(self, media: Path) -> None:
        if not media.is_file():
            raise FileError(media, "no such file")
        settings = replace(self.settings, media=str(media.resolve()))
        if self.read_only:  # it can still be watched
            self.script.settings = settings
            self._refresh(())
        else:
            self.history.do("Relink video", Change(settings=settings))

    def import_translation(self, cues: Sequence[Cue], path: Path | None = None) -> list[str]:
        """Give its text to the lines that have none of a person's. Returns notices for the user."""
        utterances, notices = self.wait_for(partial(imported_dubs, self.script, cues))
        settings = _with_inputs(self.settings, [str(path.resolve())]) if path else None
        if utterances:
            self.history.do("Import translation", Change(utterances, settings))
        return notices

    def revise(self, revised: Script) -> RevisionSummary:
        """Take a new version of the source, read with this project's settings."""
        if not revised.utterances:
            raise DubError("Nothing is spoken in the revised script.")
        utterances, summary = self.wait_for(partial(carry_over, self.script, revised))
        if summary.removed_with_work and self.project:  # undo lasts only until it is closed
            self.project.check_writable()
            backup = self.wait_for(
                partial(self.project.copy_beside, "before revision", self.script)
            )
            summary = replace(summary, backup=backup)
        settings = _with_inputs(self.settings, revised.settings.inputs)
        if rate := revised.settings.frame_rate:
            start = revised.settings.start_timecode
            settings = replace(settings, frame_rate=rate, start_timecode=start)
        self.history.do("Revise source", Change(utterances, settings, revised.cues))
        return summary

    def _picked(self, wording: Candidate | Dub) -> Dub:
        # Counted anew, as a candidate may be a stand-in that another counter counted.
        return Dub(wording.text, self.count_dub(wording.text), False, wording.omitted)

    def _utterance(self, line_id: int) -> Utterance:
        return self.script.utterances[line_id]

    def _commit(self, change: Change) -> None:
        if self._is_wide(change):
            before = self.lines.copy()
            changed = self.wait_for(partial(self._store, change))
            answered = [key for key in changed if self.lines.get(key) is not before.get(key)]
        else:
            changed, answered = self._store(change), []
        self.script.apply(change)
        changed |= self._lines_of(map(self._utterance, answered))  # during the wait
        if change.cues is not None:
            self.lines.clear()
        elif change.rows or change.removed:
            known = self.lines | changed
            self.lines.clear()
            self.lines.update((key, known[key]) for key in self.script.utterances)
        self._show(changed, new_settings=bool(change.settings))

    def _is_wide(self, change: Change) -> bool:
        """The episode's α never is, as it has to follow a slider."""
        settings = change.settings and replace(change.settings, alpha=self.settings.alpha)
        return len(change.utterances) > MANY_LINES or settings not in (None, self.settings)

    def _store(self, change: Change) -> dict[int, Line]:
        """Returns the lines that will differ once the change is applied."""
        (ahead := copy(self.script)).settings = change.settings or self.settings
        affected = affected_since(self.settings, ahead) if change.cues is None else ()
        due = {utterance.id: utterance for utterance in (*affected, *change.utterances)}
        lines = {key: line_of(ahead, due[key]) for key in due if key not in change.removed}
        if self.project:
            self.project.store(change)
        return lines

    def _lines_of(self, utterances: Iterable[Utterance]) -> dict[int, Line]:
        return {utterance.id: line_of(self.script, utterance) for utterance in utterances}

    def _refresh(self, utterances: Iterable[Utterance]) -> None:
        self._show(self._lines_of(utterances))

    def _show(self, changed: dict[int, Line], new_settings: bool = False) -> None:
        """A setting can change how a line is shown or checked, and leave the line as it is."""
        if new_settings:
            for key in self.lines.keys() - changed.keys():
                self.lines[key] = picked_anew(self.lines[key], self.settings)
        self.lines.update(changed)
        for listener in self.listeners:
            listener((self.lines if new_settings else changed).keys())
