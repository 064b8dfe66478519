"""Find the spoken words in a run of text without spaces, and count them.

espeak-ng is only ever given words, since it reads punctuation and emoji out by name.
"""

import re
import unicodedata
from functools import cache

from dubeditor.speech.languages import Language
from dubeditor.speech.nuclei import count_nuclei, count_word
from dubeditor.speech.readings import INITIALISMS, readings

_BLOCK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"  # kana, Han, Hangul: a syllable a character
_MARK = "\u0300-\u036f\u064b-\u065f\u0900-\u0963\u200c"  # accents and vowel signs, which \w lacks
_LETTER = rf"(?:[^\W\d_{_BLOCK}]|[{_MARK}])"
_ORDINAL_SUFFIX = r"(?i:st|nd|rd|th|ère|ème|er|:[ae]|[ºª])"
WORD = re.compile(
    rf"(?=\w)[{_BLOCK}]"
    rf"|\d+(?:[.,]\d+)*(?:{_ORDINAL_SUFFIX}(?!\w))?"
    rf"|(?=\w){_LETTER}+(?:['’-]{_LETTER}+)*"
)
_WORD_OR_SYMBOL = re.compile(rf"{WORD.pattern}|[&+=%°$€£¥]")
_IS_BLOCK = re.compile(f"[{_BLOCK}]").fullmatch

_PLAIN_TYPOGRAPHY = str.maketrans("’‘ʼ´`‐‑İ", "'''''--I", "\u00ad\u200b")
_ELIDED_ALONE = re.compile(r"(?<![\w'])(?:'s|[cdjlmnst]'|qu')(?![\w'])", re.IGNORECASE)
_HUM = re.compile(r"h+m+|m{2,}h*|mh+|s+h+|sch+t?|p+s+t+|pf+t?|[bg]r{2,}|tsk|z{3,}")
_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]+")
_ROMAN = re.compile(r"(?=..)(X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# Capitals that start as no word does: BKA, NSA, TVA.
_UNSAYABLE = re.compile(r"[BCDFGKLMNPRTV][BCDFGKMPSTV][A-Z]{1,2}")


def count_chunk(chunk: str, language: Language, shouted: bool) -> int:
    """`shouted` says that the whole line is in capitals, which then mark no initialism."""
    text = unicodedata.normalize("NFC", chunk).translate(_PLAIN_TYPOGRAPHY)
    table = readings(language.base).abbreviations
    text = _abbreviation(language.base).sub(lambda found: f" {table[found[0].casefold()]} ", text)
    words = _WORD_OR_SYMBOL.findall(_ELIDED_ALONE.sub(" ", text))
    return sum(_count(word, language, shouted) for word in words)


@cache
def _abbreviation(base: str) -> re.Pattern[str]:
    longest_first = sorted(readings(base).abbreviations, key=len, reverse=True)
    options = "|".join(map(re.escape, longest_first)) or "(?!)"
    return re.compile(rf"(?<![\w'])(?ai:{options})(?:(?<=\.)|(?![\w'-]))")


def _count(word: str, language: Language, shouted: bool) -> int:
    if _IS_BLOCK(word):
        return 1
    if not word[0].isalpha():
        return count_nuclei(word.lower(), language)
    if word in INITIALISMS or (not shouted and _UNSAYABLE.fullmatch(word)):
        return sum(count_nuclei(letter, language) for letter in word)
    # In a shouted line VI and XI are more likely words.
    if (roman := _ROMAN.fullmatch(word)) and not (shouted and word in ("VI", "XI")):
        return count_nuclei(str(10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])), language)

    lower = word.lower()
    if _HUM.fullmatch(lower):
        return 1
    if "-" in word and (parts := _count_broken(word, language, shouted)):
        return parts
    # espeak-ng tells "US" from "us", and "IT" from "it".
    keeps_capitals = word.isupper() and len(word) == 2 and not shouted
    return count_word(word if keeps_capitals else lower, language)


def _count_broken(word: str, language: Language, shouted: bool) -> int:
    """Count "w-w-what", "mm-hmm" or "FBI-Agent" part by part; 0 for a word best read whole."""
    *starts, last = word.split("-")
    false_starts = [
        part
        for part in starts
        if _CONSONANTS.fullmatch(part.lower()) and last.lower().startswith(part.lower())
    ]
    if not false_starts and not any(
        _HUM.fullmatch(part.lower()) or part in INITIALISMS for part in (*starts, last)
    ):
        return 0  # "a-t-il", "est-ce" and "s-a" have fewer syllables than parts
    stammered = set(false_starts)
    whole = [part for part in starts if part not in stammered]
    return len(false_starts) + sum(_count(part, language, shouted) for part in (*whole, last))
