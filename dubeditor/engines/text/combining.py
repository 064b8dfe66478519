"""Join the translations of an utterance's sentences over their syllable totals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dubeditor.engines.text.address import Address
from dubeditor.script.wording import join_words

_CHOICES_PER_TOTAL = 3
_MANY_SENTENCES = 8
_TOTALS = 64  # at most, so that the work grows no faster than the sentences
_SWITCH = 0.5  # the score lost by turning from "du" to "Sie" within a line


class Wording(NamedTuple):
    """A scored translation of one or more sentences."""

    text: str
    syllables: int
    score: float  # per token
    tokens: float  # its weight beside other sentences
    omitted: tuple[str, ...] = ()
    address: Address = Address.NONE

    def followed_by(self, other: Wording) -> Wording:
        tokens = self.tokens + other.tokens
        address = self.address | other.address
        switches = address == Address.MIXED and Address.MIXED not in (self.address, other.address)
        return Wording(
            join_words([self.text, other.text]),
            self.syllables + other.syllables,
            (self.score * self.tokens + other.score * other.tokens) / tokens - _SWITCH * switches,
            tokens,
            self.omitted + other.omitted,
            address,
        )


def combine(sentences: Sequence[Sequence[Wording]], limit: int) -> list[Wording]:
    """One wording of each sentence, best first: the best combination for every syllable total,
    and the best of the rest up to `limit` in all.
    """
    choices = _CHOICES_PER_TOTAL if len(sentences) <= _MANY_SENTENCES else 1
    joined = _thin(sentences[0], limit)
    for following in sentences[1:]:
        heads, tails = _best_per_total(joined, choices), _best_per_total(following, choices)
        joined = _thin((head.followed_by(tail) for head in heads for tail in tails), limit)
    return joined


def _ranked_by_total(wordings: Iterable[Wording]) -> Iterator[tuple[int, Wording]]:
    """Best first, each with its rank among those of its length."""
    seen: defaultdict[int, int] = defaultdict(int)
    for wording in sorted(wordings, key=lambda wording: -wording.score):
        yield seen[wording.syllables], wording
        seen[wording.syllables] += 1


def _best_per_total(wordings: Iterable[Wording], count: int) -> list[Wording]:
    return [wording for rank, wording in _ranked_by_total(wordings) if rank < count]


def _thin(wordings: Iterable[Wording], limit: int) -> list[Wording]:
    ranked = list(_ranked_by_total(wordings))
    kept = [wording for rank, wording in ranked if rank == 0][:_TOTALS]
    kept += [wording for rank, wording in ranked if rank > 0][: max(0, limit - len(kept))]
    return sorted(kept, key=lambda wording: -wording.score)
