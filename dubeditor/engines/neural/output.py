"""From decoder states to the likeliest next tokens."""

import copy
import math
from collections.abc import Sequence
from typing import Self

import torch
from torch import Tensor

from dubeditor.engines.neural.network import Network

# Logits computed at once on a processor, so that they stay in its cache.
_CPU_LOGITS = 3_000_000
_BLOCK = 32  # tokens


class Output:
    """Shares out all probability among the `allowed` tokens, so <pad> and the like take none."""

    def __init__(self, network: Network, allowed: Sequence[int]) -> None:
        self._network = network
        self._tokens = torch.tensor([*allowed, network.end]).unique()
        self._columns = torch.zeros(int(self._tokens[-1]) + 1, dtype=torch.long)
        self._columns[self._tokens] = torch.arange(len(self._tokens))
        # Whole blocks, by repeating the first token; `_score` blanks the repeats.
        filler = self._tokens[:1].expand(-len(self._tokens) % _BLOCK)
        self._logits = network.output_layer(torch.cat([self._tokens, filler]))
        self._peaks: Tensor | None = None

    def watched(self) -> Self:
        """A copy that notes how likely each token has been at best, for `shortlist`."""
        watched = copy.copy(self)
        watched._peaks = torch.tensor(-math.inf)
        return watched

    def shortlist(self, size: int, also: Sequence[int]) -> Output:
        """A faster layer, of the tokens that came nearest to being used while this was watched."""
        if self._peaks is None or not self._peaks.ndim or size >= len(self._tokens):
            return self
        best = self._peaks.topk(size, sorted=False).indices.cpu()
        return Output(self._network, [*self._tokens[best].tolist(), *also])

    def likeliest(self, states: Tensor, count: int, also: Tensor) -> tuple[Tensor, Tensor]:
        """Each row's `count` best tokens and then those of `also`, with their log probabilities.

        A token in `also` that is not allowed or already listed gets −inf.
        (rows, width), (rows, n) → twice (rows, count + n), on the CPU.
        """
        count = min(count, len(self._tokens))
        wanted = self._columns[also.clamp(0, len(self._columns) - 1)].to(states.device)
        size = _CPU_LOGITS // len(self._tokens) if states.is_cpu else len(states)
        parts = [
            self._score(rows, count, columns)
            for rows, columns in zip(states.split(size), wanted.split(size), strict=True)
        ]
        columns, gains = (torch.cat(side).cpu() for side in zip(*parts, strict=True))
        tokens = torch.cat([self._tokens[columns[:, :count]], also], 1)
        listed = (also[:, :, None] == tokens[:, None]).tril(count - 1).any(2)
        allowed = self._tokens[columns[:, count:]] == also
        gains[:, count:].masked_fill_(listed | ~allowed, -math.inf)
        return tokens, gains

    def _score(self, states: Tensor, count: int, wanted: Tensor) -> tuple[Tensor, Tensor]:
        logits = self._logits(states)
        logits[:, len(self._tokens) :] = -math.inf
        gains = torch.log_softmax(logits, 1, out=logits if logits.is_cpu else None)
        if self._peaks is not None:
            self._peaks = gains.amax(0).maximum(self._peaks)
        columns = torch.cat([_top_columns(gains, count), wanted], 1)
        return columns, gains.gather(1, columns)


def _top_columns(values: Tensor, count: int) -> Tensor:
    """As topk, but faster: the best values lie in the blocks with the best maxima."""
    blocks = values.view(len(values), -1, _BLOCK)
    best = blocks.amax(2).topk(min(count, blocks.shape[1]), sorted=False).indices
    rows = torch.arange(len(values), device=values.device)[:, None]
    inner = blocks[rows, best].flatten(1).topk(count, sorted=False).indices
    return best.gather(1, inner // _BLOCK) * _BLOCK + inner % _BLOCK
