"""How the target spells the words that it shares with the source: "älskling", "elskling".

Between close languages, most words that the archive lacks are such. Only a word that the target
text has is proposed, so a name or a coinage is still copied.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest

from rapidfuzz.distance import Levenshtein

Rules = dict[str, dict[str, int]]  # what a letter became in each context, and how often

_CONTEXTS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2))  # letters before and after, widening
_ALIKE = 0.5  # the least similarity of a pair that teaches anything
_SHORTEST, _LONGEST = 3, 40
_BEAM = 24
_LEAST = -5.5  # the log probability of a spelling


def learn(pairs: Iterable[tuple[str, str]]) -> Rules:
    rules: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, target in pairs:
        if _is_plain(source) and Levenshtein.normalized_similarity(source, target) >= _ALIKE:
            for at, letters in enumerate(_spelt_as(source, target)):
                for context in _contexts(source, at):
                    rules[context][letters] += 1
    return {context: dict(seen) for context, seen in rules.items() if seen.total() > 1}


def cognates(word: str, rules: Rules, known: Sequence[str]) -> list[tuple[str, float]]:
    """Among the sorted `known` words, with their log probabilities, the likeliest first."""

    def next_known(start: str) -> str:
        return known[min(bisect_left(known, start), len(known) - 1)]

    beam = {"": 0.0} if _is_plain(word) else {}
    for at in range(len(word)):
        longer: dict[str, float] = {}
        for letters, gain in _choices(word, at, rules):
            for start, score in beam.items():
                spelt, total = start + letters, score + gain
                if total > longer.get(spelt, _LEAST) and next_known(spelt).startswith(spelt):
                    longer[spelt] = total
        beam = dict(nlargest(_BEAM, longer.items(), key=lambda entry: entry[1]))
    return [(spelt, score) for spelt, score in beam.items() if next_known(spelt) == spelt]


def _is_plain(word: str) -> bool:
    return word.isalpha() and _SHORTEST <= len(word) <= _LONGEST


def _spelt_as(source: str, target: str) -> list[str]:
    """What each letter became. An added letter goes with the one before it."""
    letters = list(source)
    front = ""
    for edit in Levenshtein.editops(source, target):
        kind, at, target_at = edit.tag, edit.src_pos, edit.dest_pos
        if kind != "insert":
            letters[at] = target[target_at] if kind == "replace" else ""
        elif at:
            letters[at - 1] += target[target_at]
        else:
            front += target[target_at]
    return [front + letters[0], *letters[1:]]


def _contexts(word: str, at: int) -> Iterator[str]:
    padded = f"^^{word}$$"
    return (padded[at + 2 - before : at + 3 + after] for before, after in _CONTEXTS)


def _choices(word: str, at: int, rules: Rules) -> list[tuple[str, float]]:
    """Each context refines the narrower one, as far as it has been seen (Witten and Bell)."""
    shares = {word[at]: 1.0}
    for context in _contexts(word, at):
        if seen := rules.get(context):
            trust, total = len(seen), sum(seen.values())
            shares = {
                letters: (seen.get(letters, 0) + trust * shares.get(letters, 0)) / (total + trust)
                for letters in shares | seen
            }
    likely = nlargest(8, shares.items(), key=lambda entry: entry[1])
    return [(letters, math.log(share)) for letters, share in likely]
