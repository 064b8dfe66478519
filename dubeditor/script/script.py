"""The document: an episode's cues, utterances and candidates."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dubeditor.script.candidate import Request, Result
from dubeditor.script.cue import Cue
from dubeditor.script.phrases import obeys
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance


@dataclass(frozen=True, slots=True)
class Change:
    """New values for part of a script. Editing, undoing and storing all speak in these."""

    utterances: tuple[Utterance, ...] = ()
    settings: Settings | None = None
    cues: tuple[Cue, ...] | None = None  # with these, `utterances` are all that there are


class Script:
    """Results are filed under what was asked, not under a line.

    So a late answer never lands on a line that has changed since, undo finds the old candidates
    again, and a line said twice is translated once.
    """

    def __init__(
        self, settings: Settings, cues: Iterable[Cue], utterances: Iterable[Utterance]
    ) -> None:
        self.settings = settings
        self.cues = tuple(cues)
        self.utterances = {utterance.id: utterance for utterance in utterances}  # in script order
        self.results: dict[tuple[EngineSettings, Request], Result] = {}
        self._latest: dict[tuple[str, Request], Result] = {}  # by target language, at any budget

    def apply(self, change: Change) -> None:
        if change.cues is not None:
            self.cues = change.cues
            self.utterances.clear()
        self.utterances.update((utterance.id, utterance) for utterance in change.utterances)
        self.settings = change.settings or self.settings

    def reverse_of(self, change: Change) -> Change:
        """The change that would take `change` back, were it applied now."""
        settings = change.settings and self.settings
        if change.cues is not None:
            return Change(tuple(self.utterances.values()), settings, self.cues)
        return Change(tuple(self.utterances[each.id] for each in change.utterances), settings)

    def add_result(self, engine: EngineSettings, result: Result) -> None:
        self.results[engine, result.request] = result
        if result.candidates:
            self._latest[engine.target_language, replace(result.request, budget=0)] = result

    def result_for(self, request: Request) -> Result | None:
        return self.results.get((self.settings.engine, request))

    def stand_in_for(self, request: Request) -> Result | None:
        """An answer under other settings or another budget, to show until the right one comes.

        For words newly kept or avoided, it is what obeys them of the answer for the bare text.
        """
        language = self.settings.engine.target_language
        if alike := self._latest.get((language, replace(request, budget=0))):
            return alike
        if bare := self._latest.get((language, Request(request.text, 0))):
            obeying = tuple(each for each in bare.candidates if obeys(each.text, request))
            return replace(bare, candidates=obeying)
        return None
