"""What the search needs of a translation network, whatever its architecture."""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

from dubeditor.engines.neural.precision import Layer


class Decoding(Protocol):
    """Growing translations of a batch of sources. Each row is one translation so far."""

    def step(self, tokens: Tensor, parents: Tensor) -> tuple[Tensor, Tensor]:
        """Make new rows, each an earlier row and one more token, and return their states and
        their attention to the source.

        `parents` index the previous step's rows, or at the first step the sources. Rows stay in
        the order of their sources.
        (rows,), (rows,) on the CPU → (rows, width), (rows, source tokens) on the device
        """


class Network(Protocol):
    start: int  # the token that decoding begins with
    end: int
    max_tokens: int  # on either side
    counts: bool  # whether it was trained to write to a number of syllables

    def encode(self, sources: Sequence[Sequence[int]], budgets: Sequence[int | None]) -> Decoding:
        """A network that counts aims at each source's budget, unless that is None."""

    def output_layer(self, tokens: Tensor) -> Layer:
        """A layer from states to the logits of just these tokens."""
