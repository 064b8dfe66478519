"""Find the numbers in a sentence, and tell whether a translation still has them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from dubeditor.engines.text.lexicon import WORD
from dubeditor.script.vocabulary import word_set
from dubeditor.speech.espeak import phonemes

_NUMBER = re.compile(r"\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*")
_THOUSANDS = re.compile(r"\D(?=\d{3}(?!\d))")
_CLOCK = re.compile(r"\b(\d\d?)(?:[:.](\d\d))?\s*(?:([ap])\.?m\b\.?|o'clock)", re.IGNORECASE)
# Said with an ending or as an article, which the bare number does not sound like.
_INFLECTED = re.compile(r"(?<![\d.,:])(?:\d\d?(?:st|nd|rd|th|[ºª]|e|er)\b|1(?![\d]|[.,:]\d))")
_NOT_SOUNDS = re.compile("[ˈˌːʔ-]")
_LONGEST_SPELT = 4  # digits
# These sound like numbers.
_HOMOPHONES = word_set("to too for fore ate cette cet vin vain vint dis dit dise si scie neuf sei")


@dataclass(frozen=True, slots=True)
class Number:
    text: str  # as the source has it; empty for one that it spells out
    forms: frozenset[str]  # in plain notation; any one will do
    voice: str  # of the translation's language

    def kept_in(self, translation: str) -> bool:
        written = set(map(_plain, _NUMBER.findall(translation)))
        parts = set(re.findall(r"\d+", translation))  # "10.30" may become "10 h 30"
        if any(form in written or parts.issuperset(form.split(".")) for form in self.forms):
            return True
        # "2" and "zwei" sound the same, which spares us number words for every language.
        said = " ".join(_sound(word, self.voice) for word in WORD.findall(translation.lower()))
        return any(
            re.search(
                rf"(?<!\S){' ?'.join(map(re.escape, _sound(form, self.voice)))}\S{{0,3}}(?!\S)",
                said,
            )
            for form in self.forms
            if form.isdecimal() and len(form) <= _LONGEST_SPELT
        )


def find_numbers(sentence: str, voice: str) -> list[Number]:
    numbers = []
    for hour, minutes, half in _CLOCK.findall(sentence):
        hours = {hour, str(int(hour) % 12 + 12 * (half.lower() != "a"))}
        numbers.append(Number(hour, frozenset(hours), voice))
        if minutes.strip("0"):
            numbers.append(Number(minutes, frozenset([minutes]), voice))
    for text in _NUMBER.findall(_INFLECTED.sub("", _CLOCK.sub("", sentence))):
        numbers.append(Number(text, frozenset([_plain(text)]), voice))
    return list(dict.fromkeys(numbers))


def spelt_numbers(translation: str, voice: str) -> list[Number]:
    """The common numbers that are written as words. "One" is too often an article to count."""
    known = _number_sounds(voice)
    words = (word for word in WORD.findall(translation.lower()) if word not in _HOMOPHONES)
    found = (known.get(_sound(word, voice)) for word in words)
    return [Number("", frozenset([digits]), voice) for digits in found if digits]


def _plain(number: str) -> str:
    """1250.50, for "1,250.50" and for "1 250,50"."""
    return _THOUSANDS.sub("", number).replace(",", ".")


@cache
def _number_sounds(voice: str) -> dict[str, str]:
    numbers = map(str, (*range(2, 20), *range(20, 100, 10)))
    return {_sound(digits, voice): digits for digits in numbers}


@lru_cache(2**14)
def _sound(word: str, voice: str) -> str:
    return _NOT_SOUNDS.sub("", "".join(sound for part in phonemes(word, voice) for sound in part))
