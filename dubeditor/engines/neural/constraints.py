"""Phrases that a translation has to contain."""

from collections.abc import Sequence

import torch
from torch import Tensor

Phrase = Sequence[int]

_NO_TOKEN = -1


class Phrases:
    """Follows each row's progress through the phrases of its query."""

    def __init__(self, phrases: Sequence[Sequence[Phrase]]) -> None:
        count = max(map(len, phrases))
        longest = max((len(phrase) for own in phrases for phrase in own), default=0)
        self._tokens = torch.full((len(phrases), count, longest + 1), _NO_TOKEN)
        for query, own in enumerate(phrases):
            for index, phrase in enumerate(own):
                self._tokens[query, index, : len(phrase)] = torch.tensor(phrase)
        self.count = count

    def start(self) -> Tensor:
        """Tokens matched so far. → (queries, phrases)"""
        return torch.zeros(self._tokens.shape[:2], dtype=torch.long)

    def awaited(self, query: Tensor, matched: Tensor) -> Tensor:
        """The token that would carry each phrase on, or a negative one when it is complete."""
        return self._tokens[query].gather(2, matched[:, :, None]).squeeze(2)

    def advance(self, query: Tensor, matched: Tensor, token: Tensor) -> Tensor:
        """(rows,), (rows, phrases), (rows,) → (rows, phrases)"""
        awaited, token = self.awaited(query, matched), token[:, None]
        begun_anew = (self._tokens[query, :, 0] == token).long()
        return matched.where(
            awaited == _NO_TOKEN, (matched + 1).where(awaited == token, begun_anew)
        )
