"""Find the numbers in a sentence, and tell whether a translation still has them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from dubeditor.engines.text.lexicon import WORD
from dubeditor.speech.espeak import phonemes

_NUMBER = re.compile(r"\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*")
_CLOCK = re.compile(r"\b(\d\d?)(?:[:.](\d\d))?\s*(?:([ap])\.?m\b\.?|o'clock)", re.IGNORECASE)
_NOT_DIGITS = re.compile(r"\D")
_NOT_SOUNDS = re.compile("[ˈˌːʔ-]")
_LONGEST_SPELT = 4  # digits


@dataclass(frozen=True, slots=True)
class Number:
    text: str
    forms: frozenset[str]  # bare digits, any one of which will do
    voice: str  # of the translation's language

    def kept_in(self, translation: str) -> bool:
        written = {_NOT_DIGITS.sub("", number) for number in _NUMBER.findall(translation)}
        if not self.forms.isdisjoint({*written, *re.findall(r"\d+", translation)}):
            return True
        if not self.text.isdecimal() or len(self.text) > _LONGEST_SPELT:
            return False
        # "2" and "zwei" sound the same, which spares us number words for every language.
        said = " ".join(_sound(word, self.voice) for word in WORD.findall(translation.lower()))
        return any(
            re.search(
                rf"(?<!\S){' ?'.join(map(re.escape, _sound(form, self.voice)))}\S{{0,3}}(?!\S)",
                said,
            )
            for form in self.forms
        )


def find_numbers(sentence: str, voice: str) -> list[Number]:
    numbers = []
    for hour, minutes, half in _CLOCK.findall(sentence):
        hours = {hour, str(int(hour) % 12 + 12 * (half.lower() != "a"))}
        numbers.append(Number(hour, frozenset(hours), voice))
        if minutes.strip("0"):
            numbers.append(Number(minutes, frozenset([minutes]), voice))
    for text in _NUMBER.findall(_CLOCK.sub("", sentence)):
        numbers.append(Number(text, frozenset([_NOT_DIGITS.sub("", text)]), voice))
    return list(dict.fromkeys(numbers))


def spelt_numbers(translation: str, voice: str) -> list[Number]:
    """The common numbers that are written as words. "One" is too often an article to count."""
    known = _number_sounds(voice)
    found = {word: known.get(_sound(word, voice)) for word in WORD.findall(translation.lower())}
    return [Number(digits, frozenset([digits]), voice) for digits in found.values() if digits]


@cache
def _number_sounds(voice: str) -> dict[str, str]:
    numbers = map(str, (*range(2, 20), *range(20, 100, 10)))
    return {_sound(digits, voice): digits for digits in numbers}


@lru_cache(2**14)
def _sound(word: str, voice: str) -> str:
    return _NOT_SOUNDS.sub("", "".join(sound for part in phonemes(word, voice) for sound in part))
