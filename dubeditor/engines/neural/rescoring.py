"""The paper's search: one wide beam that knows nothing of the budget, for α to rescore."""

from collections.abc import Iterable, Sequence

from dubeditor.engines.neural.writer import Attempt, Writer
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.job import Job
from dubeditor.engines.text.quality import by_probability
from dubeditor.engines.text.rendering import Rendering
from dubeditor.engines.text.spelling import Lexicon
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.speech.languages import Language

PAPER_BEAM = 50


def rescore(writer: Writer, jobs: Sequence[Job], beam: int) -> list[Result]:
    """A sentence at a time, and guarded as the fit search is."""
    writer.translate(jobs, beam)
    return [job.result(by_probability, beam) for job in jobs]


def as_in_paper(
    writer: Writer, requests: Sequence[Request], beam: int, source: Language, target: Language
) -> list[Result]:
    """One beam on each whole utterance, and everything that it finds."""
    model = writer.model
    drafts = [_Verbatim(request, source, target, model.source) for request in requests]
    # The rest would be cut off, and nothing in their translation would show it.
    whole = [d for d in drafts if len(model.source_tokens(d.text)) < model.network.max_tokens]
    writer.search([Attempt(draft, beam) for draft in whole])
    too_long = "The line is too long for the model to read in one piece"
    return [d.result() if d in whole else Result(d.request, (), too_long) for d in drafts]


class _Verbatim(Draft):
    """Read as it is written, and held only to what a translator asked for."""

    def __init__(
        self, request: Request, source: Language, target: Language, lexicon: Lexicon
    ) -> None:
        super().__init__(request.text, source, target, lexicon, request.prefix, request.banned)
        self.request = request
        self.text, self.words = request.text, request.text.split()
        self.forced = list(request.required)

    def add(self, renderings: Iterable[Rendering]) -> None:
        self.usable += filter(self._is_allowed, renderings)

    def result(self) -> Result:
        # A text that was also cut into other tokens could never be picked at its lesser score.
        best: dict[str, Candidate] = {}
        for each in sorted(self.usable, key=lambda each: -each.mean_log_probability):
            score = round(each.mean_log_probability, 4)
            best.setdefault(each.text, Candidate(each.text, each.syllables, score))
        failure = "" if best else f"The model gave no translation of “{self.text}”"
        return Result(self.request, tuple(best.values()), failure)
