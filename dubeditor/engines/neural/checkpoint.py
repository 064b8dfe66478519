"""Read a model's folder, laid out as on the Hugging Face hub."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import safetensors.torch
import sentencepiece
import torch
from torch import Tensor
from torch.nn import functional

from dubeditor.engines.neural.pickled import read_pickled
from dubeditor.errors import FileError

_WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")

# By transformers' names. They may overwrite their input.
ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": torch.relu_,
    "gelu": functional.gelu,
    "gelu_new": partial(functional.gelu, approximate="tanh"),
    "silu": partial(functional.silu, inplace=True),
    "swish": partial(functional.silu, inplace=True),
}


def read_pieces(path: Path) -> sentencepiece.SentencePieceProcessor:
    try:
        return sentencepiece.SentencePieceProcessor(model_proto=path.read_bytes())
    except OSError as error:
        raise FileError(path, f"the model needs this file ({error.strerror})") from error
    except RuntimeError as error:
        raise FileError(path, "not a SentencePiece model") from error


def activation(name: str, folder: Path) -> Callable[[Tensor], Tensor]:
    if name not in ACTIVATIONS:
        raise FileError(folder / "config.json", f"the activation {name!r} is not supported")
    return ACTIVATIONS[name]


class Weights:
    def __init__(self, folder: Path) -> None:
        path = next((folder / name for name in _WEIGHT_FILES if (folder / name).is_file()), None)
        if path is None:
            raise FileError(folder, f"there is no {' or '.join(_WEIGHT_FILES)}")
        self._path = path
        read = safetensors.torch.load_file if path.suffix == ".safetensors" else read_pickled
        try:
            self._tensors: dict[str, Tensor] = read(path)
        except (safetensors.SafetensorError, OSError) as error:
            raise FileError(path, "the weights are damaged or incomplete") from error

    def __getitem__(self, name: str) -> Tensor:
        return self.first(name)

    def first(self, *names: str) -> Tensor:
        """Tied weights are saved under only one of their names."""
        for name in names:
            if name in self._tensors:
                return self._tensors[name].float()
        raise FileError(self._path, f"the weights lack {names[0]}")
