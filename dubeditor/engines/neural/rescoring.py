"""The paper's search: one wide beam that knows nothing of the budget, for α to rescore."""

from collections.abc import Sequence

from dubeditor.engines.neural.writer import Writer
from dubeditor.engines.text.job import Job
from dubeditor.engines.text.quality import by_probability
from dubeditor.script.candidate import Result

PAPER_BEAM = 50


class RescoreSearch:
    def __init__(self, writer: Writer, beam: int | None) -> None:
        self._writer = writer
        self.width = beam or PAPER_BEAM

    def __call__(self, jobs: Sequence[Job]) -> list[Result]:
        drafts = [draft for job in jobs for draft in job.drafts]
        self._writer.search(drafts, self.width)
        for job in jobs:
            job.assign_required()
        self._writer.search([draft for draft in drafts if draft.to_force()], self.width)
        return [job.result(by_probability, self.width) for job in jobs]
