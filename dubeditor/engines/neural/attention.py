"""Attention for a beam whose rows share their source and most of their past."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

# Not -inf: a padding row sees nothing, and its softmax must not become NaN.
HIDDEN = -1e9


@dataclass(frozen=True)
class Layout:
    """Seats packed rows in a padded (sources, width) grid.

    Matrix products run on the packed rows, so a line with a narrow beam costs little. Only
    attention needs the grid, to read each source's keys once for all of its rows.
    """

    sources: int
    width: int
    seats: Tensor  # (rows,) indices into the flattened grid

    @classmethod
    def of(cls, source: Tensor, sources: int, device: torch.device) -> Self:
        """`source` is each row's, ascending."""
        slot = rank_in_run(source)
        width = int(slot.max()) + 1
        return cls(sources, width, (source * width + slot).to(device))

    def pad(self, rows: Tensor) -> Tensor:
        """(rows, n) → (sources, width, n)"""
        seats = self.sources * self.width
        if len(rows) < seats:
            rows = rows.new_zeros(seats, rows.shape[1]).index_copy_(0, self.seats, rows)
        return rows.view(self.sources, self.width, -1)

    def pack(self, grid: Tensor) -> Tensor:
        """(sources, width, …) → (rows, n)"""
        rows = grid.reshape(self.sources * self.width, -1)
        return rows if len(rows) == len(self.seats) else rows.index_select(0, self.seats)

    def split_heads(self, rows: Tensor, parts: int, heads: int) -> Tensor:
        """(rows, parts × heads × size) → (parts, sources, heads, width, size)"""
        return (
            self.pad(rows).view(self.sources, self.width, parts, heads, -1).permute(2, 0, 3, 1, 4)
        )

    def merge_heads(self, grid: Tensor) -> Tensor:
        """(sources, heads, width, size) → (rows, heads × size)"""
        return self.pack(grid.transpose(1, 2))


def rank_in_run(ascending: Tensor) -> Tensor:
    """How many equal values come before each: [4, 4, 7, 7, 7] → [0, 1, 0, 1, 2]."""
    return torch.arange(len(ascending)) - torch.searchsorted(ascending, ascending)


def attention_weights(queries: Tensor, keys: Tensor, bias: Tensor) -> Tensor:
    """Queries come scaled. → (sources, heads, queries, keys)"""
    return (queries @ keys.mT).add_(bias).softmax(-1)


class Past:
    """The keys and values of the tokens decoded so far, as one tree of nodes for each source.

    A row is the set of nodes it descends from. So reordering the beam moves a few booleans
    instead of every key and value, and a prefix that fifty rows share is stored once.
    """

    def __init__(self, layers: int, sources: int, heads: int, size: int, like: Tensor) -> None:
        self._nodes = like.new_empty(layers, 2, sources, heads, 0, size)  # keys, then values
        self.positions = torch.empty(sources, 0, dtype=torch.long)  # of each node in its line
        self.ancestry = torch.empty(sources, 0, dtype=torch.bool)  # (rows, nodes)

    def follow(self, parents: Tensor) -> None:
        self.ancestry = self.ancestry[parents]

    def has_room_for(self, width: int) -> bool:
        return self.positions.shape[1] + width <= self._nodes.shape[-2]

    def prune(self, kept: Tensor, source: Tensor, room: int) -> None:
        """Keep only the `kept` sources, and of their nodes those that a row descends from.

        `source` is each row's index into `kept`. Leaves `room` for more nodes.
        """
        needed = torch.zeros(len(kept), self.ancestry.shape[1])
        needed = needed.index_add_(0, source, self.ancestry.float()) > 0
        count = int(needed.sum(1).max())
        order = needed.argsort(dim=1, descending=True, stable=True)[:, :count]
        self.positions = self.positions[kept].gather(1, order)
        self.ancestry = self.ancestry.gather(1, order[source])
        layers, _, _, heads, capacity, size = self._nodes.shape
        if not count:
            self._nodes = self._nodes.new_empty(layers, 2, len(kept), heads, room, size)
            return
        order = torch.nn.functional.pad(order, (0, room))
        lanes = kept[:, None] * heads + torch.arange(heads)
        index = (lanes[:, :, None] * capacity + order[:, None]).flatten().to(self._nodes.device)
        nodes = self._nodes.view(layers * 2, -1, size).index_select(1, index)
        self._nodes = nodes.view(layers, 2, len(kept), heads, -1, size)

    def grow(self, source: Tensor, width: int, position: int) -> None:
        """Give each row a node of its own, for `write` to fill."""
        own = torch.eye(width, dtype=torch.bool)[rank_in_run(source)]
        self.ancestry = torch.cat([self.ancestry, own], 1)
        self.positions = torch.nn.functional.pad(self.positions, (0, width), value=position)

    def write(self, layer: int, newest: Tensor) -> Tensor:
        """Store a layer's newest keys and values, and return all of them.

        (2, sources, heads, width, size) → (2, sources, heads, nodes, size)
        """
        nodes = self._nodes[layer, :, :, :, : self.positions.shape[1]]
        nodes[:, :, :, -newest.shape[3] :] = newest
        return nodes
