"""Put a source into the spelling that a model was trained on."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from dubeditor.engines.text.lexicon import WORD
from dubeditor.engines.text.names import Familiarity

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "\n": " "})
_UNDECOMPOSED = str.maketrans(
    dict(zip("łŁøØđĐıðÐ", "lLoOdDidD", strict=True)) | {"æ": "ae", "Æ": "Ae", "þ": "th", "Þ": "Th"}
)
_SENTENCE_START = re.compile(r"(^\W*|[.!?]\W*\s\W*)([^\W\d_])")
_WORD_AND_ENDING = re.compile(r"\b[^\W\d_]+(?:'[^\W\d_]+)?\b")


def in_normal_case(text: str, language: str, familiarity: Familiarity) -> str:
    """Give words in capitals the case in which the model knows them best: "Tom", "FBI", "house"."""
    text = unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS)
    shouted = not any(map(str.islower, text))

    def recase(match: re.Match[str]) -> str:
        word, mark, ending = match[0].partition("'")
        if not word.isupper() or (len(word) == 1 and not shouted):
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

    @classmethod
    def of(cls, sentence: str, can_spell: Callable[[str], bool]) -> "Respelling":
        originals: dict[str, str] = {}
        if can_spell(sentence):
            return cls(sentence, originals)

        def respell(word: re.Match[str]) -> str:
            if can_spell(word[0]):
                return word[0]
            decomposed = unicodedata.normalize("NFKD", word[0].translate(_UNDECOMPOSED))
            plain = "".join(c for c in decomposed if not unicodedata.combining(c))
            originals[plain] = word[0]
            return plain

        text = "".join(c if can_spell(c) else " " for c in WORD.sub(respell, sentence))
        return cls(" ".join(text.split()), originals)

    def restore(self, translation: str) -> str:
        if not self.originals:
            return translation
        return WORD.sub(lambda word: self.originals.get(word[0], word[0]), translation)
