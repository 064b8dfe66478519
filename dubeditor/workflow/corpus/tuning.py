"""Which pairs a model is tuned on, and so may not learn from."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from dubeditor.errors import DubError
from dubeditor.formats.tmx import Pair

MOST_TUNED_ON = 2000

_HELD_OUT, _MOST_HELD_OUT = 0.05, 1000  # of the different sources
_SEED = 1
_SPOKEN_WORDS = range(3, 15)
_SPARED = 4  # of this many lines of dialogue, at most one is held out
# A whole sentence without the figures, brackets and signs of documents and menus.
_SPOKEN = re.compile(r"[^\d()\[\]{}<>/\\:;%_=|@]+[.!?…。！？؟।][\"'”“’»«]?")


def held_out_count(sources: int, purpose: str) -> int:
    if sources < 2:
        raise DubError(f"The corpus has only one source line, so none is left to {purpose}.")
    return min(math.ceil(_HELD_OUT * sources), _MOST_HELD_OUT)


def hold_out_dialogue(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Pairs to learn from and to tune on. No source is in both."""
    repeats = Counter(source.casefold() for source, _ in pairs)
    count = held_out_count(len(repeats), "tune on")
    distinct = list({pair[0].casefold(): pair for pair in pairs}.values())
    Random(_SEED).shuffle(distinct)
    # Lines that recur are the studio's stock phrases, which the model has to keep.
    distinct.sort(key=lambda pair: repeats[pair[0].casefold()])
    spoken = list(filter(_is_spoken, distinct))
    others = sorted((pair for pair in distinct if not _is_spoken(pair)), key=_is_unwieldy)
    first = len(spoken) // _SPARED
    development = [*spoken[:first], *others, *spoken[first:]][:count]
    held = {source.casefold() for source, _ in development}
    return [pair for pair in pairs if pair[0].casefold() not in held], development


def set_apart(pairs: Sequence[Pair], given: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """The same for a given set, which may be an episode of the archive.

    Each of its pairs leaves the corpus once, so that a stock phrase stays.
    """
    development = list(given)
    if len(given) > MOST_TUNED_ON:
        development = Random(_SEED).sample(development, MOST_TUNED_ON)
    owed, kept = Counter(development), []
    for pair in pairs:
        if owed[pair]:
            owed[pair] -= 1
        else:
            kept.append(pair)
    if not kept:
        raise DubError("The development set is the whole corpus, so none is left to learn from.")
    return kept, development


def _is_spoken(pair: Pair) -> bool:
    return not _is_unwieldy(pair) and all(map(_SPOKEN.fullmatch, pair))


def _is_unwieldy(pair: Pair) -> bool:
    return len(pair[0].split()) not in _SPOKEN_WORDS
