"""Phrases that a translation has to contain, or must not."""

from collections.abc import Sequence

import torch
from torch import Tensor

Phrase = Sequence[int]

NO_TOKEN = -1


def padded(lists: Sequence[Sequence[Phrase]]) -> Tensor:
    """→ (lists, phrases, tokens), with room to look two tokens past any phrase"""
    longest = max((len(phrase) for own in lists for phrase in own), default=0)
    tokens = torch.full((len(lists), max(map(len, lists)), longest + 2), NO_TOKEN)
    for row, own in enumerate(lists):
        for index, phrase in enumerate(own):
            tokens[row, index, : len(phrase)] = torch.tensor(phrase, dtype=torch.long)
    return tokens


class Phrases:
    """Follows each row's progress through the phrases of its query."""

    def __init__(self, phrases: Sequence[Sequence[Phrase]]) -> None:
        self._tokens = padded(phrases)
        self._matched = torch.zeros(self._tokens.shape[:2], dtype=torch.long)  # (rows, phrases)

    def awaited(self, query: Tensor) -> Tensor:
        """The token that would carry each phrase on, if it is not complete. → (rows, phrases)"""
        return self._at(query, self._matched)

    def last_awaited(self, query: Tensor) -> Tensor:
        """The token that would complete each phrase, if one would. → (rows, phrases)"""
        return self.awaited(query).where(self._at(query, self._matched + 1) == NO_TOKEN, NO_TOKEN)

    def matched_after(self, query: Tensor, parent: Tensor, token: Tensor) -> Tensor:
        """Tokens matched if the `parent` rows went on with `token`. → (parents, phrases)"""
        matched, token = self._matched[parent], token[:, None]
        awaited = self._at(query, matched)
        begun_anew = (self._tokens[query, :, 0] == token).long()
        return matched.where(awaited == NO_TOKEN, (matched + 1).where(awaited == token, begun_anew))

    def advance(self, query: Tensor, parent: Tensor, token: Tensor) -> None:
        self._matched = self.matched_after(query, parent, token)

    def start_over(self, query: Tensor) -> None:
        """Watch again for the phrases that are complete."""
        self._matched *= self.awaited(query) != NO_TOKEN

    def _at(self, query: Tensor, index: Tensor) -> Tensor:
        return self._tokens[query[:, None], torch.arange(index.shape[1]), index]
