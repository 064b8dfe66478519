"""The encoder-decoder transformer behind both Marian and T5."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from dubeditor.engines.neural.attention import HIDDEN, Layout, Past, attention_weights
from dubeditor.engines.neural.precision import Backend, Layer

# Steps between two prunings of the past. Pruning copies it; not pruning makes attention longer.
_STEPS_OF_ROOM = 2
_LEAST_ROOM = 32  # nodes
_WORTH_DROPPING = 0.67  # finished sources are dropped when no more than this share goes on


@dataclass(frozen=True)
class Residual:
    """The end of a sublayer, and its place around the skip connection."""

    output: Layer
    norm: Layer
    norm_first: bool

    def enter(self, states: Tensor) -> Tensor:
        return self.norm(states) if self.norm_first else states

    def leave(self, states: Tensor, inner: Tensor) -> Tensor:
        states = self.output(inner).add_(states)
        return states if self.norm_first else self.norm(states)


@dataclass(frozen=True)
class SelfAttention:
    queries_keys_values: Layer
    residual: Residual


@dataclass(frozen=True)
class CrossAttention:
    queries: Layer
    keys_values: Layer
    residual: Residual


@dataclass(frozen=True)
class FeedForward:
    expand: Layer  # with its activation
    residual: Residual

    def __call__(self, states: Tensor) -> Tensor:
        return self.residual.leave(states, self.expand(self.residual.enter(states)))


@dataclass(frozen=True)
class Stack:
    """The encoder, or the decoder without its view of the source."""

    embed: Callable[[Tensor, Tensor], Tensor]  # tokens and their positions → (rows, width)
    layers: Sequence[tuple[SelfAttention, FeedForward]]
    heads: int
    final_norm: Layer = lambda states: states
    # key position − query position, of any shape → the same shape × heads
    position_bias: Callable[[Tensor], Tensor] | None = None


@dataclass
class Transformer:
    encoder: Stack
    decoder: Stack
    cross_attention: Sequence[CrossAttention]
    output_weight: Tensor  # (vocabulary, width)
    output_bias: Tensor | None
    backend: Backend
    start: int
    end: int
    max_tokens: int
    counts: bool = False

    @property
    def device(self) -> torch.device:
        return self.backend.device

    def encode(
        self, sources: Sequence[Sequence[int]], budgets: Sequence[int | None]
    ) -> TransformerDecoding:
        stack = self.encoder
        lengths = torch.tensor([len(source) for source in sources])
        layout = Layout.of(torch.repeat_interleave(lengths), len(sources), self.device)
        tokens = torch.tensor([token for source in sources for token in source], device=self.device)
        positions = torch.arange(layout.width)
        padding = ((positions >= lengths[:, None]) * HIDDEN)[:, None, None].to(self.device)
        bias = padding
        if stack.position_bias:
            bias = (
                bias
                + stack.position_bias(positions - positions[:, None]).permute(2, 0, 1).contiguous()
            )

        states = stack.embed(tokens, layout.seats % layout.width)
        for attention, feed_forward in stack.layers:
            projected = attention.queries_keys_values(attention.residual.enter(states))
            queries, keys, values = layout.split_heads(projected, 3, stack.heads)
            mixed = attention_weights(queries, keys, bias) @ values
            states = feed_forward(attention.residual.leave(states, layout.merge_heads(mixed)))
        states = stack.final_norm(states)
        memory = [
            layout.split_heads(attention.keys_values(states), 2, self.decoder.heads).contiguous()
            for attention in self.cross_attention
        ]
        return TransformerDecoding(self, memory, padding)

    def output_layer(self, tokens: Tensor) -> Layer:
        bias = None if self.output_bias is None else self.output_bias[tokens]
        return self.backend.for_logits.linear(self.output_weight[tokens], bias)


class TransformerDecoding:
    def __init__(self, network: Transformer, memory: list[Tensor], padding: Tensor) -> None:
        self._network = network
        self._memory = memory  # for each layer (2, sources, heads, source tokens, size)
        self._padding = padding  # (sources, 1, 1, source tokens)
        _, sources, heads, _, size = memory[0].shape
        self._past = Past(len(memory), sources, heads, size, like=padding)
        self._source = torch.arange(sources)  # of each row
        self._position = 0

    def step(self, tokens: Tensor, parents: Tensor) -> tuple[Tensor, Tensor]:
        network, stack = self._network, self._network.decoder
        layout = self._advance(parents)
        bias = self._past_bias(layout)
        position = torch.tensor([self._position], device=network.device)
        states = stack.embed(tokens.to(network.device), position)
        looks = []  # the lowest layers look at the source too vaguely to tell what is translated
        for layer, (attention, feed_forward) in enumerate(stack.layers):
            projected = attention.queries_keys_values(attention.residual.enter(states))
            projected = layout.split_heads(projected, 3, stack.heads)
            keys, values = self._past.write(layer, projected[1:])
            mixed = attention_weights(projected[0], keys, bias) @ values
            states = attention.residual.leave(states, layout.merge_heads(mixed))
            states, weights = self._read_source(layer, states, layout)
            states = feed_forward(states)
            if layer >= len(stack.layers) // 3:
                looks.append(weights.mean(1))
        self._position += 1
        return stack.final_norm(states), layout.pack(torch.stack(looks).mean(0))

    def _read_source(self, layer: int, states: Tensor, layout: Layout) -> tuple[Tensor, Tensor]:
        attention = self._network.cross_attention[layer]
        keys, values = self._memory[layer]
        queries = attention.queries(attention.residual.enter(states))
        (queries,) = layout.split_heads(queries, 1, self._network.decoder.heads)
        weights = attention_weights(queries, keys, self._padding)
        return attention.residual.leave(states, layout.merge_heads(weights @ values)), weights

    def _advance(self, parents: Tensor) -> Layout:
        self._source = self._source[parents]
        self._past.follow(parents)
        kept, source, widths = self._source.unique_consecutive(
            return_inverse=True, return_counts=True
        )
        width = int(widths.max())
        room = max(_STEPS_OF_ROOM * width, _LEAST_ROOM)
        if len(kept) <= _WORTH_DROPPING * len(self._padding):
            self._source = source
            self._past.prune(kept, source, room)
            kept = kept.to(self._network.device)
            self._memory = [layer.index_select(1, kept) for layer in self._memory]
            self._padding = self._padding[kept]
        elif not self._past.has_room_for(width):
            self._past.prune(torch.arange(len(self._padding)), self._source, room)
        self._past.grow(self._source, width, self._position)
        return Layout.of(self._source, len(self._padding), self._network.device)

    def _past_bias(self, layout: Layout) -> Tensor:
        """→ (sources, 1 or heads, width, nodes)"""
        ancestry = layout.pad(self._past.ancestry.to(self._network.device))
        bias = (~ancestry * HIDDEN)[:, None]
        if position_bias := self._network.decoder.position_bias:
            distances = self._past.positions - self._position
            bias = bias + position_bias(distances).mT.contiguous()[:, :, None]
        return bias
