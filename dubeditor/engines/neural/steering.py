"""Steer a beam towards a syllable budget, by the syllables so far and an estimate of the rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from dubeditor.engines.neural.attention import Layout
from dubeditor.engines.neural.beam import Hypothesis, Step
from dubeditor.engines.neural.constraints import padded
from dubeditor.engines.neural.writer import Writer

# How sharply a row is matched to a landmark: by likeness, and for each syllable of difference.
_LIKENESS = 9.0
_PROGRESS = 0.3
# How much of a token's own length shows in the total; the rest is made up for later in the word.
_TOKEN_SHARE = 0.5
# Log probabilities of the end: below the first a line must go on, above the second it must stop.
_UNFINISHED, _FINISHED = -3.0, -0.3
_NEVER = 1e3  # nats
_FAR = 1e4  # syllables, for padding


@dataclass(frozen=True)
class Landmarks:
    """Every point on the way of a sentence's finished translations, and what remained from there.

    A row has about as much left to say as the landmarks that it resembles. This needs no training,
    and errs less than a regression over all lines.
    """

    states: Tensor  # (landmarks, width)
    attention: Tensor  # (landmarks, source tokens)
    said: Tensor  # (landmarks,) syllables
    remaining: Tensor  # (landmarks,) syllables

    @classmethod
    def of(cls, hypotheses: Sequence[Hypothesis], writer: Writer) -> Self:
        totals = [_syllables(h.tokens, writer) for h in hypotheses]
        routes: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)  # rows by prefix
        ends: list[int] = []
        for h, total in zip(hypotheses, totals, strict=True):
            for length in range(len(h.gains)):
                routes[tuple(h.tokens[:length])].append(len(ends))
                ends.append(total)
        rows = [through[0] for through in routes.values()]
        said = torch.tensor([float(_syllables(prefix, writer)) for prefix in routes])
        end = torch.tensor([fmean(ends[row] for row in through) for through in routes.values()])
        states = torch.cat([h.states for h in hypotheses])[rows]
        return cls(states, torch.cat([h.attention for h in hypotheses])[rows], said, end - said)


@dataclass(frozen=True)
class Aim:
    landmarks: Landmarks
    syllables: int
    pull: float  # nats for each syllable that a row is expected to miss by
    like: Sequence[int]  # tokens of the wording to stay near
    loyalty: float  # nats for each other token
    foreign: Sequence[int]  # tokens of source words that must not be copied


def tidiness(step: Step, writer: Writer) -> Tensor:
    """Spend no place in the beam on a cut-off line, an afterthought or another punctuation mark."""
    ends = step.options == writer.model.network.end
    end_gain = step.gains.where(ends, -_NEVER).amax(1, keepdim=True)
    marks = writer.model.target.is_mark[step.options]
    best_mark = step.gains.where(marks, -_NEVER).amax(1, keepdim=True)
    untidy = torch.where(ends, end_gain < _UNFINISHED, end_gain > _FINISHED)
    return -_NEVER * (untidy | (marks & (step.gains < best_mark)))


class BudgetSteering:
    """Keeps every beam tidy, and pulls those that have an aim towards it."""

    def __init__(self, aims: Sequence[Aim | None], writer: Writer) -> None:
        self._writer = writer
        self._aimed = torch.tensor([aim is not None for aim in aims])
        self._aim_of_query = self._aimed.cumsum(0) - 1
        present = [aim for aim in aims if aim]
        self._pull = _Pull(present, writer) if present else None

    def __call__(self, step: Step) -> Tensor:
        bonus = tidiness(step, self._writer)
        rows = self._aimed[step.query]
        if self._pull and rows.any():
            query, *others = (part[rows] for part in step)
            bonus[rows] += self._pull(Step(self._aim_of_query[query], *others))
        return bonus


class _Pull:
    def __init__(self, aims: Sequence[Aim], writer: Writer) -> None:
        self._writer = writer
        self._target = torch.tensor([aim.syllables for aim in aims])
        self._pull = torch.tensor([aim.pull for aim in aims])
        self._loyalty = torch.tensor([aim.loyalty for aim in aims])
        self._like = padded([[aim.like] for aim in aims])  # (aims, 1, tokens)
        self._foreign = padded([[aim.foreign] for aim in aims])
        marks = [aim.landmarks for aim in aims]
        self._source_tokens = max(mark.attention.shape[1] for mark in marks)
        views = [self._views(mark.states, mark.attention) for mark in marks]
        self._centre = torch.stack([view.mean(0) for view in views])
        views = [
            self._unit(view - centre) for view, centre in zip(views, self._centre, strict=True)
        ]
        self._landmarks = pad_sequence(views, True)  # (aims, landmarks, features)
        self._said = pad_sequence([mark.said for mark in marks], True, _FAR)
        self._remaining = pad_sequence([mark.remaining for mark in marks], True)

    def __call__(self, step: Step) -> Tensor:
        query, writer = step.query, self._writer
        said = torch.tensor([_syllables(row, writer) for row in step.tokens[:, 1:].tolist()])
        own = writer.model.target.vowel_groups[step.options]  # (rows, options)
        usual = (step.gains.softmax(1) * own).sum(1, keepdim=True)
        remaining = self._estimate(step, said)[:, None] + _TOKEN_SHARE * (own - usual)
        ends = step.options == writer.model.network.end
        remaining = remaining.maximum(own).masked_fill_(ends, 0)
        miss = (said[:, None] + remaining - self._target[query, None]).abs()
        foreign = (step.options[:, :, None] == self._foreign[query]).any(2)
        departures = self._loyalty[query, None] * self._departures(step)
        return -self._pull[query, None] * miss - departures - _NEVER * foreign

    def _estimate(self, step: Step, said: Tensor) -> Tensor:
        """The syllables that each row has yet to say."""
        views = self._unit(self._views(step.states, step.attention) - self._centre[step.query])
        layout = Layout.of(step.query, len(self._target), views.device)
        likeness = layout.pack(layout.pad(views) @ self._landmarks.mT)
        distance = (said[:, None] - self._said[step.query]).abs()
        weights = (_LIKENESS * likeness - _PROGRESS * distance).softmax(1)
        return (weights * self._remaining[step.query]).sum(1)

    def _departures(self, step: Step) -> Tensor:
        """How many tokens each option would then hold that `like` does not."""
        like = self._like[step.query]
        earlier = (step.tokens[:, 1:, None] != like).all(2).sum(1, keepdim=True)
        new = (step.options[:, :, None] != like).all(2)
        new &= step.options != self._writer.model.network.end
        return earlier + new

    def _views(self, states: Tensor, attention: Tensor) -> Tensor:
        """Where in the source a row looks, then its state. → (rows, features)"""
        padding = self._source_tokens - attention.shape[1]
        return torch.cat([functional.pad(attention, (0, padding)).sqrt(), states], 1)

    def _unit(self, views: Tensor) -> Tensor:
        parts = views.tensor_split([self._source_tokens], dim=1)
        return torch.cat([functional.normalize(part) for part in parts], 1)


def _syllables(tokens: Sequence[int], writer: Writer) -> int:
    return writer.count("".join(writer.model.target.pieces(tokens)))
