"""Analysed text as arrays of numbers."""

import sys
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from dubeditor.engines.phrase.arrays import Ints
from dubeditor.engines.phrase.factors import Analyser, Factor, Reading
from dubeditor.engines.phrase.tokens import opening, tokenise, true_case

SPECIALS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)

Symbols = list[list[str]]  # for each factor, what its numbers stand for


@dataclass(frozen=True)
class Text:
    """A kind is a form in one of its readings."""

    words: Ints  # (tokens,) into `kinds`
    starts: Ints  # (lines + 1,) into `words`
    kinds: Ints  # (kinds, factors) into `symbols`
    symbols: Symbols

    @classmethod
    def of(cls, lines: Sequence[str], analyser: Analyser, progress: Callable[[int], None]) -> Self:
        progress(0)
        tokens = [tuple(map(sys.intern, tokenise(line))) for line in lines]
        found: dict[tuple[str, bool, Reading], int] = {}
        words = array("i")
        for done, (line, readings) in enumerate(zip(tokens, analyser.analyse(tokens), strict=True)):
            for word in zip(line, opening(line), readings, strict=True):
                words.append(found.setdefault(word, len(found)))
            if done % 1000 == 0:
                progress(done)
        within: Counter[str] = Counter()
        for (form, opens, _), count in zip(found, np.bincount(words).tolist(), strict=True):
            within[form] += 0 if opens else count
        numbers = [{symbol: at for at, symbol in enumerate(SPECIALS)} for _ in Factor]
        rows = []
        for form, opens, reading in found:
            factors = true_case(form, within.__getitem__) if opens else form, *reading
            rows.append([n.setdefault(f, len(n)) for n, f in zip(numbers, factors, strict=True)])
        kinds, kind = np.unique(np.array(rows, np.int32), axis=0, return_inverse=True)
        starts = np.cumsum([0, *map(len, tokens)])
        return cls(kind.astype(np.int32)[words], starts, kinds, [list(each) for each in numbers])

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    def factor(self, factor: Factor) -> Ints:
        """→ (tokens,)"""
        return self.kinds[:, factor][self.words]

    def only(self, lines: Ints) -> Text:
        """These lines, under the same numbers."""
        lengths = self.lengths[lines]
        starts = np.concatenate([[0], lengths.cumsum()])
        tokens = np.arange(starts[-1]) + np.repeat(self.starts[lines] - starts[:-1], lengths)
        return Text(self.words[tokens], starts, self.kinds, self.symbols)

    def compacted(self) -> Text:
        """Without a trace of the words that it does not have."""
        used, words = np.unique(self.words, return_inverse=True)
        kinds, symbols = self.kinds[used], []
        for factor in Factor:
            kept = np.union1d(kinds[:, factor], np.arange(len(SPECIALS)))
            kinds[:, factor] = kept.searchsorted(kinds[:, factor])
            symbols.append([self.symbols[factor][at] for at in kept.tolist()])
        return Text(words.astype(np.int32), self.starts, kinds, symbols)
