"""Text to tokens and back as the paper does it: Moses's words, cut by byte-pair encoding."""

import html
import io
import math
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from sacremoses import MosesDetokenizer, MosesTokenizer
from subword_nmt.apply_bpe import BPE

from dubeditor.engines.neural.vocabulary import UNKNOWN, Vocabulary

SPECIALS = ("<s>", "<pad>", "</s>", UNKNOWN)  # in fairseq's order
PAD, END = 1, 2
GOES_ON = "@@"
_HYPHEN = "@-@"
# Spaces that Moses leaves, in "2: 30", "km / h", "... and" and "« yes »".
_TIGHT = re.compile(r"(?<=\d:) (?=\d\d\b)| (?=/)|(?<=/) |(?<=^\.\.\.) ")
_QUOTED = re.compile("(?<=«) | (?=»)")
_UNSPACED = "\u1100"  # Moses writes some scripts from here on without spaces

Dictionary = dict[str, int]  # each piece after the specials, in order, with how often it was seen


@cache
def _tokenizer(language: str) -> MosesTokenizer:
    return MosesTokenizer(language)


@lru_cache(2**17)
def moses_words(chunk: str, language: str, escape: bool = False, dashes: bool = False) -> list[str]:
    """Of a text without spaces. Moses is slow, and running text has few different ones."""
    return list(_tokenizer(language).tokenize(chunk, dashes, escape=escape))


class SubwordVocabulary(Vocabulary):
    """The dictionary shows how its text was prepared. Without `codes`, the longest pieces win."""

    def __init__(self, dictionary: Dictionary, codes: str, language: str) -> None:
        pieces = [*SPECIALS, *dictionary]
        super().__init__({piece: token for token, piece in enumerate(pieces)}, _text_of)
        self._goes_on = [piece.endswith(GOES_ON) for piece in pieces]
        total = sum(dictionary.values()) + 1
        counts = (*[0] * len(SPECIALS), *dictionary.values())
        self._log_shares = [math.log((count + 0.5) / total) for count in counts]
        self._bpe = BPE(io.StringIO(codes), vocab=set(dictionary)) if codes else None
        self._language = language
        self._escaped = any(piece.startswith(("&apos;", "&quot;")) for piece in dictionary)
        self._cased = any(piece != piece.lower() for piece in dictionary)
        self._detokenizer = MosesDetokenizer(language)
        self._chunk = lru_cache(2**17)(self._encode_chunk)
        self._spacing = lru_cache(2**12)(self._find_spacing)

    def encode(self, text: str) -> list[int]:
        return [token for chunk in text.split() for token in self._chunk(chunk)]

    def pieces(self, tokens: Sequence[int]) -> list[str]:
        words = list(self._words(tokens))
        # Only punctuation decides the spaces, so most sentences look alike.
        texts = map(self.word, words)
        outline = tuple("a" if text.isalpha() and text < _UNSPACED else text for text in texts)
        pieces = []
        for word, spaced in zip(words, self._spacing(outline), strict=True):
            first, *rest = (self._bare(token).replace(_HYPHEN, "-") for token in word)
            pieces += [" " * spaced + first, *rest]
        return pieces

    def familiarity(self, word: str) -> float:
        return sum(self._log_shares[token] for token in self.encode(word))

    def goes_on(self, token: int) -> bool:
        return self._goes_on[token]

    def word(self, tokens: Sequence[int]) -> str:
        return "".join(map(self._bare, tokens))

    def _bare(self, token: int) -> str:
        return self._texts.get(token, "").lstrip(" ")

    def _words(self, tokens: Sequence[int]) -> Iterator[Sequence[int]]:
        start = 0
        for end, token in enumerate(tokens, 1):
            if not self._goes_on[token] or end == len(tokens):
                yield tokens[start:end]
                start = end

    def _find_spacing(self, words: tuple[str, ...]) -> list[bool]:
        """Whether a space stands before each."""
        text = _TIGHT.sub("", self._detokenizer.detokenize(words, unescape=False))
        rest, spaced = " " + (text if self._language == "fr" else _QUOTED.sub("", text)), []
        for word in words:
            spaced.append(rest.startswith(" "))
            rest = rest.lstrip(" ")[len(word.replace(_HYPHEN, "-")) :]
        return spaced

    def _encode_chunk(self, chunk: str) -> list[int]:
        text = chunk if self._cased else chunk.lower()
        words = moses_words(text, self._language, self._escaped, _HYPHEN in self._ids)
        if self._bpe:
            pieces = self._bpe.segment_tokens(words)
        else:
            pieces = [piece for word in words for piece in self._longest_pieces(word)]
        return [self._ids.get(piece, self._unknown) for piece in pieces]

    def _longest_pieces(self, word: str) -> list[str]:
        pieces, rest = [], word
        while rest not in self._ids:
            heads = (rest[:size] for size in range(len(rest) - 1, 0, -1))
            if not (head := next((head for head in heads if head + GOES_ON in self._ids), "")):
                return [word]
            pieces.append(head + GOES_ON)
            rest = rest[len(head) :]
        return [*pieces, rest]


def _text_of(piece: str) -> str:
    return " " + html.unescape(piece.removesuffix(GOES_ON))
