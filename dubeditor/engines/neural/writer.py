"""Run the beam search on drafts: text in, renderings out."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dubeditor.engines.neural.beam import Hypothesis, Query, Steering, beam_search
from dubeditor.engines.neural.model import TranslationModel
from dubeditor.engines.neural.output import Output
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.rendering import Rendering
from dubeditor.engines.text.spelling import MissingLetters
from dubeditor.speech.languages import Language
from dubeditor.speech.syllables import SyllableCounter


class Writer:
    def __init__(self, model: TranslationModel, target: Language, count: SyllableCounter) -> None:
        self.model = model
        self.count = count
        self._letters = MissingLetters(target.base, model.target)
        self.output = Output(model.network, model.target.text_tokens())

    def search(
        self,
        drafts: Sequence[Draft],
        width: int,
        output: Output | None = None,
        steering: Steering | None = None,
        margin: float = math.inf,
    ) -> list[list[Hypothesis]]:
        """Add what one beam search finds to each draft."""
        if not drafts:
            return []
        queries = [self._query(draft, width) for draft in drafts]
        found = beam_search(self.model.network, output or self.output, queries, steering, margin)
        for draft, query, hypotheses in zip(drafts, queries, found, strict=True):
            words = self._words_of_tokens(draft.text, len(query.source))
            renderings = (self._render(h, draft, len(query.prefix), words) for h in hypotheses)
            draft.add(filter(None, renderings))
        return found

    def _query(self, draft: Draft, width: int) -> Query:
        model, encode = self.model, self.model.target.encode
        source, prefix = model.source_tokens(draft.text), encode(draft.prefix)
        required = [
            tokens
            for text in draft.to_force()
            if text not in draft.prefix
            if (tokens := encode(text))
        ]
        forms = {f for p in draft.banned for f in (p.text, p.text.lower(), p.text.capitalize())}
        length = 2 * (len(source) - len(model.prompt)) + 6 + len(prefix) + sum(map(len, required))
        banned = list(filter(None, map(encode, forms)))
        return Query(source, width, min(length, model.network.max_tokens), prefix, required, banned)

    def _words_of_tokens(self, text: str, tokens: int) -> NDArray[np.float32]:
        """1 where a source token spells part of a word. → (source tokens, words)"""
        vocabulary, words = self.model.source, text.split()
        owners = [-1] * len(self.model.prompt)
        for index, word in enumerate(words):
            owners += (index if vocabulary.is_spoken(t) else -1 for t in vocabulary.encode(word))
        # The extra row, of zeros, is that of owner −1.
        return np.eye(len(words) + 1, len(words), dtype=np.float32)[[*owners[: tokens - 1], -1]]

    def _render(
        self, hypothesis: Hypothesis, draft: Draft, typed: int, words: NDArray[np.float32]
    ) -> Rendering | None:
        """`typed` tokens are the translator's prefix: it stays as it is, and is not scored."""
        vocabulary = self.model.target
        tokens, gains = hypothesis.tokens[typed:], hypothesis.gains[typed:]
        ending = self._letters.fill_in(vocabulary.spell(tokens))
        if ending is None or not tokens:
            return None
        text = (draft.prefix.removesuffix(" ") + ending).strip()
        joints = [g for t, g in zip(tokens, gains, strict=False) if vocabulary.continues_word(t)]
        return Rendering(
            text,
            self.count(text),
            log_probability=sum(gains),
            tokens=len(gains),
            closing=sum(gains[-2:]),
            weakest_joint=min(joints, default=0.0),
            joints=len(joints),
            coverage=hypothesis.attention.numpy().sum(0) @ words,
        )
