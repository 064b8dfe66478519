"""The fit search: a narrow faithful beam, then beams steered to the budget where it is missed."""

from collections.abc import Sequence

from dubeditor.engines.neural.output import Output
from dubeditor.engines.neural.steering import Aim, BudgetSteering, Landmarks
from dubeditor.engines.neural.writer import Writer
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.job import Job
from dubeditor.engines.text.quality import by_consensus, by_probability
from dubeditor.script.candidate import Result

_BEAM = 12
_CANDIDATES = 50
_SHORTLIST = 6144  # tokens
_FAITHFUL_MARGIN, _STEERED_MARGIN = 7.0, 9.0  # nats
# For each steered round: its pull, in nats a syllable, and how far an exact fit's mean log
# probability may lie behind the best for the line to need no such round.
_ROUNDS = ((1.2, 0.1), (3.0, 1.0))


class FitSearch:
    def __init__(self, writer: Writer, beam: int | None) -> None:
        self._writer = writer
        self.width = beam or _BEAM

    def __call__(self, jobs: Sequence[Job]) -> list[Result]:
        landmarks, shortlist = self._translate_faithfully(jobs)
        for pull, good_enough in _ROUNDS:
            aims = {
                draft: Aim(landmarks[draft], syllables, pull, self._like(job))
                for job in jobs
                if not _fits(job, good_enough)
                for draft, syllables in _shares(job)
                if draft in landmarks
            }
            if aims:
                steering = BudgetSteering(list(aims.values()), self._writer)
                self._writer.search(list(aims), self.width, shortlist, steering, _STEERED_MARGIN)
        return [job.result(by_consensus, _CANDIDATES) for job in jobs]

    def _translate_faithfully(self, jobs: Sequence[Job]) -> tuple[dict[Draft, Landmarks], Output]:
        """Also returns an output layer of just the tokens that came near being used."""
        writer = self._writer
        drafts = [draft for job in jobs for draft in job.drafts]
        output = writer.output.watched()
        width = (self.width + 1) // 2
        found = dict(
            zip(drafts, writer.search(drafts, width, output, margin=_FAITHFUL_MARGIN), strict=True)
        )
        for job in jobs:
            job.assign_required()
        # The narrow beam may hold nothing but copies of the source, or lack a name.
        wanting = [draft for draft in drafts if draft.to_force() or not draft.usable]
        for draft, more in zip(
            wanting, writer.search(wanting, 2 * self.width, output), strict=True
        ):
            found[draft] += more[:width]
        needed = [text for draft in drafts for text in (draft.prefix, *draft.to_force())]
        needed += (job.request.like for job in jobs)
        tokens = [token for text in needed for token in writer.model.target.encode(text)]
        landmarks = {draft: Landmarks.of(own, writer) for draft, own in found.items() if own}
        return landmarks, output.shortlist(_SHORTLIST, tokens)

    def _like(self, job: Job) -> list[int]:
        return self._writer.model.target.encode(job.request.like)


def _fits(job: Job, good_enough: float) -> bool:
    if job.request.like:
        return False
    wordings = job.wordings(by_probability, limit=0)
    exact = (wording for wording in wordings if wording.syllables == job.budget)
    return any(wording.score >= wordings[0].score - good_enough for wording in exact)


def _shares(job: Job) -> list[tuple[Draft, int]]:
    """Divide the budget among the sentences as their faithful translations divide their total."""
    if not all(draft.usable for draft in job.drafts):
        return []
    natural = [max(draft.usable[0].syllables, 1) for draft in job.drafts]
    marks = [
        round(job.budget * sum(natural[:end]) / sum(natural)) for end in range(len(natural) + 1)
    ]
    return [
        (draft, max(1, end - start))
        for draft, start, end in zip(job.drafts, marks, marks[1:], strict=False)
    ]
