"""The syllables still to say, as the decoder is told them at each step.

A word is paid for when it is complete, since a piece of one cannot be pronounced.
"""

from collections.abc import Sequence
from functools import lru_cache

from dubeditor.engines.neural.conv.subwords import SubwordVocabulary
from dubeditor.speech.syllables import SyllableCounter

WITHHELD = 0
_MOST = 48  # syllables; any more is simply far from the end
COUNTDOWN_STATES = _MOST + 2

Word = tuple[int, ...]  # the tokens of one that is begun


def countdown_state(remaining: int | None) -> int:
    return WITHHELD if remaining is None else 1 + min(max(remaining, 0), _MOST)


class Countdown:
    def __init__(self, vocabulary: SubwordVocabulary, count: SyllableCounter) -> None:
        self._vocabulary, self._count = vocabulary, count
        self._syllables = lru_cache(2**17)(self._count_word)

    def after(self, begun: Word, token: int) -> tuple[Word, int]:
        """The word that is then begun, and the syllables of the one that the token completes."""
        word = (*begun, token)
        return (word, 0) if self._vocabulary.goes_on(token) else ((), self._syllables(word))

    def states(self, tokens: Sequence[int]) -> list[int]:
        """Before each token of a whole translation, and before its end."""
        begun: Word = ()
        said = [0]
        for token in tokens:
            begun, syllables = self.after(begun, token)
            said.append(said[-1] + syllables)
        return [countdown_state(said[-1] - so_far) for so_far in said]

    def _count_word(self, word: Word) -> int:
        text = self._vocabulary.word(word)
        return 0 if "'" in (text[:1], text[-1:]) else self._count(text)  # as in "l'" and "'s"
