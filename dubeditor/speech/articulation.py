"""Where in a word the lips close and the stress falls."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate

from dubeditor.speech import espeak
from dubeditor.speech.languages import Language
from dubeditor.speech.nuclei import NUCLEUS
from dubeditor.speech.readings import INITIALISMS

_CACHED_WORDS = 2**15
# Any word is stressed when said alone, even "the". So another follows, one that every voice reads.
_FOLLOWER = "2"
_WITHOUT_WORD_STRESS = ("ko", "vi", "zh")
_STRESS = "ˈ"
_STRESSED_LENGTH = 1.6  # of any other sound

# The letters that may spell each closure. Spanish has a b in "vaca", and German a p in "gelb".
_P, _B, _M = "[pbпбπپب]+", "[bvбπب]+", "[mмμم]+|n(?=[pbmv])"
_SPELLINGS = {"p": _P, "b": _B, "β": _B, "m": _M}
_VOWEL_LETTERS = "[aeiouyæøœıаеиоуыэюяієъαεηιουω]+"


class MarkKind(StrEnum):
    CLOSURE = "closure"
    STRESS = "stress"


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    start: int  # the letters that spell it
    end: int
    at: float  # its middle, from 0 to 1 of the time that the text takes


@dataclass(frozen=True, slots=True)
class Articulation:
    length: float  # in sounds
    marks: tuple[Mark, ...]


@lru_cache(_CACHED_WORDS)
def articulation(word: str, language: Language) -> Articulation:
    sounds = _sounds(word, language)
    lengths = [_STRESSED_LENGTH if _STRESS in sound else 1.0 for sound in sounds]
    ends = list(accumulate(lengths))
    times = [(end - length / 2) / ends[-1] for end, length in zip(ends, lengths, strict=True)]
    letters = "".join(unicodedata.normalize("NFD", letter)[0].lower() for letter in word)
    marks = list(_closures(sounds, times, letters))
    if language.base not in _WITHOUT_WORD_STRESS:
        marks += _stresses(sounds, times, letters)
    return Articulation(sum(lengths), tuple(sorted(marks, key=lambda mark: mark.at)))


def _sounds(word: str, language: Language) -> list[str]:
    said = word if word in INITIALISMS else word.lower().replace("’", "'")
    words = espeak.phonemes(f"{said} {_FOLLOWER}", language.voice)
    return [unicodedata.normalize("NFD", sound) for each in words[:-1] for sound in each]


def _closures(sounds: Sequence[str], times: Sequence[float], letters: str) -> Iterator[Mark]:
    """The lips close once for the "mp" of "lamp"."""
    runs: list[list[int]] = []
    for index, sound in enumerate(sounds):
        if sound[0] in _SPELLINGS:
            if runs and runs[-1][-1] == index - 1:
                runs[-1].append(index)
            else:
                runs.append([index])
    taken = 0
    for run in runs:
        at = (times[run[0]] + times[run[-1]]) / 2
        spelling = "|".join(_SPELLINGS[sounds[index][0]] for index in run)
        found = re.compile(f"(?:{spelling})+").finditer(letters, taken)
        start, taken = _nearest([each.span() for each in found], at, len(letters))
        yield Mark(MarkKind.CLOSURE, start, taken, at)


def _stresses(sounds: Sequence[str], times: Sequence[float], letters: str) -> Iterator[Mark]:
    vowels = [index for index, sound in enumerate(sounds) if NUCLEUS.search(sound)]
    spelt = [each.span() for each in re.finditer(_VOWEL_LETTERS, letters)]
    for syllable, index in enumerate(vowels):
        if _STRESS in sounds[index]:
            places = [spelt[syllable]] if len(spelt) == len(vowels) else spelt
            if syllable == 0:
                places = places[:1]  # not the silent e of "fire"
            yield Mark(MarkKind.STRESS, *_nearest(places, times[index], len(letters)), times[index])


def _nearest(places: Sequence[tuple[int, int]], at: float, size: int) -> tuple[int, int]:
    """Where no letter spells the sound, as in a number, the character that is said at the time."""
    guess = int(at * size)
    return min(
        places, key=lambda place: abs(sum(place) / 2 - at * size), default=(guess, guess + 1)
    )
