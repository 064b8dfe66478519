"""Whether a dub says the numbers of its source, in digits or in words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from text_to_num import alpha2digit, text2num

from dubeditor.engines.text.lexicon import WORD
from dubeditor.engines.text.numbers import Number, spelt_numbers
from dubeditor.speech.languages import Language
from dubeditor.workflow.checks.number_words import CLOCK, FRACTION, HINTS, LOOSE, NO_NUMBER

_PARSED = NO_NUMBER.keys()  # the languages that text2num reads
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?!\d)")
_SERIES = re.compile(r"\d+(?:\.\d+){2,}")  # a date, or a version
_JOINER = re.compile(r"(?<=[^\W\d])['’-](?=\w)")
_FIGURE = re.compile(r"(\d+(?:[.,]\d+)?)(?: (10{2,12})\b(?![.,]\d))?([^\W\d]*)")
_DECADES = frozenset(range(1920, 2000, 10))  # the 1980s are the eighties
_LONGEST_RUN = 4  # figures
_SHORTEST_WORD, _LONGEST_WORD = 3, 40


@dataclass(frozen=True, slots=True)
class _Figure:
    digits: str
    span: tuple[int, int] = (0, 0)
    written: bool = False  # in digits
    sure: bool = False  # "one" and "second" may be no numbers, and are not missed when they go

    @property
    def value(self) -> Decimal:
        return Decimal(self.digits)

    @property
    def parts(self) -> set[Decimal]:
        """A price or a time may be said as two numbers."""
        whole, _, fraction = self.digits.partition(".")
        return {Decimal(whole), Decimal(fraction if fraction.strip("0") else whole)}


def changed_numbers(
    source: str, source_language: Language, dub: str, dub_language: Language
) -> tuple[list[str], list[str]]:
    """The numbers that only the source has, and those that only the dub has."""
    original, dubbed = _Reading(source, source_language), _Reading(dub, dub_language)
    if lost := original.missing_in(dubbed):  # a name keeps its number words: "Ocean's Eleven"
        own = set(WORD.findall(source.lower()))
        kept = " ".join(word if word in own else "_" for word in WORD.findall(dub.lower()))
        untranslated = _Reading(kept, source_language)
        lost = [each for each in original.missing_in(untranslated) if each in lost]
    added = [each for each in dubbed.missing_in(original) if each.written or each.value != 1]
    if not any(each.sure for each in added):  # "third" may become "fourth", but "one" nothing vague
        lost = [each for each in lost if each.sure or (added and each.value > 1)]
    if not lost:  # a number in words that takes no other's place is an idiom: "unter vier Augen"
        added = [each for each in added if each.written]
    return _digits(lost), _digits(added)


def _digits(figures: list[_Figure]) -> list[str]:
    return list(dict.fromkeys(figure.digits for figure in figures))


class _Reading:
    def __init__(self, text: str, language: Language) -> None:
        self._language = language
        self._text = _GROUPED.sub(lambda number: number[0].replace(number[1], ""), text.lower())
        self._text = _SERIES.sub(lambda series: series[0].replace(".", "/"), self._text)
        self._figures = list(self._read())

    def missing_in(self, other: _Reading) -> list[_Figure]:
        said = {figure.value for figure in other._figures}
        missing = [each for each in self._figures if each.value not in said]
        if not missing:
            return []
        said |= other._implied(both := f"{self._text} {other._text}")
        if FRACTION.search(both):
            said.update(map(Decimal, (15, 30, 45)))  # minutes
        said.update(list(self._regrouped(other, said)))
        return [each for each in missing if each.value not in said and not other._sounds_like(each)]

    def _read(self) -> Iterator[_Figure]:
        base, text = self._language.base, self._text
        written = {digits for digits, *_ in _FIGURE.findall(text)}
        if base in _PARSED:
            text = re.sub(rf"\b(?:{NO_NUMBER[base]})\b", "_", text)
            text = alpha2digit(_JOINER.sub(" ", text), base, threshold=0)
        else:
            for number in spelt_numbers(text, self._language.voice):
                yield _Figure(min(number.forms))
        for found in _FIGURE.finditer(text):
            digits, scale, ending = found.groups()
            plain = digits.replace(",", ".")
            if scale and scale not in written:  # "2.5 million"
                plain = f"{(Decimal(plain) * int(scale)).normalize():f}"
            elif scale:
                yield _Figure(scale, found.span(), written=True, sure=True)
            ordinal = bool(ending) or (base in ("da", "de") and text.startswith(". ", found.end()))
            if digits in written:
                if Decimal(plain) or digits == "0":  # not the minutes of 10:00
                    yield _Figure(plain, found.span(), written=True, sure=True)
            else:
                loose = (idiom := LOOSE.get(plain)) and idiom.search(self._text)
                yield _Figure(
                    plain, found.span(), sure=Decimal(plain) > 1 and not (ordinal or loose)
                )

    def _implied(self, both: str) -> set[Decimal]:
        """What else the text may be taken to say. `both` holds source and dub."""
        values = {figure.value for figure in self._figures}
        for word in WORD.findall(self._text):
            values.update(map(Decimal, HINTS.get(word, ())), self._leading_number(word))
        values.update(joined for run in self._runs() for joined in _joined(run))
        values |= {value - 1900 for value in values if value in _DECADES}
        values |= {value + 1900 for value in values if value + 1900 in _DECADES}
        if FRACTION.search(both):  # "halb drei" is half past two
            values |= {value + step for value in values if value <= 12 for step in (-1, 1)}
        if CLOCK.search(both):
            values |= {value + step for value in values if value <= 24 for step in (-12, 12)}
        return values

    def _regrouped(self, other: _Reading, said: set[Decimal]) -> Iterator[Decimal]:
        """Those of its figures that the other text joins or divides: 19 84 and 1984."""
        for run in self._runs():
            if said.intersection(_joined(run)):
                yield from map(Decimal, run)
        yield from (each.value for each in self._figures if each.parts <= said)
        own = {each.value for each in self._figures}
        yield from (part for each in other._figures if each.parts <= own for part in each.parts)

    def _runs(self) -> Iterator[list[str]]:
        """Figures that stand close together, two or more at a time."""
        for start, figure in enumerate(self._figures):
            run = [figure.digits]
            for last, following in pairwise(self._figures[start : start + _LONGEST_RUN]):
                if following.span[0] - last.span[1] > len(" euros "):
                    break
                run = [*run, following.digits]
                yield run

    def _leading_number(self, word: str) -> list[Decimal]:
        """The five of "fünfjährig"."""
        if self._language.base in _PARSED:
            for end in range(min(len(word), _LONGEST_WORD), _SHORTEST_WORD - 1, -1):
                with suppress(ValueError):
                    return [Decimal(text2num(word[:end], self._language.base))]
        return []

    def _sounds_like(self, figure: _Figure) -> bool:
        """For a language whose number words only espeak-ng knows."""
        if self._language.base in _PARSED:
            return False
        words = " ".join(WORD.findall(self._text))
        return Number("", frozenset([figure.digits]), self._language.voice).kept_in(words)


def _joined(run: list[str]) -> tuple[Decimal, Decimal]:
    """19 84 is a year or a price."""
    first, *rest = (digits.replace(".", "") for digits in run)
    return Decimal("".join((first, *rest))), Decimal(f"{first}.{''.join(rest)}")
