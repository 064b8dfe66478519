"""A model on disk. Its large arrays are mapped and not read, so that it opens at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from dubeditor.engines.phrase.cognates import Rules
from dubeditor.engines.phrase.lexicon import Lexicon
from dubeditor.engines.phrase.model import Parts, PhraseModel, Tuning
from dubeditor.engines.phrase.system import MODELS, System
from dubeditor.engines.phrase.tables import Table
from dubeditor.engines.phrase.text import Symbols
from dubeditor.errors import FileError

MODEL_TYPE = "phrase"
FORMAT_VERSION = 1

T = TypeVar("T")


@dataclass(frozen=True)
class _Config:
    model_type: str
    format_version: int
    source_lang: str
    target_lang: str
    analyser: str
    system: System
    tuning: Tuning


@dataclass(frozen=True)
class _Words:
    source: Symbols
    target: Symbols
    spelling: Rules | None


def check_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FileError(folder, "it exists and is not an empty folder; choose another")


def write_model(folder: Path, model: PhraseModel) -> None:
    """The folder appears whole or not at all."""
    parts, languages = model.parts, (model.source_language, model.target_language)
    config = _Config(
        MODEL_TYPE, FORMAT_VERSION, *languages, model.analyser, model.system, model.tuning
    )
    words = _Words(parts.source.symbols, parts.target.symbols, parts.spelling)
    try:
        place = folder.resolve()
        place.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".part", ".", place.parent) as scratch:
            (draft := Path(scratch, "model")).mkdir()
            for name, array in _arrays(parts):
                np.save(draft / name, array)
            (draft / "words.json").write_bytes(msgspec.json.encode(words))
            (draft / "config.json").write_bytes(msgspec.json.format(msgspec.json.encode(config)))
            if place.exists():
                place.rmdir()
            draft.rename(place)
    except OSError as error:
        raise FileError(folder, f"cannot be written ({error.strerror})") from error


def read_model(folder: Path) -> PhraseModel:
    config = _read_json(folder / "config.json", _Config)
    if config.format_version > FORMAT_VERSION:
        raise FileError(folder, "the model was made by a newer version of dubeditor")
    words, system = _read_json(folder / "words.json", _Words), config.system

    def lexicon(side: str, symbols: Symbols) -> Lexicon:
        return Lexicon(symbols, _map(folder, f"{side}-kinds"), _map(folder, f"{side}-counts"))

    def table(name: str) -> Table:
        return Table(_map(folder, f"{name}-keys"), _map(folder, f"{name}-rows"))

    parts = Parts(
        lexicon("source", words.source),
        lexicon("target", words.target),
        table("phrases"),
        {f: _map(folder, f.name.lower()) for f in MODELS if f in system.first_weights},
        None if system.reordering is None else table("reordering"),
        table("lemmas") if system.analytical else None,
        table("morphology") if system.analytical else None,
        words.spelling,
    )
    languages = config.source_lang, config.target_lang
    return PhraseModel(*languages, config.analyser, system, parts, config.tuning)


def _arrays(parts: Parts) -> Iterator[tuple[str, NDArray[Any]]]:
    for name, part in vars(parts).items():
        if isinstance(part, Lexicon):
            yield from ((f"{name}-kinds", part.kinds), (f"{name}-counts", part.counts))
        elif isinstance(part, Table):
            yield from ((f"{name}-keys", part.keys), (f"{name}-rows", part.rows))
    yield from ((feature.name.lower(), model) for feature, model in parts.language_models.items())


def _map(folder: Path, name: str) -> NDArray[Any]:
    path = folder / f"{name}.npy"
    try:
        # Copy-on-write, since numba would compile everything again for a read-only array.
        return np.asarray(np.load(path, mmap_mode="c"))
    except (OSError, ValueError, EOFError) as error:
        raise FileError(path, "this file of the model is missing or damaged") from error


def _read_json(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except (OSError, msgspec.DecodeError) as error:
        raise FileError(path, "this file of the model is missing or damaged") from error
