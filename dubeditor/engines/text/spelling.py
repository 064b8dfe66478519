"""Put a source into the spelling that a model was trained on."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse
from typing import Protocol

from dubeditor.engines.text.lexicon import WORD, rare_letters
from dubeditor.engines.text.names import Familiarity

UNKNOWN_LETTER = "\ufffd"

_INITIALISM = 3  # letters; among small letters, "US" is meant as written and "NEVER" is shouted
_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "\n": " "})
_UNDECOMPOSED = str.maketrans(
    dict(zip("łŁøØđĐıðÐ", "lLoOdDidD", strict=True))
    | {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "þ": "th", "Þ": "Th"}
)
_SENTENCE_START = re.compile(r"(^\W*|[.!?]\W*\s\W*)([^\W\d_])")
_WORD_WITH_GAP = re.compile(rf"\w*{UNKNOWN_LETTER}[\w{UNKNOWN_LETTER}]*")
_NEVER_WRITTEN = re.compile(r"ë(?!l|s?$)|(?<![aou])ï|œ(?![diu])")
_WORD_AND_ENDING = re.compile(r"\b[^\W\d_]+(?:'[^\W\d_]+)?\b")


class Lexicon(Protocol):
    """What a model's vocabulary tells about spelling."""

    def can_spell(self, text: str) -> bool: ...
    def familiarity(self, word: str) -> float: ...


def in_normal_case(text: str, language: str, familiarity: Familiarity) -> str:
    """Give words in capitals the case in which the model knows them best: "Tom", "FBI", "house"."""
    text = unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS)
    shouted = not any(map(str.islower, text))

    def recase(match: re.Match[str]) -> str:
        word, mark, ending = match[0].partition("'")
        if not word.isupper() or (len(word) <= _INITIALISM and not shouted):
            return match[0]
        if word == "I" and language == "en":
            return word + mark + ending.lower()
        forms = (word.lower(), word.capitalize(), word)
        return max(forms, key=familiarity) + mark + ending.lower()

    recased = _WORD_AND_ENDING.sub(recase, text)
    if recased == text:
        return text
    return _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), recased)


@dataclass(frozen=True, slots=True)
class Respelling:
    """A sentence in the model's letters: "Muñoz" goes in as "Munoz" and comes back whole."""

    text: str
    originals: dict[str, str]
    lost: tuple[str, ...] = ()  # words and signs that the model has no letters for

    @classmethod
    def of(cls, sentence: str, can_spell: Callable[[str], bool]) -> Respelling:
        originals: dict[str, str] = {}
        if can_spell(sentence):
            return cls(sentence, originals)

        def respell(word: re.Match[str]) -> str:
            if can_spell(word[0]):
                return word[0]
            plain = _without_accents(word[0])
            originals[plain] = word[0]
            return plain

        def known(chunk: str) -> str:
            return chunk if can_spell(chunk) else "".join(c if can_spell(c) else " " for c in chunk)

        text = " ".join(map(known, WORD.sub(respell, sentence).split()))
        lost = (word for word in sentence.split() if not can_spell(_without_accents(word)))
        return cls(" ".join(text.split()), originals, tuple(lost))

    def restore(self, translation: str) -> str:
        if not self.originals:
            return translation
        return WORD.sub(lambda word: self.originals.get(word[0], word[0]), translation)


class MissingLetters:
    """t5-small has no "Ê" or "œ", and writes <unk> for them. The rest of the word tells which."""

    def __init__(self, language: str, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._letters = [c for c in rare_letters(language) if not lexicon.can_spell(c)]

    def fill_in(self, text: str) -> str | None:
        """None if a gap stays."""
        if UNKNOWN_LETTER in text:
            text = _WORD_WITH_GAP.sub(self._best_guess, text)
        return None if UNKNOWN_LETTER in text else text

    def _best_guess(self, gap: re.Match[str]) -> str:
        word = gap[0]
        starts_sentence = not any(map(str.isalnum, gap.string[: gap.start()]))
        if word.startswith(UNKNOWN_LETTER):
            letters = [c for c in self._letters if c.isupper() or not starts_sentence]
        else:
            letters = [c for c in self._letters if c.islower()]
        if word.count(UNKNOWN_LETTER) > 1 or (len(word) == 1 and not starts_sentence):
            return word
        guesses = (word.replace(UNKNOWN_LETTER, letter) for letter in letters)
        return max(filterfalse(_NEVER_WRITTEN.search, guesses), key=self._familiarity, default=word)

    def _familiarity(self, word: str) -> tuple[float, bool]:
        lower = word.lower()
        known = lower if self._lexicon.can_spell(lower) else _without_accents(lower)
        return self._lexicon.familiarity(known), word.islower()


def _without_accents(word: str) -> str:
    decomposed = unicodedata.normalize("NFKD", word.translate(_UNDECOMPOSED))
    return "".join(c for c in decomposed if not unicodedata.combining(c))
