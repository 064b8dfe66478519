"""Steer a beam towards a syllable budget, by the syllables so far and an estimate of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from dubeditor.engines.neural.attention import Layout
from dubeditor.engines.neural.beam import Hypothesis, Step
from dubeditor.engines.neural.writer import Writer

# How sharply a row is matched to a landmark: by likeness, and for each syllable of difference.
_LIKENESS = 9.0
_PROGRESS = 0.3
# How much of a token's own length shows in the total; the rest is made up for later in the word.
_TOKEN_SHARE = 0.5
_UNLIKE = 1.5  # nats, for a token that the wording to stay near does not have
_FAR = 1e4  # syllables, for padding


@dataclass(frozen=True)
class Landmarks:
    """Every point on the way of a sentence's finished translations, and what remained from there.

    A row has about as much left to say as the landmarks that it resembles. This needs no training,
    and halves the error of a regression over all lines.
    """

    states: Tensor  # (landmarks, width)
    attention: Tensor  # (landmarks, source tokens)
    said: Tensor  # (landmarks,) syllables
    remaining: Tensor  # (landmarks,) syllables

    @classmethod
    def of(cls, hypotheses: Sequence[Hypothesis], writer: Writer) -> Self:
        said = [
            torch.tensor([_syllables(h.tokens[:end], writer) for end in range(len(h.gains))])
            for h in hypotheses
        ]
        return cls(
            torch.cat([h.states for h in hypotheses]),
            torch.cat([h.attention for h in hypotheses]),
            torch.cat(said).float(),
            torch.cat([counts[-1] - counts for counts in said]).float(),
        )


@dataclass(frozen=True)
class Aim:
    landmarks: Landmarks
    syllables: int
    pull: float  # nats for each syllable that a row is expected to miss by
    like: Sequence[int] = ()  # tokens


class BudgetSteering:
    def __init__(self, aims: Sequence[Aim], writer: Writer) -> None:
        self._writer = writer
        self._target = torch.tensor([aim.syllables for aim in aims])
        self._pull = torch.tensor([aim.pull for aim in aims])
        self._like = pad_sequence([torch.tensor([*aim.like, -1]) for aim in aims], True, -1)
        marks = [aim.landmarks for aim in aims]
        self._source_tokens = max(mark.attention.shape[1] for mark in marks)
        views = [self._views(mark.states, mark.attention) for mark in marks]
        self._centre = torch.stack([view.mean(0) for view in views])
        views = [
            self._unit(view - centre) for view, centre in zip(views, self._centre, strict=True)
        ]
        self._landmarks = pad_sequence(views, True)  # (queries, landmarks, features)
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
        return -self._pull[query, None] * miss - self._departures(step)

    def _estimate(self, step: Step, said: Tensor) -> Tensor:
        """The syllables that each row has yet to say."""
        views = self._unit(self._views(step.states, step.attention) - self._centre[step.query])
        layout = Layout.of(step.query, len(self._target), views.device)
        likeness = layout.pack(layout.pad(views) @ self._landmarks.mT)
        distance = (said[:, None] - self._said[step.query]).abs()
        weights = (_LIKENESS * likeness - _PROGRESS * distance).softmax(1)
        return (weights * self._remaining[step.query]).sum(1)

    def _departures(self, step: Step) -> Tensor | float:
        """What each option would have paid in all for tokens that `like` does not have."""
        if self._like.shape[1] == 1:
            return 0.0
        like = self._like[step.query, None]
        earlier = (step.tokens[:, 1:, None] != like).all(2).sum(1, keepdim=True)
        new = (step.options[:, :, None] != like).all(2)
        new &= step.options != self._writer.model.network.end
        return _UNLIKE * (earlier + new) * (like[:, :, 0] >= 0)

    def _views(self, states: Tensor, attention: Tensor) -> Tensor:
        """Where in the source a row looks, then its state. → (rows, features)"""
        padding = self._source_tokens - attention.shape[1]
        return torch.cat([functional.pad(attention, (0, padding)).sqrt(), states], 1)

    def _unit(self, views: Tensor) -> Tensor:
        parts = views.tensor_split([self._source_tokens], dim=1)
        return torch.cat([functional.normalize(part) for part in parts], 1)


def _syllables(tokens: Sequence[int], writer: Writer) -> int:
    return writer.count(writer.model.target.spell(tokens))
