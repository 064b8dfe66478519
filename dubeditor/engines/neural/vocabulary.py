"""Text to token ids and back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import sentencepiece
import torch
from torch import Tensor

from dubeditor.engines.text.lexicon import vowel_groups
from dubeditor.engines.text.spelling import UNKNOWN_LETTER

_WORD_START = "▁"
UNKNOWN = "<unk>"
_SPECIAL = re.compile(r"<[^<>]+>|>>.+<<|madeupword\d+")
_MARK = re.compile(r" ?[.,;:!?…\"“”„«»()–—]+")
_ENDINGS = 128  # tokens tried for an unfinished word


class Beginning(NamedTuple):
    choices: list[list[int]]  # the tokens allowed at each position
    settled: int  # how many of the positions spell `settled_text`
    settled_text: str


class Vocabulary(ABC):
    """One side of a model."""

    def __init__(self, ids: dict[str, int], text_of: Callable[[str], str]) -> None:
        """`text_of` a piece has a space in front if the piece can begin a word."""
        self._ids = ids
        self._unknown = ids.get(UNKNOWN, 0)
        self._texts = {
            token: text_of(piece) for piece, token in ids.items() if not _SPECIAL.fullmatch(piece)
        }
        self._texts[self._unknown] = UNKNOWN_LETTER
        self.beginning = lru_cache(8)(self._beginning)  # asked again for every attempt

    @abstractmethod
    def encode(self, text: str) -> list[int]: ...

    @abstractmethod
    def pieces(self, tokens: Sequence[int]) -> list[str]:
        """Each with the space, if any, that stands before it in the text."""

    @abstractmethod
    def familiarity(self, word: str) -> float:
        """The word's log probability in the model's training text, going by its pieces."""

    def _beginning(self, typed: str) -> Beginning:
        """The ways to begin with `typed`. Its last word may be unfinished, and so cut wrongly."""
        head, _, word = typed.rpartition(" ")
        if not word[-1:].isalpha():
            tokens = self.encode(typed)
            return Beginning([[token] for token in tokens], len(tokens), typed.removesuffix(" "))
        settled, last = self.encode(head), self.encode(word)
        longer = (token for token, text in self._texts.items() if text.startswith(f" {word}"))
        if endings := list(islice(longer, _ENDINGS)):
            return Beginning([*([token] for token in settled), endings], len(settled), head)
        return Beginning([[token] for token in settled + last], len(settled + last), typed)

    def text_tokens(self) -> list[int]:
        """All but <pad>, language tags and the like."""
        return list(self._texts)

    def can_spell(self, text: str) -> bool:
        return self._unknown not in self.encode(text)

    def is_spoken(self, token: int) -> bool:
        return any(map(str.isalnum, self._texts.get(token, "")))

    @cached_property
    def vowel_groups(self) -> Tensor:
        """A rough syllable count for each token."""
        return self._table(vowel_groups)

    @cached_property
    def is_mark(self) -> Tensor:
        """Whether each token is punctuation between words."""
        return self._table(lambda text: bool(_MARK.fullmatch(text))).bool()

    def _table(self, measure: Callable[[str], int]) -> Tensor:
        """By token id. The last entry serves for a negative id, which stands for no token."""
        values = [0] * (max(self._ids.values()) + 2)
        for token, text in self._texts.items():
            values[token] = measure(text)
        return torch.tensor(values)


class PieceVocabulary(Vocabulary):
    """SentencePiece cuts the text, but the ids are the model's own."""

    def __init__(self, cutter: sentencepiece.SentencePieceProcessor, ids: dict[str, int]) -> None:
        super().__init__(ids, lambda piece: piece.replace(_WORD_START, " "))
        self._cutter = cutter

    def encode(self, text: str) -> list[int]:
        return [
            self._ids.get(piece, self._unknown) for piece in self._cutter.encode_as_pieces(text)
        ]

    def pieces(self, tokens: Sequence[int]) -> list[str]:
        return list(map(self._texts.__getitem__, tokens))

    def familiarity(self, word: str) -> float:
        return float(sum(map(self._cutter.get_score, self._cutter.encode(word))))
