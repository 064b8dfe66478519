"""A trained model, and the folder that holds it."""

import re
from dataclasses import dataclass
from pathlib import Path

import msgspec
import safetensors.torch

from dubeditor.engines.model_files import read_json
from dubeditor.engines.neural.checkpoint import Weights
from dubeditor.engines.neural.conv.network import ConvNetwork
from dubeditor.engines.neural.conv.shape import Shape
from dubeditor.engines.neural.conv.subwords import SPECIALS, Dictionary
from dubeditor.errors import FileError
from dubeditor.formats.draft import write_atomically

MODEL_TYPE = "fconv"
FORMAT_VERSION = 1
CODES = "bpecodes"
_CODES_NAMES = {CODES, "bpecode", "codes", "code"}
_CODES_VERSIONS = (["#version:", "0.1"], ["#version:", "0.2"])


@dataclass(frozen=True)
class Subwords:
    source: Dictionary
    target: Dictionary
    source_codes: str  # as subword-nmt writes them; empty for a model of whole words
    target_codes: str


@dataclass(frozen=True)
class ConvModel:
    network: ConvNetwork
    subwords: Subwords


@dataclass(frozen=True)
class _Config:
    model_type: str
    format_version: int
    source_lang: str
    target_lang: str
    shape: Shape


def write_folder(folder: Path, model: ConvModel, source: str, target: str) -> None:
    """The weights go in half precision, and the configuration last, as it makes this a model."""
    network, subwords = model.network, model.subwords
    config = _Config(MODEL_TYPE, FORMAT_VERSION, source, target, network.shape)
    weights = {name: value.detach().cpu().half() for name, value in network.named_parameters()}
    files = {
        "model.safetensors": safetensors.torch.save(weights),
        f"dict.{source}.txt": _dictionary_text(subwords.source),
        f"dict.{target}.txt": _dictionary_text(subwords.target),
        CODES: subwords.source_codes.encode(),
        "config.json": msgspec.json.format(msgspec.json.encode(config)) + b"\n",
    }
    if subwords.target_codes != subwords.source_codes:
        files = {f"{CODES}.{target}": subwords.target_codes.encode()} | files
    for name, data in files.items():
        write_atomically(folder / name, data)


def read_folder(folder: Path, source: str, target: str) -> ConvModel:
    config = read_json(folder / "config.json", _Config)
    if config.format_version > FORMAT_VERSION:
        raise FileError(folder, "the model was made by a newer version of dubeditor")
    if (config.source_lang, config.target_lang) != (source, target):
        served = f"{config.source_lang}→{config.target_lang}"
        raise FileError(folder, f"the model translates {served}, not {source}→{target}")
    network, weights = ConvNetwork(config.shape), Weights(folder)
    for name, parameter in network.named_parameters():
        if weights[name].shape != parameter.shape:
            raise FileError(folder, f"the weights of {name} do not agree with config.json")
        parameter.data = weights[name]
    return ConvModel(network, read_subwords(folder, config.shape, source, target))


def read_subwords(folder: Path, shape: Shape, source: str, target: str) -> Subwords:
    """From the files that fairseq's tools and its published models use."""
    return Subwords(
        _read_dictionary(folder / f"dict.{source}.txt", shape.source_tokens),
        _read_dictionary(folder / f"dict.{target}.txt", shape.target_tokens),
        _read_codes(_find_codes(folder, source, target)),
        _read_codes(_find_codes(folder, target, source)),
    )


def _dictionary_text(dictionary: Dictionary) -> bytes:
    return "".join(f"{piece} {count}\n" for piece, count in dictionary.items()).encode()


def _rows(path: Path) -> list[list[str]]:
    try:
        lines = path.read_text("utf-8-sig").split("\n")  # a piece may be another line separator
    except OSError as error:
        raise FileError(path, f"the model needs this file ({error.strerror})") from error
    except UnicodeError as error:
        raise FileError(path, "not UTF-8 text") from error
    return [line.rstrip(" ").split(" ") for line in lines if line.strip(" ")]


def _read_dictionary(path: Path, tokens: int) -> Dictionary:
    dictionary = {}
    for number, row in enumerate(_rows(path), 1):
        if len(row) < 2 or not row[1].isdecimal():
            raise FileError(path, f"entry {number} is not a piece and its count")
        dictionary[row[0]] = int(row[1])
    if (size := len(dictionary)) != (wanted := tokens - len(SPECIALS)):
        raise FileError(path, f"it has {size:,} pieces, and the model was trained with {wanted:,}")
    return dictionary


def _find_codes(folder: Path, language: str, other: str) -> Path | None:
    """A language's own, such as "codes.en", or else those for both, such as "en-es.code"."""
    found = []
    for path in folder.glob("[!.]*"):
        words = set(re.split(r"[._-]", path.name.lower()))
        own, theirs = language.lower() in words, other.lower() in words
        if words & _CODES_NAMES and (own or not theirs) and path.is_file():
            found.append((own == theirs, path.name != CODES, path))
    return min(found)[-1] if found else None


def _read_codes(path: Path | None) -> str:
    rows = _rows(path) if path else []
    if path is None or not rows:
        return ""
    if len(rows[0]) == 3:  # fastBPE adds counts, and marks word ends as version 0.2 does
        rows = [["#version:", "0.2"], *(row[:2] for row in rows)]
    if any(len(row) != 2 for row in rows):
        raise FileError(path, "these are not BPE codes, which have two pieces a line")
    if rows[0][0].startswith("#version:") and (rows[0] not in _CODES_VERSIONS or len(rows) == 1):
        raise FileError(path, "these BPE codes have no merges, or are of an unknown version")
    return "".join(f"{first} {second}\n" for first, second in rows)
