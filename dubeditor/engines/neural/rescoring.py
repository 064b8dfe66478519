"""The paper's search: one wide beam that knows nothing of the budget, for α to rescore."""

from collections.abc import Sequence

from dubeditor.engines.neural.writer import Writer
from dubeditor.engines.text.job import Job
from dubeditor.engines.text.quality import by_probability
from dubeditor.script.candidate import Result

PAPER_BEAM = 50


def rescore(writer: Writer, jobs: Sequence[Job], beam: int) -> list[Result]:
    writer.translate(jobs, beam)
    return [job.result(by_probability, beam) for job in jobs]
