"""Sentence pairs as tokens, in batches of like length."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from dubeditor.engines.neural.conv.countdown import WITHHELD, Countdown
from dubeditor.engines.neural.conv.folder import ConvModel
from dubeditor.engines.neural.conv.subwords import END, PAD, SubwordVocabulary
from dubeditor.speech.syllables import syllable_counter

Pair = tuple[str, str]


class Example(NamedTuple):
    source: list[int]  # with the end
    target: list[int]  # between two ends, as a translation also starts with one
    countdown: list[int]  # at each target token but the last; empty when it is withheld


class Batch(NamedTuple):
    """(lines, length) each"""

    source: Tensor
    target: Tensor
    countdown: Tensor


class Encoding:
    def __init__(self, model: ConvModel, source_language: str, target_language: str) -> None:
        subwords, self._shape = model.subwords, model.network.shape
        self._source = SubwordVocabulary(subwords.source, subwords.source_codes, source_language)
        self._target = SubwordVocabulary(subwords.target, subwords.target_codes, target_language)
        self._countdown = Countdown(self._target, syllable_counter(target_language))

    def examples(self, pairs: Iterable[Pair], told: float, random: Random) -> Iterator[Example]:
        """A share `told` of them has its countdown. Those too long for the network are left out."""
        shape = self._shape
        for source_text, target_text in pairs:
            source, target = self._source.encode(source_text), self._target.encode(target_text)
            if len(source) < shape.source_positions and len(target) < shape.target_positions:
                counted = shape.countdown and random.random() < told
                countdown = self._countdown.states(target) if counted else []
                yield Example([*source, END], [END, *target, END], countdown)


def in_batches(examples: Iterable[Example], tokens: int, random: Random) -> list[list[Example]]:
    """In random order, each with about so many target tokens and little padding."""
    ordered = list(examples)
    random.shuffle(ordered)
    ordered.sort(key=lambda example: (len(example.target), len(example.source)))
    batches: list[list[Example]] = [[]]
    for example in ordered:
        if batches[-1] and (len(batches[-1]) + 1) * (len(example.target) - 1) > tokens:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return [batch for batch in batches if batch]


def stacked(examples: Sequence[Example]) -> Batch:
    sources, targets, countdowns = zip(*examples, strict=True)
    length = max(map(len, targets))
    return Batch(
        _padded(sources, max(map(len, sources)), PAD),
        _padded(targets, length, PAD),
        _padded(countdowns, length - 1, WITHHELD),
    )


def _padded(rows: Sequence[Sequence[int]], length: int, filler: int) -> Tensor:
    table = np.full((len(rows), length), filler, np.int64)
    for at, row in enumerate(rows):
        table[at, : len(row)] = row
    return torch.from_numpy(table)
