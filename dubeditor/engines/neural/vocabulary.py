"""Text to token ids and back."""

import re
from collections.abc import Iterable, Sequence

import sentencepiece

WORD_START = "▁"
_UNKNOWN = "<unk>"
_SPECIAL = re.compile(r"<[^<>]+>|>>.+<<")


class Vocabulary:
    """One side of a model. SentencePiece cuts the text, but the ids are the model's own."""

    def __init__(self, cutter: sentencepiece.SentencePieceProcessor, ids: dict[str, int]) -> None:
        self._cutter = cutter
        self.ids = ids
        self._unknown = ids.get(_UNKNOWN, 0)
        self.pieces = {token: piece for piece, token in ids.items()}

    def encode(self, text: str) -> list[int]:
        return [self.ids.get(piece, self._unknown) for piece in self._cutter.encode_as_pieces(text)]

    def decode(self, tokens: Iterable[int]) -> str:
        return " ".join(
            "".join(map(self.pieces.__getitem__, tokens)).replace(WORD_START, " ").split()
        )

    def can_spell(self, text: str) -> bool:
        return self._unknown not in self.encode(text)

    def familiarity(self, word: str) -> float:
        """The word's log probability in the model's training text, going by its pieces."""
        return sum(map(self._cutter.get_score, self._cutter.encode(word)))

    def text_tokens(self) -> Sequence[int]:
        """All but <unk>, <pad>, language tags and the like."""
        return [token for piece, token in self.ids.items() if not _SPECIAL.fullmatch(piece)]
