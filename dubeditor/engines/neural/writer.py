"""Run the beam search on drafts: text in, renderings out."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from threading import Event
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dubeditor.engines.neural.beam import Hypothesis, Query, Steering, beam_search
from dubeditor.engines.neural.model import TranslationModel
from dubeditor.engines.neural.output import Output
from dubeditor.engines.neural.vocabulary import Beginning
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.job import Job
from dubeditor.engines.text.rendering import WHOLE, Rendering, Trim
from dubeditor.engines.text.spelling import MissingLetters
from dubeditor.engines.text.trimming import without
from dubeditor.speech.languages import Language
from dubeditor.speech.syllables import SyllableCounter

_SECOND_BEAM = 16  # at least, where the first held only copies or stammers, or lacked a name


@dataclass(frozen=True)
class Attempt:
    """One beam on one sentence."""

    draft: Draft
    width: int
    margin: float = math.inf  # nats
    trim: Trim = WHOLE
    avoided: Sequence[str] = ()  # target words, beside those that the draft bans
    budget: int | None = None  # syllables, for a network that counts
    may_repeat: bool = True


class Writer:
    def __init__(self, model: TranslationModel, target: Language, count: SyllableCounter) -> None:
        self.model = model
        self.count = count
        self.output = Output(model.network, model.target.text_tokens())
        self._letters = MissingLetters(target.base, model.target)
        self._stop = Event()

    def until(self, stop: Event) -> Self:
        """A copy whose searches break off once `stop` is set."""
        writer = copy.copy(self)
        writer._stop = stop
        return writer

    def search(
        self,
        attempts: Sequence[Attempt],
        output: Output | None = None,
        steering: Steering | None = None,
    ) -> list[list[Hypothesis]]:
        """Add what each attempt finds to its draft."""
        if not attempts:
            return []
        queries = list(map(self._query, attempts))
        found = beam_search(
            self.model.network, output or self.output, queries, steering, self._stop
        )
        found = self._without_budgets(queries, found, output or self.output)
        for attempt, query, hypotheses in zip(attempts, queries, found, strict=True):
            words = self._words_of_tokens(attempt, len(query.source))
            typed = self.model.target.beginning(attempt.draft.prefix)
            renderings = (self._render(h, typed, words, attempt) for h in hypotheses)
            attempt.draft.add(filter(None, renderings))
        return found

    def translate(
        self,
        jobs: Sequence[Job],
        width: int,
        margin: float = math.inf,
        output: Output | None = None,
        steering: Steering | None = None,
    ) -> dict[Draft, list[Hypothesis]]:
        """Give every draft translations that meet its demands, whatever their length."""
        found: dict[Draft, list[Hypothesis]] = {}

        def attempt(attempts: list[Attempt]) -> None:
            results = zip(attempts, self.search(attempts, output, steering), strict=True)
            found.update((attempt.draft, own) for attempt, own in results if own)

        drafts = [draft for job in jobs for draft in job.drafts]
        attempt([Attempt(draft, width, margin) for draft in drafts])
        wider = max(width, _SECOND_BEAM)
        unsound = [draft for draft in drafts if not draft.has_sound]
        attempt([Attempt(d, wider, avoided=d.source_words, may_repeat=False) for d in unsound])
        for job in jobs:
            job.assign_required(self._strain)
        attempt([Attempt(draft, wider) for draft in drafts if draft.forced])
        for draft in drafts:
            draft.spare_names()
        return found

    def _without_budgets(
        self, queries: Sequence[Query], found: list[list[Hypothesis]], output: Output
    ) -> list[list[Hypothesis]]:
        """Told its length, a model is sure even of a poor line. So score those again, untold."""
        network = self.model.network
        told = [at for at, query in enumerate(queries) if query.budget is not None]
        dictated = [
            Query(
                queries[at].source, 1, len(h.gains), prefix=[[t] for t in (*h.tokens, network.end)]
            )
            for at in told
            for h in found[at]
        ]
        if dictated:
            again = chain(*beam_search(network, output, dictated, stop=self._stop))
            for at in told:
                found[at] = list(islice(again, len(found[at])))
        return found

    def _strain(self, draft: Draft, phrase: str) -> float:
        """The nats that a sentence's best translation loses by having to hold a phrase."""
        free = self._query(Attempt(draft, _SECOND_BEAM))
        tokens = self.model.target.encode(phrase)
        queries = [free, replace(free, required=[tokens])]
        found = beam_search(self.model.network, self.output, queries, stop=self._stop)
        best, forced = (max((sum(h.gains) for h in own), default=-math.inf) for own in found)
        return best - forced

    def _query(self, attempt: Attempt) -> Query:
        model, draft, encode = self.model, attempt.draft, self.model.target.encode
        source = model.source_tokens(" ".join(without(draft.words, attempt.trim.hidden)))
        prefix = model.target.beginning(draft.prefix).choices
        required = [encode(text) for text in draft.forced]
        forms = {f for text in draft.banned for f in (text, text.lower(), text.capitalize())}
        length = 2 * (len(source) - len(model.prompt)) + 6 + len(prefix) + sum(map(len, required))
        return Query(
            source,
            attempt.width,
            min(length, model.network.max_tokens),
            attempt.margin,
            prefix,
            required=list(filter(None, required)),
            banned=list(filter(None, map(encode, (*forms, *attempt.avoided)))),
            budget=attempt.budget,
            may_repeat=attempt.may_repeat,
        )

    def _words_of_tokens(self, attempt: Attempt, tokens: int) -> NDArray[np.float32]:
        """1 where a source token spells part of a word. → (source tokens, all the draft's words)"""
        vocabulary, words = self.model.source, attempt.draft.words
        shown = (index for index in range(len(words)) if index not in attempt.trim.hidden)
        owners = [-1] * len(self.model.prompt)
        for index, word in zip(shown, without(words, attempt.trim.hidden), strict=True):
            owners += (index if vocabulary.is_spoken(t) else -1 for t in vocabulary.encode(word))
        owners = [*owners, *[-1] * tokens][: tokens - 1]
        # The extra row, of zeros, is that of owner −1.
        return np.eye(len(words) + 1, len(words), dtype=np.float32)[[*owners, -1]]

    def _render(
        self, hypothesis: Hypothesis, typed: Beginning, words: NDArray[np.float32], attempt: Attempt
    ) -> Rendering | None:
        """What the translator has typed stays as it is, and is not scored."""
        pieces = self.model.target.pieces(hypothesis.tokens)
        ending = self._letters.fill_in("".join(pieces[typed.settled :]).replace("  ", " "))
        if not ending:
            return None
        text = (typed.settled_text + ending).strip()
        return Rendering(
            text,
            self.count(text),
            pieces,
            hypothesis.gains[typed.settled :],
            hypothesis.attention.numpy()[:-1] @ words,
            attempt.trim,
            counted=attempt.budget is not None,
        )
