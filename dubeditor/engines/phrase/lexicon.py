"""A language's words with their readings and counts. The target's is the generation model."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from dubeditor.engines.phrase.arrays import Ints, places_of
from dubeditor.engines.phrase.factors import Factor, Reading
from dubeditor.engines.phrase.text import UNKNOWN, Symbols, Text

Kind = tuple[int, ...]  # a number for each factor


@dataclass(frozen=True)
class Lexicon:
    symbols: Symbols
    kinds: Ints  # (kinds, factors), by form and then the commonest first
    counts: Ints  # (kinds,)

    @classmethod
    def of(cls, text: Text) -> Self:
        counts = np.bincount(text.words, minlength=len(text.kinds))
        order = np.lexsort((-counts, text.kinds[:, Factor.FORM]))
        return cls(text.symbols, text.kinds[order], counts[order])

    @property
    def forms(self) -> list[str]:
        return self.symbols[Factor.FORM]

    def number(self, factor: Factor, symbol: str) -> int:
        return self._numbers[factor].get(symbol, UNKNOWN)

    def kind(self, form: str, reading: Reading) -> Kind:
        return tuple(map(self.number, Factor, (form, *reading), strict=True))

    def count(self, form: str) -> int:
        return int(self._form_counts[self.number(Factor.FORM, form)])

    def readings(self, form: int) -> list[tuple[Kind, float]]:
        """With p(reading | form), the likeliest first."""
        return self._shares(places_of(self._form_column, form))

    def inflections(self, lemma: int) -> list[tuple[Kind, float]]:
        """With p(form | lemma, morphology)."""
        order, lemmas = self._by_lemma
        rows = order[places_of(lemmas, lemma)]
        tags = self.kinds[rows, Factor.MORPHOLOGY]
        return [each for tag in np.unique(tags) for each in self._shares(rows[tags == tag])]

    def likeliest_readings(self) -> Iterator[tuple[str, Reading]]:
        firsts = np.unique(self._form_column, return_index=True)[1]
        for kind in self.kinds[firsts].tolist():
            form, *reading = map(list.__getitem__, self.symbols, kind, strict=True)
            yield form, Reading(*reading)

    def _shares(self, rows: slice | Ints) -> list[tuple[Kind, float]]:
        counts = self.counts[rows].tolist()
        kinds, total = map(tuple, self.kinds[rows].tolist()), sum(counts)
        return [(kind, count / total) for kind, count in zip(kinds, counts, strict=True)]

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        return [{symbol: at for at, symbol in enumerate(symbols)} for symbols in self.symbols]

    @cached_property
    def _form_column(self) -> Ints:
        return self.kinds[:, Factor.FORM].astype(np.int64)

    @cached_property
    def _form_counts(self) -> Ints:
        return np.bincount(self._form_column, self.counts, len(self.forms)).astype(np.int64)

    @cached_property
    def _by_lemma(self) -> tuple[Ints, Ints]:
        order = self.kinds[:, Factor.LEMMA].argsort(stable=True)
        return order, self.kinds[order, Factor.LEMMA].astype(np.int64)
