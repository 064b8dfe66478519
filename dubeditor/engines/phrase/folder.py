"""A model on disk. Its large arrays are mapped and not read, so that it opens at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from dubeditor.engines.model_files import read_json
from dubeditor.engines.phrase.cognates import Rules
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.language_model import NODE
from dubeditor.engines.phrase.lexicon import Lexicon
from dubeditor.engines.phrase.model import Parts, PhraseModel, Tuning
from dubeditor.engines.phrase.system import MODELS, System
from dubeditor.engines.phrase.tables import LIE, PHRASE, WORD, Table
from dubeditor.engines.phrase.text import Symbols
from dubeditor.errors import FileError

MODEL_TYPE = "phrase"
FORMAT_VERSION = 1

_SAMPLED = 1000  # rows of a table are checked, so that the rest need not be read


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
    config = read_json(folder / "config.json", _Config)
    if config.format_version > FORMAT_VERSION:
        raise FileError(folder, "the model was made by a newer version of dubeditor")
    words, system = read_json(folder / "words.json", _Words), config.system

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
    if not _agree(parts):
        raise FileError(folder, "its files do not belong to one model; copy the folder anew")
    languages = config.source_lang, config.target_lang
    return PhraseModel(*languages, config.analyser, system, parts, config.tuning)


def _agree(parts: Parts) -> bool:
    """Compiled code checks no bounds, so a file of another training would make it read astray."""
    sizes = list(map(len, parts.target.symbols))
    return (
        all(map(_is_whole, (parts.source, parts.target)))
        and _holds(parts.phrases, PHRASE, "words", sizes[Factor.FORM])
        and _holds(parts.lemmas, WORD, "word", sizes[Factor.LEMMA])
        and _holds(parts.morphology, WORD, "word", sizes[Factor.MORPHOLOGY])
        and (
            (table := parts.reordering) is None
            or (table.rows.dtype, table.rows.shape) == (LIE, (len(table.keys) + 1,))
        )
        and all(
            model.dtype == NODE
            and len(model) > 1
            and model[1]["children"] == 1 + sizes[MODELS[feature][0]]  # past the last unigram
            for feature, model in parts.language_models.items()
        )
    )


def _is_whole(lexicon: Lexicon) -> bool:
    """Its kinds use the last symbol of each factor, and none beyond."""
    if lexicon.kinds.shape != (len(lexicon.counts), len(Factor)):
        return False
    used: list[int] = (lexicon.kinds.max(0, initial=0) + 1).tolist()
    return used == list(map(len, lexicon.symbols))


def _holds(table: Table | None, row: np.dtype[Any], field: str, symbols: int) -> bool:
    if table is None:
        return True
    if (table.rows.dtype, table.rows.shape) != (row, table.keys.shape):
        return False
    sample = table.rows[:: 1 + len(table.rows) // _SAMPLED]
    return bool((sample[field] < symbols).all())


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
