"""Choose source words to hide from the model, so that it writes a shorter line.

A model that is pushed to stop early breaks its grammar. Given a shorter source, it keeps it.
"""

from collections.abc import Iterator, Sequence, Set
from heapq import nsmallest
from itertools import product

import numpy as np

from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.lexicon import is_negated, vowel_groups
from dubeditor.engines.text.phrasing import Phrasing
from dubeditor.engines.text.rendering import Floats, Rendering, Trim

_LONGEST = 10  # words
_FEWEST_LEFT = 2
_MORE_PHRASES, _EXTENDED = 3, 12

# What speaks against a trim.
_PER_SYLLABLE_TOO_MANY, _PER_SYLLABLE_TOO_FEW, _PER_WORD = 1.0, 0.55, 0.15
_ROUGH = (0.0, 0.6, 2.0)  # by roughness
_AT_END = -0.5


def trims(draft: Draft, excess: int) -> list[Trim]:
    """Words whose loss would save about `excess` syllables, the most promising choice first."""
    phrasing = Phrasing(draft.words, draft.source.base)
    syllables = _syllables_by_word(draft.usable[0]).tolist()

    def cost(trim: Trim) -> float:
        surplus: float = sum(syllables[at] for at in trim.hidden) - excess
        miss = max(surplus * _PER_SYLLABLE_TOO_MANY, -surplus * _PER_SYLLABLE_TOO_FEW)
        return miss + _PER_WORD * len(trim.hidden) + awkwardness[trim]

    kept = {essential.text.lower() for essential in draft.essentials}
    vital = [word in kept or is_negated(word, draft.source.base) for word in phrasing.words]
    awkwardness: dict[Trim, float] = {}
    for run in _runs(vital):
        trim = Trim(frozenset(run), phrasing.roughness(run))
        awkwardness[trim] = _ROUGH[trim.roughness] + _AT_END * (run.stop == len(vital))

    # A long sentence does better to lose several phrases that it can spare than one long stretch.
    spare = [trim for trim in awkwardness if not trim.roughness]
    for _ in range(_MORE_PHRASES):
        for trim, more in product(nsmallest(_EXTENDED, awkwardness, key=cost), spare):
            hidden = trim.hidden | more.hidden
            if trim.hidden.isdisjoint(more.hidden) and len(vital) - len(hidden) >= _FEWEST_LEFT:
                awkwardness.setdefault(Trim(hidden, trim.roughness), awkwardness[trim])
    distinct: dict[frozenset[int], Trim] = {}
    for trim in sorted(awkwardness, key=cost):
        distinct.setdefault(trim.hidden, trim)
    return list(distinct.values())


def without(words: Sequence[str], hidden: Set[int]) -> list[str]:
    """The other words, as a sentence that begins and ends as the whole one did."""
    rest = [word for at, word in enumerate(words) if at not in hidden]
    if 0 in hidden and words[0][0].isupper():
        rest[0] = rest[0][0].upper() + rest[0][1:]
    if len(words) - 1 in hidden:
        rest[-1] = rest[-1].rstrip(",;:") + words[-1][len(words[-1].rstrip(".!?")) :]
    return rest


def _runs(vital: Sequence[bool]) -> Iterator[range]:
    longest = min(_LONGEST, len(vital) - _FEWEST_LEFT)
    for start in range(len(vital)):
        for stop in range(start + 1, min(start + longest, len(vital)) + 1):
            if vital[stop - 1]:
                break
            yield range(start, stop)


def _syllables_by_word(rendering: Rendering) -> Floats:
    """Share out a translation's syllables among the source words that it attended to."""
    shares = rendering.alignment.astype(float) ** 2
    shares /= shares.sum(1, keepdims=True) + 1e-9
    syllables: Floats = np.array([vowel_groups(piece) for piece in rendering.pieces]) @ shares
    syllables *= rendering.syllables / max(syllables.sum(), 1)
    return syllables
