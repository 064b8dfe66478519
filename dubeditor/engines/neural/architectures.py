"""Load a model of any architecture that we can run."""

from pathlib import Path

from dubeditor.engines.model_files import read_model_type
from dubeditor.engines.neural.conv.decoding import for_search
from dubeditor.engines.neural.conv.fairseq import find_checkpoint, read_fairseq
from dubeditor.engines.neural.conv.folder import MODEL_TYPE, ConvModel, read_folder
from dubeditor.engines.neural.marian import load_marian
from dubeditor.engines.neural.model import TranslationModel
from dubeditor.engines.neural.precision import Backend
from dubeditor.engines.neural.t5 import load_t5
from dubeditor.errors import FileError
from dubeditor.speech.languages import Language

_TRANSFORMERS = {"marian": load_marian, "t5": load_t5}


def load_model(
    path: Path, backend: Backend, source: Language, target: Language, prompt: str = ""
) -> TranslationModel:
    if (kind := _kind(path)) in _TRANSFORMERS:
        return _TRANSFORMERS[kind](path, backend, source, target, prompt)
    if kind != MODEL_TYPE:
        supported = "Marian (OPUS-MT), T5 and fconv"
        raise FileError(path, f"a {kind} model; only {supported} are supported")
    return for_search(read_conv(path, source.base, target.base), backend, source, target)


def read_conv(path: Path, source: str, target: str) -> ConvModel:
    """One that was trained here, or by fairseq."""
    if checkpoint := _fairseq_checkpoint(path):
        return read_fairseq(checkpoint, source, target)
    if (kind := _kind(path)) != MODEL_TYPE:
        raise FileError(path, f"a {kind} model; only a convolutional one can be trained further")
    return read_folder(path, source, target)


def _fairseq_checkpoint(path: Path) -> Path | None:
    return None if (path / "config.json").exists() else find_checkpoint(path)


def _kind(path: Path) -> str:
    return MODEL_TYPE if _fairseq_checkpoint(path) else read_model_type(path)
