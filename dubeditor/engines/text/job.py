"""One request, taken apart into sentences and put together again."""

from collections.abc import Callable
from itertools import accumulate, pairwise

from dubeditor.engines.text.combining import Wording, combine
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.essentials import Phrase
from dubeditor.engines.text.sentences import split_sentences
from dubeditor.engines.text.spelling import Lexicon, in_normal_case
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.speech.languages import Language
from dubeditor.speech.syllables import SyllableCounter

Scoring = Callable[[Draft], list[Wording]]


class Job:
    def __init__(
        self,
        request: Request,
        source: Language,
        target: Language,
        vocabulary: Lexicon,
        count: SyllableCounter,
    ) -> None:
        self.request = request
        self._count = count
        text = in_normal_case(request.text, source.base, vocabulary.familiarity)
        sentences = split_sentences(text, source.base)
        self._typed, begun, done = _divide_prefix(request.prefix, len(sentences), target)
        words = request.banned, request.required
        self.drafts = [
            Draft(sentence, source, target, vocabulary, "" if index else begun, *words)
            for index, sentence in enumerate(sentences[done:])
        ]

    @property
    def budget(self) -> int:
        """What is left for the drafts."""
        return self.request.budget - self._count(self._typed)

    def assign_required(self, strain: Callable[[Draft, str], float]) -> None:
        """Give each required phrase to the sentence that it strains least."""
        for phrase in map(Phrase, self.request.required):
            if not self.drafts or phrase.kept_in(self._typed):
                continue
            having = [d for d in self.drafts if any(phrase.kept_in(r.text) for r in d.usable)]
            first, *others = drafts = having or self.drafts
            strains = {draft: strain(draft, phrase.text) for draft in drafts} if others else {}
            min(strains, key=strains.__getitem__, default=first).require(phrase)

    def shares(self) -> list[tuple[Draft, int]]:
        """Divide the budget among the sentences as their plain translations divide their total."""
        if not all(draft.usable for draft in self.drafts):
            return []
        ends = list(accumulate(max(draft.usable[0].syllables, 1) for draft in self.drafts))
        marks = pairwise([0, *(round(self.budget * end / ends[-1]) for end in ends)])
        return [
            (d, max(1, end - start)) for d, (start, end) in zip(self.drafts, marks, strict=True)
        ]

    def wordings(self, scoring: Scoring, limit: int) -> list[Wording]:
        return combine(list(map(scoring, self.drafts)), limit) if self.drafts else []

    def result(self, scoring: Scoring, limit: int) -> Result:
        candidates = tuple(
            Candidate(text := self._typed + w.text, self._count(text), round(w.score, 4), w.omitted)
            for w in self.wordings(scoring, limit)
        )
        if candidates:
            return Result(self.request, candidates)
        failed = next((d.sentence for d in self.drafts if not d.usable), self.request.text)
        return Result(self.request, (), f"The model gave no usable translation of “{failed}”")


def _divide_prefix(prefix: str, sentences: int, target: Language) -> tuple[str, str, int]:
    """The sentences that are typed in full, the one that is begun, and how many are done."""
    typed = split_sentences(prefix, target.base)
    if not typed:
        return "", "", 0
    if len(typed) < sentences and len(split_sentences(f"{prefix} A", target.base)) > len(typed):
        return prefix if prefix[-1].isspace() else f"{prefix} ", "", len(typed)
    start = prefix.rindex(typed[-1])
    return prefix[:start], prefix[start:], max(0, min(len(typed), sentences) - 1)
