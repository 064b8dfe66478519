"""Load a model of any architecture that we can run."""

from dataclasses import dataclass
from pathlib import Path

from dubeditor.engines.neural.checkpoint import read_json
from dubeditor.engines.neural.marian import load_marian
from dubeditor.engines.neural.model import TranslationModel
from dubeditor.engines.neural.precision import Backend
from dubeditor.engines.neural.t5 import load_t5
from dubeditor.errors import FileError
from dubeditor.speech.languages import Language

_LOADERS = {"marian": load_marian, "t5": load_t5}


@dataclass(frozen=True)
class _Config:
    model_type: str


def load_model(
    folder: Path, backend: Backend, source: Language, target: Language, prompt: str = ""
) -> TranslationModel:
    kind = read_json(folder / "config.json", _Config).model_type
    if kind not in _LOADERS:
        raise FileError(folder, f"a {kind} model; only Marian (OPUS-MT) and T5 are supported")
    return _LOADERS[kind](folder, backend, source, target, prompt)
