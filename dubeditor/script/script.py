"""The document: an episode's cues, utterances and candidates."""

from collections.abc import Iterable
from dataclasses import dataclass

from dubeditor.script.candidate import Request, Result
from dubeditor.script.cue import Cue
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance


@dataclass(frozen=True, slots=True)
class Change:
    """New values for part of a script. Editing, undoing and storing all speak in these."""

    utterances: tuple[Utterance, ...] = ()
    settings: Settings | None = None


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
        self._latest: dict[tuple[str, str], Result] = {}  # by target language and source text

    def apply(self, change: Change) -> None:
        self.utterances.update((utterance.id, utterance) for utterance in change.utterances)
        self.settings = change.settings or self.settings

    def reverse_of(self, change: Change) -> Change:
        """The change that would take `change` back, were it applied now."""
        return Change(
            tuple(self.utterances[utterance.id] for utterance in change.utterances),
            change.settings and self.settings,
        )

    def add_result(self, engine: EngineSettings, result: Result) -> None:
        self.results[engine, result.request] = result
        if result.candidates:
            self._latest[engine.target_language, result.request.text] = result

    def result_for(self, request: Request) -> Result | None:
        return self.results.get((self.settings.engine, request))

    def stand_in_for(self, request: Request) -> Result | None:
        """An answer for the same text under other settings, to show until the right one comes."""
        return self._latest.get((self.settings.engine.target_language, request.text))
