"""Count the syllables of a text as it would be spoken."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache, lru_cache, partial

lazy import pyphen

from dubeditor.errors import DubError
from dubeditor.speech import languages
from dubeditor.speech.numbers import spell_out_notation
from dubeditor.speech.words import WORD, count_chunk

SyllableCounter = Callable[[str], int]

# The search counts the same few thousand words over and over. A full cache holds about 10 MB.
_CACHED_CHUNKS = 2**16

_MARKUP_OR_DIGIT = re.compile(r"[\d<{(\[（【]")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|\{\\[^{}]*\}")
_DIRECTION = re.compile(r"\[[^\[\]]*\]|\((?:[^()]|\([^()]*\))*\)|（[^（）]*）|【[^【】]*】")
_GAP_IN_ABBREVIATION = re.compile(r"\.\s(?=\w{1,3}\.)")  # "z. B."


class Counter(StrEnum):
    PHONETIC = "phonetic"
    PYPHEN = "pyphen"


@cache
def syllable_counter(language: str, counter: Counter = Counter.PHONETIC) -> SyllableCounter:
    """A function from text to its syllables, safe to call from any thread."""
    spoken = languages.language(language)
    return _hyphenation_counter(spoken) if counter == Counter.PYPHEN else _phonetic_counter(spoken)


def _phonetic_counter(language: languages.Language) -> SyllableCounter:
    # Chunks are cached with their punctuation, so a known line costs one split and its look-ups.
    plain, shouted = (
        lru_cache(_CACHED_CHUNKS)(partial(count_chunk, language=language, shouted=shouted))
        for shouted in (False, True)
    )

    def count(text: str) -> int:
        has_notation = _MARKUP_OR_DIGIT.search(text)
        if has_notation:
            text = _without_markup(text)
        chunk_counter = shouted if text.isupper() else plain
        if has_notation:
            text = spell_out_notation(text, language.base)
        return sum(map(chunk_counter, _GAP_IN_ABBREVIATION.sub(".", text).split()))

    return count


def _hyphenation_counter(language: languages.Language) -> SyllableCounter:
    # Left to itself, pyphen takes the alphabetically first region: Britain, Austria, Brazil.
    home = "en_US" if language.base == "en" else f"{language.base}_{language.base.upper()}"
    regional = language.code.replace("-", "_") if language.code != language.base else home
    name = next(filter(pyphen.LANGUAGES.get, (regional, home, language.base)), None)
    if name is None:
        raise DubError(f"pyphen has no dictionary for {language.name}. Use the phonetic counter.")
    hyphenator = pyphen.Pyphen(lang=name)
    return lambda text: sum(
        len(hyphenator.positions(part)) + 1
        for word in WORD.findall(_without_markup(text))
        for part in word.split("-")
    )


def blank_unspoken(text: str) -> str:
    """With spaces for its tags and directions, so that what is spoken keeps its place."""
    for unspoken in (_TAG, _DIRECTION) if _MARKUP_OR_DIGIT.search(text) else ():
        text = unspoken.sub(lambda found: " " * len(found[0]), text)
    return text


def _without_markup(text: str) -> str:
    return _DIRECTION.sub(" ", _TAG.sub("", text))
