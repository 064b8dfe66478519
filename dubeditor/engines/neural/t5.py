"""T5 checkpoints, in the original and the gated (1.1, Flan) layout."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from dubeditor.engines.model_files import read_json
from dubeditor.engines.neural.checkpoint import Weights, activation, read_pieces
from dubeditor.engines.neural.model import TranslationModel
from dubeditor.engines.neural.precision import Backend, Layer
from dubeditor.engines.neural.transformer import (
    CrossAttention,
    FeedForward,
    Residual,
    SelfAttention,
    Stack,
    Transformer,
)
from dubeditor.engines.neural.vocabulary import PieceVocabulary
from dubeditor.errors import DubError
from dubeditor.speech.languages import Language


@dataclass(frozen=True)
class _Task:
    prefix: str = ""


@dataclass(frozen=True)
class _Config:
    """The defaults are those of transformers, which leaves them out of some files."""

    d_model: int
    num_heads: int
    num_layers: int
    num_decoder_layers: int | None = None
    feed_forward_proj: str = "relu"
    layer_norm_epsilon: float = 1e-6
    relative_attention_num_buckets: int = 32
    relative_attention_max_distance: int = 128
    tie_word_embeddings: bool = True
    scale_decoder_outputs: bool | None = None
    decoder_start_token_id: int = 0
    eos_token_id: int = 1
    n_positions: int = 512
    task_specific_params: dict[str, _Task] | None = None


def load_t5(
    folder: Path, backend: Backend, source: Language, target: Language, prompt: str
) -> TranslationModel:
    config = read_json(folder / "config.json", _Config)
    cutter = read_pieces(folder / "spiece.model")
    pieces = cutter.id_to_piece(list(range(len(cutter))))
    vocabulary = PieceVocabulary(cutter, {piece: token for token, piece in enumerate(pieces)})
    tokens = vocabulary.encode(prompt or _task_prefix(config, source, target))
    network = _Builder(folder, config, backend).network()
    return TranslationModel(network, vocabulary, vocabulary, tuple(tokens))


def _task_prefix(config: _Config, source: Language, target: Language) -> str:
    tasks = {
        name.removeprefix("translation_").replace("_to_", "→"): task.prefix
        for name, task in (config.task_specific_params or {}).items()
        if name.startswith("translation_")
    }
    pair = f"{source.base}→{target.base}"
    if tasks and pair not in tasks:
        raise DubError(f"this model translates {', '.join(tasks)}, not {pair}")
    return tasks.get(pair, f"translate {source.name} to {target.name}: ")


class _Builder:
    def __init__(self, folder: Path, config: _Config, backend: Backend) -> None:
        self._config = config
        self._backend = backend
        self._weights = Weights(folder)
        self._gated = config.feed_forward_proj.startswith("gated-")
        name = config.feed_forward_proj.replace("gated-gelu", "gelu_new").removeprefix("gated-")
        self._activation = activation(name, folder)

    def network(self) -> Transformer:
        config = self._config
        shared = self._weights.first("shared.weight", "encoder.embed_tokens.weight")
        embedding = self._backend.place(shared)
        output = self._weights.first("lm_head.weight", "shared.weight")
        scaled = config.scale_decoder_outputs
        if config.tie_word_embeddings if scaled is None else scaled:
            output = output / math.sqrt(config.d_model)
        depth = config.num_decoder_layers or config.num_layers
        return Transformer(
            self._stack("encoder", config.num_layers, embedding),
            self._stack("decoder", depth, embedding),
            [self._cross_attention(f"decoder.block.{layer}.layer.1") for layer in range(depth)],
            output,
            None,
            self._backend,
            start=config.decoder_start_token_id,
            end=config.eos_token_id,
            max_tokens=config.n_positions,
        )

    def _stack(self, side: str, depth: int, embedding: Tensor) -> Stack:
        last = 1 if side == "encoder" else 2
        blocks = [f"{side}.block.{layer}.layer" for layer in range(depth)]
        return Stack(
            lambda tokens, _: embedding[tokens],
            [(self._attention(f"{at}.0"), self._feed_forward(f"{at}.{last}")) for at in blocks],
            self._config.num_heads,
            self._norm(f"{side}.final_layer_norm"),
            self._position_bias(side),
        )

    def _attention(self, at: str) -> SelfAttention:
        name = f"{at}.SelfAttention"
        return SelfAttention(self._linear(name, "q", "k", "v"), self._residual(at, name, "o"))

    def _cross_attention(self, at: str) -> CrossAttention:
        name = f"{at}.EncDecAttention"
        return CrossAttention(
            self._linear(name, "q"), self._linear(name, "k", "v"), self._residual(at, name, "o")
        )

    def _feed_forward(self, at: str) -> FeedForward:
        name, activate, gated = f"{at}.DenseReluDense", self._activation, self._gated
        project = self._linear(name, "wi_0", "wi_1") if gated else self._linear(name, "wi")

        def expand(states: Tensor) -> Tensor:
            if not gated:
                return activate(project(states))
            gate, values = project(states).chunk(2, dim=1)
            return activate(gate) * values

        return FeedForward(expand, self._residual(at, name, "wo"))

    def _residual(self, at: str, name: str, output: str) -> Residual:
        return Residual(self._linear(name, output), self._norm(f"{at}.layer_norm"), norm_first=True)

    def _linear(self, name: str, *parts: str) -> Layer:
        weight = torch.cat([self._weights[f"{name}.{part}.weight"] for part in parts])
        return self._backend.linear(weight)

    def _norm(self, name: str) -> Layer:
        weight = self._backend.place(self._weights[f"{name}.weight"])
        epsilon = self._config.layer_norm_epsilon
        return lambda states: functional.rms_norm(states, weight.shape, weight, epsilon)

    def _position_bias(self, side: str) -> Callable[[Tensor], Tensor]:
        """Near distances have a bucket each, and far ones share buckets on a log scale."""
        limit = self._config.relative_attention_max_distance
        buckets = self._config.relative_attention_num_buckets
        offsets = torch.arange(-limit, limit + 1)
        if side == "encoder":
            buckets //= 2
            first, distances = (offsets > 0) * buckets, offsets.abs()
        else:
            first, distances = torch.zeros_like(offsets), (-offsets).clamp(min=0)
        exact = buckets // 2
        share = torch.log(distances.clamp(min=1) / exact) / math.log(limit / exact)
        far = (exact + (share * (buckets - exact)).long()).clamp(max=buckets - 1)
        weights = self._weights[
            f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
        ]
        table = self._backend.place(weights[first + distances.where(distances < exact, far)])
        return lambda offsets: table[(offsets.clamp(-limit, limit) + limit).to(table.device)]
