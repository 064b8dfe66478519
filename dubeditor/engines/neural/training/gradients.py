"""The loss of a batch, and its gradient."""

import copy
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import torch
from torch import Tensor

from dubeditor.engines.neural.conv.network import ConvNetwork, Dropout, no_dropout
from dubeditor.engines.neural.conv.subwords import PAD
from dubeditor.engines.neural.precision import side_by_side
from dubeditor.engines.neural.training.batches import Batch

_SMOOTHING = 0.1


class Loss(NamedTuple):
    nats: float = 0.0  # summed
    tokens: int = 0

    def plus(self, other: Loss) -> Loss:
        return Loss(self.nats + other.nats, self.tokens + other.tokens)


class Learner:
    """Computes on a copy of the network in a faster number format, one batch a core."""

    def __init__(self, network: ConvNetwork, precision: torch.dtype, dropout: float) -> None:
        self._network, self._dropout = network, dropout
        self._copy = copy.deepcopy(network).to(precision)
        self._device = network.output.weight.device
        self._pool: ThreadPoolExecutor = side_by_side(self._device)[0]

    def gradients(self, batches: Sequence[Batch], seed: int) -> tuple[list[Tensor], Loss]:
        """Of the mean loss of a token. The same seed gives the same, on any number of cores."""
        self._catch_up()
        seeds = (seed * len(batches) + at for at in range(len(batches)))
        totals = [torch.zeros_like(weight) for weight in self._network.parameters()]
        loss = Loss()
        for gradients, own in self._pool.map(self._differentiate, batches, seeds):
            loss = loss.plus(own)
            for total, gradient in zip(totals, gradients, strict=True):
                total += gradient
        return [total.div_(loss.tokens) for total in totals], loss

    def loss(self, batches: Sequence[Batch]) -> Loss:
        self._catch_up()
        losses = list(self._pool.map(self._measure, batches))
        return Loss(sum(loss.nats for loss in losses), sum(loss.tokens for loss in losses))

    @torch.no_grad()
    def _catch_up(self) -> None:
        for own, weight in zip(self._copy.parameters(), self._network.parameters(), strict=True):
            own.copy_(weight)

    @torch.no_grad()
    def _measure(self, batch: Batch) -> Loss:
        logits, targets = self._logits(batch, no_dropout)
        return _loss_of(logits.float().softmax(1), targets)

    def _differentiate(self, batch: Batch, seed: int) -> tuple[Sequence[Tensor], Loss]:
        logits, targets = self._logits(batch, self._dropping(seed))
        # The gradient of the smoothed cross-entropy, by hand: autograd would pass over this, the
        # largest tensor, several times as often.
        slopes = logits.detach().softmax(1)
        loss = _loss_of(slopes, targets)
        slopes -= _SMOOTHING / slopes.shape[1]
        slopes[torch.arange(len(targets)), targets] -= 1 - _SMOOTHING
        return torch.autograd.grad(logits, list(self._copy.parameters()), slopes), loss

    def _logits(self, batch: Batch, drop: Dropout) -> tuple[Tensor, Tensor]:
        """→ (tokens, vocabulary), and the tokens that were to be predicted"""
        source, target, countdown = (part.to(self._device) for part in batch)
        states = self._copy(source, target[:, :-1], countdown, drop).flatten(0, 1)
        targets = target[:, 1:].flatten()
        real = (targets != PAD).nonzero()[:, 0]
        return self._copy.output(states.index_select(0, real)), targets[real]

    def _dropping(self, seed: int) -> Dropout:
        generator = torch.Generator(self._device).manual_seed(seed)
        threshold = round(256 * self._dropout)

        def drop(values: Tensor) -> Tensor:
            kept = _random_bytes(values.numel(), generator).view(values.shape) >= threshold
            return values * kept.to(values.dtype).mul_(256 / (256 - threshold))

        return drop if threshold else no_dropout


def _random_bytes(count: int, generator: torch.Generator) -> Tensor:
    """A processor draws numbers slowly, so there one serves for eight."""
    if generator.device.type != "cpu":
        return torch.randint(256, (count,), generator=generator, device=generator.device)
    numbers = torch.empty(-(-count // 8), dtype=torch.long)
    return numbers.random_(-(2**63), None, generator=generator).view(torch.uint8)[:count]


def _loss_of(probabilities: Tensor, targets: Tensor) -> Loss:
    chosen = probabilities.gather(1, targets[:, None]).float().clamp_(min=1e-20)
    return Loss(-float(chosen.log_().sum()), len(targets))
