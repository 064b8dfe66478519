"""The ways to translate a stretch of a source: by its forms, by analysis, by spelling, or not."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from dubeditor.engines.phrase.arrays import key_of, places_of
from dubeditor.engines.phrase.cognates import cognates
from dubeditor.engines.phrase.factors import Factor, unread
from dubeditor.engines.phrase.lexicon import Kind
from dubeditor.engines.phrase.model import Parts
from dubeditor.engines.phrase.system import Feature
from dubeditor.engines.phrase.text import UNKNOWN

_PHRASES, _LEMMAS, _INFLECTIONS, _COGNATES = 16, 4, 6, 4  # the most that are tried
_RARE = 3  # times in the archive; so few can be wrongly aligned, or miss a sense
_LIKELY = 0.15  # of a form's second reading
_STRANGE = -9.0  # the log probability of a change of morphology that was never seen
_PHRASE_SCORES = [Feature(at) for at in range(Feature.PHRASE_FORWARD, Feature.PHRASES)]


class Word(NamedTuple):
    form: str
    kind: Kind


class Option(NamedTuple):
    words: tuple[Word, ...]
    features: dict[Feature, float]


class Options:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._target = parts, parts.target
        self._tagged = any(feature >= Feature.POS_MODEL for feature in parts.language_models)
        self._readings = lru_cache(2**16)(self._read)

    def of(self, source: Sequence[Word]) -> list[Option]:
        """There is at least one for a single word."""
        options = list(self._by_forms(source))
        if len(source) == 1:
            (word,) = source
            seen = self._parts.source.count(word.form)
            if seen or word.form.islower():  # an analyser takes the name Kalle for a form of "kall"
                options += self._by_analysis(word)
            if seen <= _RARE:
                options += self._by_spelling(word.form)
            known = any(Feature.COGNATES not in option.features for option in options)
            # The archive says how a name is translated, but cannot have them all.
            if not (known and word.form.islower()):
                options.append(self.copy([word.form]))
        return options

    def copy(self, forms: Sequence[str]) -> Option:
        words = tuple(map(self._word, forms))
        return Option(words, {Feature.COPIED: 1})

    def is_unknown(self, word: Word) -> bool:
        """Whether it can only be copied."""
        return all(Feature.COPIED in option.features for option in self.of([word]))

    def _by_forms(self, source: Sequence[Word]) -> Iterator[Option]:
        table, forms = self._parts.phrases, [word.kind[Factor.FORM] for word in source]
        rows = table.rows[places_of(table.keys, key_of(np.array(forms, np.int32)))][:_PHRASES]
        numbers = _numbers(word.form for word in source)
        for words, length, scores in zip(*(rows[f].tolist() for f in _FIELDS), strict=True):
            readings = [self._readings(form) for form in words[:length]]
            if _numbers(each[0][0].form for each in readings) <= numbers:
                yield from self._generated(readings, dict(zip(_PHRASE_SCORES, scores, strict=True)))

    def _generated(
        self, readings: list[list[tuple[Word, float]]], features: dict[Feature, float]
    ) -> Iterator[Option]:
        """With each form's likeliest tags, and then with one form's second."""
        choices = [[each[0] for each in readings]]
        for at, each in enumerate(readings):
            choices += ([*choices[0][:at], second, *choices[0][at + 1 :]] for second in each[1:])
        for choice in choices:
            words, logs = zip(*choice, strict=True)
            yield Option(words, features | {Feature.TAGGING: sum(logs)})

    def _by_analysis(self, word: Word) -> list[Option]:
        """Lemma and morphology are translated apart, and the form is generated from both."""
        lemmas, morphology = self._parts.lemmas, self._parts.morphology
        if not (lemmas and morphology and word.form[0].isalpha()):
            return []
        rows = morphology.rows[places_of(morphology.keys, word.kind[Factor.MORPHOLOGY])]
        tags = dict(zip(rows["word"].tolist(), rows["scores"][:, 0].tolist(), strict=True))
        options = []
        for row in lemmas.rows[places_of(lemmas.keys, word.kind[Factor.LEMMA])][:_LEMMAS]:
            forward, backward = row["scores"].tolist()
            for kind, share in self._target.inflections(row["word"]):
                features = {
                    Feature.ANALYTICAL: 1,
                    Feature.LEMMA_FORWARD: forward,
                    Feature.LEMMA_BACKWARD: backward,
                    Feature.INFLECTION: tags.get(kind[-1], _STRANGE) + math.log(share),
                }
                options.append(Option((Word(self._target.forms[kind[0]], kind),), features))
        options.sort(key=lambda option: -sum(option.features.values()))
        return options[:_INFLECTIONS]

    def _by_spelling(self, form: str) -> Iterator[Option]:
        if self._parts.spelling and form.islower():
            for spelt, score in cognates(form, self._parts.spelling, self._known)[:_COGNATES]:
                yield Option((self._word(spelt),), {Feature.COGNATES: 1, Feature.SPELLING: score})

    @cached_property
    def _known(self) -> list[str]:
        return sorted(self._target.forms)

    def _word(self, form: str) -> Word:
        number = self._target.number(Factor.FORM, form)
        if number == UNKNOWN:
            return Word(form, self._target.kind(form, unread(form)))
        return self._readings(number)[0][0]

    def _read(self, form: int) -> list[tuple[Word, float]]:
        first, *others = self._target.readings(form)
        seconds = [each for each in others[:1] if self._tagged and each[1] > _LIKELY]
        text = self._target.forms[form]
        return [(Word(text, kind), math.log(share)) for kind, share in (first, *seconds)]


_FIELDS = ("words", "length", "scores")


def _numbers(forms: Iterator[str]) -> set[str]:
    """Misaligned lines must not turn one number into another."""
    return {"".join(filter(str.isdigit, form)) for form in forms if form[0].isdigit()}
