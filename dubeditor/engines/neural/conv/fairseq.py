"""Read a checkpoint of fairseq's, without fairseq and without running anything in it."""

import argparse
import ast
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from torch import Tensor

from dubeditor.engines.neural.conv.folder import ConvModel, read_subwords
from dubeditor.engines.neural.conv.network import ConvNetwork
from dubeditor.engines.neural.conv.shape import Block, Shape
from dubeditor.engines.neural.conv.subwords import GOES_ON, PAD
from dubeditor.engines.neural.pickled import read_pickled
from dubeditor.errors import DubError, FileError
from dubeditor.speech.languages import language

_PREFERRED = ("checkpoint_best.pt", "model.pt")
_MOST_LAYERS = 100
# Ours and theirs.
_PARTS = {"entry": "fc1", "exit": "fc2"}
_PROJECTIONS = {"query": "in_projection", "answer": "out_projection"}


class _Inert:
    """Stands in for the meters and statistics of training, which checkpoints carry along."""

    def __init__(self, *arguments: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        pass


_IGNORED = (
    *(f"fairseq.meters.{kind}Meter" for kind in ("Average", "Time", "Stopwatch")),
    *(
        f"numpy.{core}.multiarray.{name}"
        for core in ("core", "_core")
        for name in ("scalar", "_reconstruct")
    ),
    "numpy.dtype",
    "numpy.ndarray",
)
_ALLOWED: dict[str, type] = {"argparse.Namespace": argparse.Namespace}
_ALLOWED |= dict.fromkeys(_IGNORED, _Inert)


def find_checkpoint(path: Path) -> Path | None:
    """The file itself, or a folder's best or only one."""
    if path.is_file():
        if path.suffix.lower() != ".pt":
            raise FileError(path, "not a model; name a model's folder, or a .pt checkpoint")
        return path
    found = sorted(path.glob("[!.]*.[pP][tT]"))  # macOS leaves a hidden twin of each file it copies
    if best := [each for each in found if each.name in _PREFERRED]:
        return best[0]
    if len(found) > 1:
        raise FileError(path, f"it has {len(found)} checkpoints; name one, such as {found[-1]}")
    return found[0] if found else None


def read_fairseq(path: Path, source: str, target: str) -> ConvModel:
    settings, tensors = _load(path)
    architecture = str(settings["arch"])
    if not architecture.startswith("fconv") or architecture.startswith(("fconv_lm", "fconv_self")):
        raise FileError(path, f"a {architecture} model; of fairseq's, only fconv is supported")
    if settings.get("normalization_constant") not in (None, 0.5):
        raise FileError(path, "it was trained with a --normalization-constant other than 0.5")
    try:
        network = ConvNetwork(_shape(settings, tensors))
        network.load_state_dict(_weights(network.shape, tensors))
    except (LookupError, ValueError, TypeError, AttributeError, SyntaxError, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise FileError(path, f"its weights and settings do not make an fconv ({cause})") from error
    subwords = read_subwords(path.parent, network.shape, *_sides(path, settings, source, target))
    if not subwords.source_codes and any(piece.endswith(GOES_ON) for piece in subwords.source):
        raise FileError(path.parent, "the model needs its BPE codes, in a file named bpecodes")
    if sum("▁" in piece for piece in subwords.source) > len(subwords.source) / 10:
        raise FileError(path, "it was trained with SentencePiece; only subword-nmt is supported")
    return ConvModel(network, subwords)


def _load(path: Path) -> tuple[dict[str, Any], dict[str, Tensor]]:
    match read_pickled(path, _ALLOWED):
        case {"args": argparse.Namespace(arch=str()) as arguments, "model": dict(tensors)}:
            return vars(arguments), tensors
        case {
            "cfg": {"model": argparse.Namespace(arch=str()) as arguments},
            "model": dict(tensors),
        }:
            return vars(arguments), tensors
        case {"cfg": {"model": {"_name": str(name)} as settings}, "model": dict(tensors)}:
            return {"arch": name, **settings}, tensors
    raise FileError(path, "not a fairseq checkpoint")


def _sides(path: Path, settings: dict[str, Any], *wanted: str) -> list[str]:
    """What the files call each language. A checkpoint may use any name, such as "src", or none."""
    named = [str(settings.get(f"{side}_lang") or "") for side in ("source", "target")]
    for name, code in zip(named, wanted, strict=True):
        if _base(name) not in (None, code):
            served, asked = "→".join(named), "→".join(wanted)
            raise FileError(path, f"the model translates {served}, not {asked}")
    return [
        name if (path.parent / f"dict.{name}.txt").is_file() else code
        for name, code in zip(named, wanted, strict=True)
    ]


def _base(code: str) -> str | None:
    with suppress(DubError):
        return language(code).base
    return None


def _shape(settings: dict[str, Any], tensors: dict[str, Tensor]) -> Shape:
    def blocks(side: str) -> tuple[Block, ...]:
        layers = _list(ast.parse(settings[f"{side}_layers"].strip(), mode="eval").body)
        if [layer[:2] for layer in layers] != _stored_layers(tensors, side):
            raise ValueError(f"the {side} has other layers than its settings say")
        prefixes = (f"{side}.attention.{at}.in_projection.bias" for at in range(len(layers)))
        return tuple(
            Block(width, kernel, reach[0] if reach else 1, attends=prefix in tensors)
            for (width, kernel, *reach), prefix in zip(layers, prefixes, strict=True)
        )

    source_tokens, embedding = tensors["encoder.embed_tokens.weight"].shape
    return Shape(
        source_tokens,
        len(tensors["decoder.embed_tokens.weight"]),
        embedding,
        len(tensors["decoder.fc2.bias"]),
        blocks("encoder"),
        blocks("decoder"),
        len(_positions(tensors, "encoder")),
        len(_positions(tensors, "decoder")),
        shared=False,
        countdown=False,
    )


def _stored_layers(tensors: dict[str, Tensor], side: str) -> list[tuple[int, int]]:
    """The width and kernel of each."""
    names = (f"{side}.convolutions.{at}" for at in count())
    stored = takewhile(lambda name: f"{name}.bias" in tensors, names)
    sizes = (_weight(tensors, name).shape for name in stored)
    return [(doubled // 2, kernel) for kernel, _, doubled in sizes]


def _list(node: ast.expr) -> list[tuple[int, ...]]:
    """fairseq evaluates "[(512, 3)] * 9 + [(1024, 3)] * 4" as Python. This only reads it."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            layers = _list(left) + _list(right)
        case ast.BinOp(part, ast.Mult(), ast.Constant(int(times))) | ast.BinOp(
            ast.Constant(int(times)), ast.Mult(), part
        ):
            layers = _list(part) * min(times, _MOST_LAYERS + 1)
        case _:
            layers = list(ast.literal_eval(node))
    if len(layers) > _MOST_LAYERS:
        raise ValueError(f"more than {_MOST_LAYERS} layers")
    return layers


def _positions(tensors: dict[str, Tensor], side: str) -> Tensor:
    return tensors[f"{side}.embed_positions.weight"][PAD + 1 :]  # they count on from the padding


def _weights(shape: Shape, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    linears, weights = {"output": "decoder.fc3"}, {}
    for side, blocks in (("encoder", shape.encoder), ("decoder", shape.decoder)):
        weights[f"{side}.tokens.weight"] = tensors[f"{side}.embed_tokens.weight"]
        weights[f"{side}.positions.weight"] = _positions(tensors, side)
        linears |= {f"{side}.{ours}": f"{side}.{theirs}" for ours, theirs in _PARTS.items()}
        for at, block in enumerate(blocks):
            name, attention = f"{side}.convolutions.{at}", f"{side}.attention.{at}"
            # (kernel, in, 2 × out) → twice (out, kernel × in)
            halves = _weight(tensors, name).flatten(0, 1).T.chunk(2)
            biases = tensors[f"{name}.bias"].chunk(2)
            for half, weight, bias in zip(("value", "gate"), halves, biases, strict=True):
                weights |= {f"{name}.{half}.weight": weight, f"{name}.{half}.bias": bias}
            if f"{side}.projections.{at}.bias" in tensors:
                linears[f"{name}.shortcut"] = f"{side}.projections.{at}"
            if block.attends:
                linears |= {f"{attention}.{a}": f"{attention}.{b}" for a, b in _PROJECTIONS.items()}
    for ours, theirs in linears.items():
        weights[f"{ours}.weight"] = _weight(tensors, theirs)
        weights[f"{ours}.bias"] = tensors[f"{theirs}.bias"]
    return weights


def _weight(tensors: dict[str, Tensor], name: str) -> Tensor:
    """Weight normalisation stores a direction and a length."""
    if f"{name}.weight" in tensors:
        return tensors[f"{name}.weight"]
    direction, length = tensors[f"{name}.weight_v"].float(), tensors[f"{name}.weight_g"].float()
    across = [axis for axis, size in enumerate(length.shape) if size == 1]
    return direction * length / direction.square().sum(across, keepdim=True).sqrt()
