"""Marian checkpoints, as OPUS-MT publishes them on the hub."""

import math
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
class _Config:
    """The defaults are those of transformers, which leaves them out of some files."""

    d_model: int
    encoder_layers: int
    decoder_layers: int
    encoder_attention_heads: int
    decoder_attention_heads: int
    decoder_start_token_id: int
    eos_token_id: int = 0
    activation_function: str = "gelu"
    max_position_embeddings: int = 1024
    scale_embedding: bool = False
    share_encoder_decoder_embeddings: bool = True


def load_marian(
    folder: Path, backend: Backend, source: Language, target: Language, prompt: str
) -> TranslationModel:
    config = read_json(folder / "config.json", _Config)
    source_ids = target_ids = read_json(folder / "vocab.json", dict[str, int])
    if (folder / "target_vocab.json").exists():
        target_ids = read_json(folder / "target_vocab.json", dict[str, int])
    tag = _language_tag(source_ids, target, prompt)
    return TranslationModel(
        _Builder(folder, config, backend).network(),
        PieceVocabulary(read_pieces(folder / "source.spm"), source_ids),
        PieceVocabulary(read_pieces(folder / "target.spm"), target_ids),
        (source_ids[tag],) if tag else (),
    )


def _language_tag(ids: dict[str, int], target: Language, prompt: str) -> str | None:
    """The token that tells a model with several target languages which one to write."""
    tags = sorted(piece for piece in ids if piece.startswith(">>") and piece.endswith("<<"))
    if not tags:
        return None
    regional = target.code.replace("-", "_")
    codes = (regional, regional.lower(), target.base, target.iso3)
    for tag in (prompt, *(f">>{code}<<" for code in codes)):
        if tag in tags:
            return tag
    offered = ", ".join(tag.strip("<>") for tag in tags)
    raise DubError(f"this model translates into {offered}, not {target.name}")


class _Builder:
    def __init__(self, folder: Path, config: _Config, backend: Backend) -> None:
        self._config = config
        self._backend = backend
        self._weights = Weights(folder)
        self._activation = activation(config.activation_function, folder)
        # All sines, then all cosines.
        steps = torch.arange(config.max_position_embeddings, dtype=torch.float64)[:, None]
        angles = steps / 10_000 ** (torch.arange(0, config.d_model, 2).double() / config.d_model)
        self._positions = backend.place(torch.cat([angles.sin(), angles.cos()], 1))

    def network(self) -> Transformer:
        config, weights = self._config, self._weights
        source_names = ("model.encoder.embed_tokens.weight", "model.shared.weight")
        target_names = (
            "model.decoder.embed_tokens.weight",
            "model.shared.weight",
            "lm_head.weight",
        )
        source = target = self._backend.place(weights.first(*source_names, *target_names))
        if not config.share_encoder_decoder_embeddings:
            target = self._backend.place(weights.first(*target_names))
        output = weights.first("lm_head.weight", *target_names, *source_names)
        return Transformer(
            self._stack("encoder", config.encoder_layers, config.encoder_attention_heads, source),
            self._stack("decoder", config.decoder_layers, config.decoder_attention_heads, target),
            [self._cross_attention(layer) for layer in range(config.decoder_layers)],
            output,
            weights["final_logits_bias"][0],
            self._backend,
            start=config.decoder_start_token_id,
            end=config.eos_token_id,
            max_tokens=config.max_position_embeddings,
        )

    def _stack(self, side: str, depth: int, heads: int, embedding: Tensor) -> Stack:
        scale = math.sqrt(self._config.d_model) if self._config.scale_embedding else 1.0
        sinusoids = self._positions
        blocks = [f"model.{side}.layers.{layer}" for layer in range(depth)]
        return Stack(
            lambda tokens, positions: embedding[tokens].mul_(scale).add_(sinusoids[positions]),
            [(self._attention(f"{at}.self_attn", heads), self._feed_forward(at)) for at in blocks],
            heads,
        )

    def _attention(self, at: str, heads: int) -> SelfAttention:
        return SelfAttention(
            self._projection(at, "qkv", heads), self._residual(f"{at}.out_proj", f"{at}_layer_norm")
        )

    def _cross_attention(self, layer: int) -> CrossAttention:
        at = f"model.decoder.layers.{layer}.encoder_attn"
        heads = self._config.decoder_attention_heads
        return CrossAttention(
            self._projection(at, "q", heads),
            self._projection(at, "kv", heads),
            self._residual(f"{at}.out_proj", f"{at}_layer_norm"),
        )

    def _feed_forward(self, at: str) -> FeedForward:
        project, activate = self._linear(f"{at}.fc1"), self._activation
        return FeedForward(
            lambda states: activate(project(states)),
            self._residual(f"{at}.fc2", f"{at}.final_layer_norm"),
        )

    def _projection(self, at: str, parts: str, heads: int) -> Layer:
        """Several of queries, keys and values in one product, with the queries scaled."""
        scale = {"q": math.sqrt(heads / self._config.d_model), "k": 1.0, "v": 1.0}
        weight, bias = (
            torch.cat([self._weights[f"{at}.{part}_proj.{kind}"] * scale[part] for part in parts])
            for kind in ("weight", "bias")
        )
        return self._backend.linear(weight, bias)

    def _residual(self, output: str, norm: str) -> Residual:
        weight = self._backend.place(self._weights[f"{norm}.weight"])
        bias = self._backend.place(self._weights[f"{norm}.bias"])
        return Residual(
            self._linear(output),
            lambda states: functional.layer_norm(states, weight.shape, weight, bias),
            norm_first=False,
        )

    def _linear(self, name: str) -> Layer:
        return self._backend.linear(self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])
