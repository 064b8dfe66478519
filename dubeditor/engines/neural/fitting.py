"""The fit search: a narrow faithful beam, then rounds of attempts on the lines that miss."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

from dubeditor.engines.neural.output import Output
from dubeditor.engines.neural.steering import Aim, BudgetSteering, Landmarks, tidiness
from dubeditor.engines.neural.writer import Attempt, Writer
from dubeditor.engines.text.address import Address, address_in, formal_words, shows_deference
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.job import Job
from dubeditor.engines.text.quality import by_consensus
from dubeditor.engines.text.trimming import trims
from dubeditor.script.candidate import Result

FIT_BEAM = 8

_CANDIDATES = 50
_SHORTLIST = 6144  # tokens
_FAITHFUL_MARGIN, _STEERED_MARGIN, _TRIMMED_MARGIN = 6.0, 4.5, 2.5  # nats
_COUNTED_MARGIN = 9.0
_TRIMMED_BEAM = 3
_LOYALTY = 1.5  # nats for each token that departs from a translator's own wording
_CLOSE = 0.03  # a score this near the best is as good
_FEW = 24  # attempts; so few cost more in steps than in rows, and share one batch


@dataclass(frozen=True)
class _Round:
    """Skipped for a line whose best exact fit scores within `good_enough` of its best."""

    good_enough: float
    pull: float  # nats a syllable
    loyalty: float  # nats for each token that no faithful translation has
    trims: slice
    informal: bool = False


_ROUNDS: Sequence[_Round] = (
    _Round(_CLOSE, pull=1.5, loyalty=0.2, trims=slice(0, 4), informal=True),
    _Round(4.0, pull=3.0, loyalty=0.7, trims=slice(4, 7)),
    _Round(math.inf, pull=5.0, loyalty=1.0, trims=slice(7, 12)),
)

_Plan = tuple[Attempt, Aim | None]


def fit(writer: Writer, jobs: Sequence[Job], beam: int) -> list[Result]:
    search = _Search(writer, jobs, beam)
    wanting, rounds = jobs, _ROUNDS
    if writer.model.network.counts:  # that does the first round's work, and better
        wanting, rounds = [job for job in jobs if _wants(job, _CLOSE)], _ROUNDS[1:]
        search.run([plan for job in wanting for plan in search.countdowns(job)])
    for round_ in rounds:  # each asks less than the last, so a line that is done stays done
        wanting = [job for job in wanting if _wants(job, round_.good_enough)]
        search.run([plan for job in wanting for plan in search.plans(job, round_)])
    return [job.result(by_consensus, _CANDIDATES) for job in jobs]


def _wants(job: Job, good_enough: float) -> bool:
    if job.request.like:
        return True
    wordings = job.wordings(by_consensus, limit=0)
    exact = (wording for wording in wordings if wording.syllables == job.budget)
    return not any(wording.score >= wordings[0].score - good_enough for wording in exact)


class _Search:
    """Begins with the faithful beam, which also yields the landmarks and the shortlist."""

    def __init__(self, writer: Writer, jobs: Sequence[Job], beam: int) -> None:
        self._writer = writer
        self._beam = beam
        self._jobs = jobs
        self._watched, tidy = writer.output.watched(), partial(tidiness, writer=writer)
        self._faithful = writer.translate(jobs, beam, _FAITHFUL_MARGIN, self._watched, tidy)
        self._landmarks: dict[Draft, Landmarks] = {}

    @cached_property
    def _output(self) -> Output:
        """The shortlist, which lines that fit at once never need."""
        target = self._writer.model.target
        tokens: list[int] = []
        for job in self._jobs:
            tokens += target.encode(job.request.like)
            for draft in job.drafts:
                tokens += chain(*map(target.encode, draft.forced))
                tokens += chain(*target.beginning(draft.prefix).choices)
        return self._watched.shortlist(_SHORTLIST, tokens)

    def countdowns(self, job: Job) -> Iterator[_Plan]:
        """Ask for the budget, and for what α may settle on: one syllable off, and halfway."""
        for draft, syllables in job.shares():
            yield Attempt(draft, 2 * self._beam, _COUNTED_MARGIN, budget=syllables), None
            excess = draft.usable[0].syllables - syllables
            for step in {max(-1, min(excess, 1)), int(excess / 2)} - {0}:
                yield Attempt(draft, self._beam, _COUNTED_MARGIN, budget=syllables + step), None

    def plans(self, job: Job, round_: _Round) -> Iterator[_Plan]:
        for draft, syllables in job.shares():
            excess = draft.usable[0].syllables - syllables
            aim = self._aim(draft, syllables, round_, job.request.like)
            yield Attempt(draft, self._beam, _STEERED_MARGIN), aim
            if round_.informal and _may_turn_informal(draft):
                avoided = formal_words(draft.target.base)
                yield Attempt(draft, self._beam, _STEERED_MARGIN, avoided=avoided), aim
            if excess > 0:
                for trim in trims(draft, excess)[round_.trims]:
                    yield Attempt(draft, _TRIMMED_BEAM, _TRIMMED_MARGIN, trim), None

    def run(self, plans: Sequence[_Plan]) -> None:
        # Attention pads every beam to the widest in its batch.
        batches: defaultdict[int, list[_Plan]] = defaultdict(list)
        for plan in plans:
            batches[plan[0].width if len(plans) > _FEW else 0].append(plan)
        for batch in batches.values():
            attempts, aims = zip(*batch, strict=True)
            self._writer.search(attempts, self._output, BudgetSteering(aims, self._writer))

    def _aim(self, draft: Draft, syllables: int, round_: _Round, like: str) -> Aim:
        encode = self._writer.model.target.encode
        said = {
            token for rendering in draft.usable[: self._beam] for token in encode(rendering.text)
        }
        # Under pressure a model falls back on the source's own words, which are short.
        words = (word for word in draft.words if word.islower() and len(word) > 2)
        whole = {tokens[0] for word in words if len(tokens := encode(word.strip(".,?!"))) == 1}
        own = encode(like)
        if draft not in self._landmarks:
            self._landmarks[draft] = Landmarks.of(self._faithful[draft], self._writer)
        return Aim(
            self._landmarks[draft],
            syllables,
            round_.pull,
            like=own or list(said),
            loyalty=_LOYALTY if own else round_.loyalty,
            foreign=list(whole.difference(said, own)),
        )


def _may_turn_informal(draft: Draft) -> bool:
    """Informal address is shorter, and a model of official texts hardly tries it unasked."""
    forms = (address_in(rendering.text, draft.target.base) for rendering in draft.usable)
    return Address.FORMAL in forms and not shows_deference(draft.text)
