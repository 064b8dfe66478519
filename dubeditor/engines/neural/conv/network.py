"""The network, written once for whole translations in training and for one step in a search."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from dubeditor.engines.neural.conv.countdown import COUNTDOWN_STATES
from dubeditor.engines.neural.conv.shape import Block, Shape
from dubeditor.engines.neural.conv.subwords import PAD

Dropout = Callable[[Tensor], Tensor]
# Sets a decoder block's inputs beside those before them. block, (…, width) → (…, kernel × width)
Recall = Callable[[int, Tensor], Tensor]
# (…, embedding) → what the source answers (…, embedding), and where it looked (…, source tokens)
Attend = Callable[[Tensor], tuple[Tensor, Tensor]]

_HALF = math.sqrt(0.5)  # keeps the variance of a sum of two


def no_dropout(values: Tensor) -> Tensor:
    return values


def windows(values: Tensor, kernel: int, before: int) -> Tensor:
    """A convolution as a matrix product. (lines, length, width) → (…, kernel × width)"""
    length = values.shape[1]
    padded = functional.pad(values, (0, 0, before, kernel - 1 - before))
    return torch.cat([padded[:, at : at + length] for at in range(kernel)], 2)


class Memory(NamedTuple):
    """The encoded sources."""

    keys: Tensor  # (lines, source tokens, embedding)
    values: Tensor  # the same
    padding: Tensor  # (lines, 1, source tokens)

    def attend(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        """(lines, queries, embedding) → the same, and (lines, queries, source tokens)"""
        weights = (queries @ self.keys.mT).masked_fill(self.padding, -math.inf).softmax(2)
        return weights @ self.values, weights


class GatedConvolution(nn.Module):
    def __init__(self, block: Block, earlier: Sequence[int]) -> None:
        """`earlier` are the widths of the layers below."""
        super().__init__()
        self.block = block
        self.value = nn.Linear(block.kernel * earlier[-1], block.width)
        self.gate = nn.Linear(block.kernel * earlier[-1], block.width)
        narrower = block.reach and earlier[-block.reach] != block.width
        self.shortcut = nn.Linear(earlier[-block.reach], block.width) if narrower else nn.Identity()

    def forward(self, window: Tensor) -> Tensor:
        return torch.mul(self.value(window), self.gate(window).sigmoid())

    def with_residual(self, output: Tensor, earlier: Sequence[Tensor]) -> Tensor:
        if not self.block.reach:
            return output
        return torch.add(output, self.shortcut(earlier[-self.block.reach])) * _HALF


class Attention(nn.Module):
    def __init__(self, width: int, embedding: int) -> None:
        super().__init__()
        self.query, self.answer = nn.Linear(width, embedding), nn.Linear(embedding, width)

    def forward(self, states: Tensor, embedded: Tensor, attend: Attend) -> tuple[Tensor, Tensor]:
        found, weights = attend((self.query(states) + embedded) * _HALF)
        return (self.answer(found) + states) * _HALF, weights


class Stack(nn.Module):
    """What encoder and decoder have in common."""

    def __init__(
        self, tokens: nn.Embedding, positions: int, blocks: Sequence[Block], output: int
    ) -> None:
        super().__init__()
        widths = [blocks[0].width, *(block.width for block in blocks)]
        self.tokens = tokens
        self.positions = nn.Embedding(positions, tokens.embedding_dim)
        self.entry = nn.Linear(tokens.embedding_dim, widths[0])
        self.layers = [GatedConvolution(b, widths[: at + 1]) for at, b in enumerate(blocks)]
        self.convolutions = nn.ModuleList(self.layers)
        self.exit = nn.Linear(widths[-1], output)


class Encoder(Stack):
    def forward(self, tokens: Tensor, drop: Dropout = no_dropout) -> Memory:
        """(lines, source tokens), padded at the end"""
        padding = tokens == PAD
        embedded = drop(self.tokens(tokens) + self.positions.weight[: tokens.shape[1]])
        outputs = [self.entry(embedded)]
        for layer in self.layers:
            kernel, inputs = layer.block.kernel, outputs[-1].masked_fill(padding[..., None], 0)
            window = windows(drop(inputs), kernel, before=(kernel - 1) // 2)
            outputs.append(layer.with_residual(layer(window), outputs))
        keys = self.exit(outputs[-1])
        # A mean of n values has 1/n of their variance, which this gives back.
        scale = ((~padding).sum(1) / 2).sqrt().to(keys.dtype)[:, None, None]
        return Memory(keys, (keys + embedded) * scale, padding[:, None])


class Decoder(Stack):
    def __init__(self, tokens: nn.Embedding, shape: Shape) -> None:
        super().__init__(tokens, shape.target_positions, shape.decoder, shape.output_embedding)
        self.attention = nn.ModuleDict(
            {
                str(at): Attention(block.width, shape.embedding)
                for at, block in enumerate(shape.decoder)
                if block.attends
            }
        )
        self.countdown = (
            nn.Embedding(COUNTDOWN_STATES, shape.embedding) if shape.countdown else None
        )

    def embed(self, tokens: Tensor, positions: int | slice, countdown: Tensor) -> Tensor:
        embedded: Tensor = self.tokens(tokens) + self.positions.weight[positions]
        return embedded + self.countdown(countdown) if self.countdown else embedded

    def forward(
        self, embedded: Tensor, recall: Recall, attend: Attend, drop: Dropout = no_dropout
    ) -> tuple[Tensor, list[Tensor]]:
        """→ the states that predict the next tokens, and each layer's attention"""
        embedded = drop(embedded)
        outputs, looks = [self.entry(embedded)], []
        for at, layer in enumerate(self.layers):
            states = layer(recall(at, drop(outputs[-1])))
            if layer.block.attends:
                states, weights = self.attention[str(at)](states, embedded, attend)
                looks.append(weights)
            outputs.append(layer.with_residual(states, outputs))
        return drop(self.exit(outputs[-1])), looks


class ConvNetwork(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        source = nn.Embedding(shape.source_tokens, shape.embedding)
        target = source if shape.shared else nn.Embedding(shape.target_tokens, shape.embedding)
        self.encoder = Encoder(source, shape.source_positions, shape.encoder, shape.embedding)
        self.decoder = Decoder(target, shape)
        self.output = nn.Linear(shape.output_embedding, shape.target_tokens)
        if shape.shared:
            self.output.weight = target.weight

    def forward(
        self, source: Tensor, previous: Tensor, countdown: Tensor, drop: Dropout = no_dropout
    ) -> Tensor:
        """The state after each of the `previous` tokens. → (lines, length, output embedding)"""

        def recall(at: int, inputs: Tensor) -> Tensor:
            kernel = self.shape.decoder[at].kernel
            return windows(inputs, kernel, before=kernel - 1)

        embedded = self.decoder.embed(previous, slice(previous.shape[1]), countdown)
        states: Tensor = self.decoder(embedded, recall, self.encoder(source, drop).attend, drop)[0]
        return states
