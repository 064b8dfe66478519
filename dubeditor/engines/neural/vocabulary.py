"""Text to token ids and back."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

import sentencepiece
import torch
from torch import Tensor

from dubeditor.engines.text.spelling import UNKNOWN_LETTER

_WORD_START = "▁"
_UNKNOWN = "<unk>"
_SPECIAL = re.compile(r"<[^<>]+>|>>.+<<")
_VOWELS = re.compile("[aeiouyæøœаеиоуыэюяіїєαεηιουω]+")


class Vocabulary:
    """One side of a model. SentencePiece cuts the text, but the ids are the model's own."""

    def __init__(self, cutter: sentencepiece.SentencePieceProcessor, ids: dict[str, int]) -> None:
        self._cutter = cutter
        self._ids = ids
        self._unknown = ids.get(_UNKNOWN, 0)
        self._texts = {
            token: piece.replace(_WORD_START, " ")
            for piece, token in ids.items()
            if not _SPECIAL.fullmatch(piece)
        }
        self._texts[self._unknown] = UNKNOWN_LETTER

    def encode(self, text: str) -> list[int]:
        return [
            self._ids.get(piece, self._unknown) for piece in self._cutter.encode_as_pieces(text)
        ]

    def spell(self, tokens: Iterable[int]) -> str:
        """With a space in front if the first token begins a word."""
        return "".join(map(self._texts.__getitem__, tokens)).replace("  ", " ")

    def text_tokens(self) -> list[int]:
        """All but <pad>, language tags and the like."""
        return list(self._texts)

    def can_spell(self, text: str) -> bool:
        return self._unknown not in self.encode(text)

    def familiarity(self, word: str) -> float:
        """The word's log probability in the model's training text, going by its pieces."""
        return float(sum(map(self._cutter.get_score, self._cutter.encode(word))))

    def is_spoken(self, token: int) -> bool:
        return any(map(str.isalnum, self._texts.get(token, "")))

    def continues_word(self, token: int) -> bool:
        return self._texts[token][:1].isalpha()

    @cached_property
    def vowel_groups(self) -> Tensor:
        """A rough syllable count for each token id; the last entry serves for no token."""
        counts = [0] * (max(self._ids.values()) + 2)
        for token, text in self._texts.items():
            counts[token] = len(_VOWELS.findall(unicodedata.normalize("NFD", text.lower())))
        return torch.tensor(counts, dtype=torch.float32)
