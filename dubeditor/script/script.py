"""The document: an episode's cues, utterances and candidates."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dubeditor.script.candidate import Request, Result
from dubeditor.script.cue import Cue
from dubeditor.script.phrases import obeys
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance

NO_CUE = -1  # the cue of a span that a person inserted


@dataclass(frozen=True, slots=True)
class Change:
    """New values for part of a script. Editing, undoing and storing all speak in these."""

    utterances: tuple[Utterance, ...] = ()
    settings: Settings | None = None
    cues: tuple[Cue, ...] | None = None  # with these, `utterances` are all that there are
    removed: tuple[int, ...] = ()  # ids
    rows: tuple[tuple[int, int], ...] = ()  # the id and new row of each line that is added or moved

    def arrange(self, order: Iterable[int]) -> list[int]:
        """The ids of a script's lines, as they are after this change."""
        lifted = {*self.removed, *dict(self.rows)}
        arranged = [key for key in order if key not in lifted]
        for key, row in sorted(self.rows, key=lambda place: place[1]):
            arranged.insert(row, key)
        return arranged


def _wishes(request: Request) -> tuple[object, ...]:
    """All but the budget."""
    return request.text, request.prefix, request.required, request.banned, request.like


class Script:
    """Results are filed under what was asked, not under a line.

    So a late answer never lands on a line that has changed since, undo finds the old candidates
    again, and a line said twice is translated once.

    `cues` stay as they were read, so that the same file or a revision of it is still recognised.
    Edits change the spans, from which cue_text/rewriting.py makes the cues of an export.
    """

    def __init__(
        self, settings: Settings, cues: Iterable[Cue], utterances: Iterable[Utterance]
    ) -> None:
        self.settings = settings
        self.cues = tuple(cues)
        self.utterances = {utterance.id: utterance for utterance in utterances}  # in script order
        self.results: dict[tuple[EngineSettings, Request], Result] = {}
        self._latest: dict[object, Result] = {}  # by target language and wishes
        self._highest_id = max(self.utterances, default=0)

    @property
    def timed(self) -> bool:
        """False when it came without times, so that its order is that of the text."""
        return all(cue.timed for cue in self.cues)

    def new_id(self) -> int:
        """Never that of a line which undo could bring back."""
        self._highest_id = max(self._highest_id, max(self.utterances, default=0)) + 1
        return self._highest_id

    def apply(self, change: Change) -> None:
        if change.cues is not None:
            self.cues = change.cues
            self.utterances.clear()
        self.utterances.update((utterance.id, utterance) for utterance in change.utterances)
        if change.rows or change.removed:
            arranged = {key: self.utterances[key] for key in change.arrange(self.utterances)}
            self._highest_id = max(self._highest_id, *self.utterances)
            self.utterances.clear()
            self.utterances.update(arranged)
        self.settings = change.settings or self.settings

    def reverse_of(self, change: Change) -> Change:
        """The change that would take `change` back, were it applied now."""
        settings = change.settings and self.settings
        if change.cues is not None:
            return Change(tuple(self.utterances.values()), settings, self.cues)
        known = self.utterances
        touched = [*(each.id for each in change.utterances), *change.removed]
        lifted = [key for key in (*dict(change.rows), *change.removed) if key in known]
        order = list(known) if lifted else []
        return Change(
            tuple(known[key] for key in touched if key in known),
            settings,
            removed=tuple(key for key in touched if key not in known),
            rows=tuple((key, order.index(key)) for key in lifted),
        )

    def add_result(self, engine: EngineSettings, result: Result) -> None:
        self.results[engine, result.request] = result
        if result.candidates:
            self._latest[engine.target_language, _wishes(result.request)] = result

    def forget_results(self) -> None:
        self.results.clear()
        self._latest.clear()

    def result_for(self, request: Request) -> Result | None:
        return self.results.get((self.settings.engine, request))

    def stand_in_for(self, request: Request) -> Result | None:
        """An answer under other settings or another budget, to show until the right one comes.

        For words newly kept or avoided, it is what obeys them of the answer for the bare text.
        """
        language = self.settings.engine.target_language
        if alike := self._latest.get((language, _wishes(request))):
            return alike
        if bare := self._latest.get((language, _wishes(Request(request.text, 0)))):
            obeying = tuple(each for each in bare.candidates if obeys(each.text, request))
            return replace(bare, candidates=obeying)
        return None
