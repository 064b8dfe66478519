"""Count the syllables of a text as it would be spoken."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache

import pyphen

SyllableCounter = Callable[[str], int]


class Counter(StrEnum):
    PHONETIC = "phonetic"
    PYPHEN = "pyphen"


@cache
def syllable_counter(language: str, counter: Counter = Counter.PHONETIC) -> SyllableCounter:
    hyphenator = pyphen.Pyphen(lang=pyphen.language_fallback(language))
    return lambda text: sum(
        len(hyphenator.positions(word)) + 1 for word in text.split() if any(map(str.isalnum, word))
    )
