"""Read what torch.save wrote, without running any code in it.

torch does that only for its zip format. OPUS-MT's weights and fairseq's published models are older.
"""

import pickle
import re
import struct
import zipfile
from collections import OrderedDict
from collections.abc import Mapping
from io import BufferedReader
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from dubeditor.errors import FileError

_MAGIC = 0x1950A86A20F9469CFC6C
_TYPES = {
    "Half": torch.float16,
    "BFloat16": torch.bfloat16,
    "Float": torch.float32,
    "Double": torch.float64,
    "Byte": torch.uint8,
    "Int": torch.int32,
    "Long": torch.int64,
}


class _View(NamedTuple):
    """Stands for a tensor until its numbers are read, so that the pickle never holds a real one."""

    storage: str
    offset: int
    size: tuple[int, ...]
    stride: tuple[int, ...]


def read_pickled(path: Path, allowed: Mapping[str, type] = frozendict()) -> Any:
    """Tensors and plain values. `allowed` says what to make of other names that it may hold."""
    try:
        if zipfile.is_zipfile(path):
            with torch.serialization.safe_globals([(kind, name) for name, kind in allowed.items()]):
                return torch.load(path, map_location="cpu", weights_only=True)
        with path.open("rb") as file:
            return _read_unzipped(file, allowed, path.stat().st_size)
    except PermissionError as error:
        raise FileError(path, f"cannot be read ({error.strerror})") from error
    except Exception as error:  # an unpickler raises whatever bad bytes lead it into
        if named := re.search(r"GLOBAL ([\w.]+)", str(error)):
            cause = f"holds more than weights and settings ({named[1]}), so it is not loaded"
            raise FileError(path, cause) from error
        raise FileError(path, "the weights are damaged or incomplete") from error


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: BufferedReader, allowed: Mapping[str, type]) -> None:
        super().__init__(file)
        self.types: dict[str, torch.dtype] = {}  # of each storage
        self._names = {
            "collections.OrderedDict": OrderedDict,
            "torch._utils._rebuild_tensor_v2": lambda *view: _View(*view[:4]),
            "torch._utils._rebuild_parameter": lambda view, *_: view,
            "_codecs.encode": lambda text, _: text,  # how this protocol writes bytes
            **{f"torch.{name}Storage": name for name in _TYPES},
            **{f"torch.cuda.{name}Storage": name for name in _TYPES},
            **allowed,
        }

    def find_class(self, module: str, name: str) -> Any:
        if (known := self._names.get(f"{module}.{name}")) is None:
            raise pickle.UnpicklingError(f"GLOBAL {module}.{name}")  # as torch words it
        return known

    def persistent_load(self, saved: Any) -> str:
        _, kind, key, *_ = saved
        self.types[key] = _TYPES[kind]
        return str(key)


def _read_unzipped(file: BufferedReader, allowed: Mapping[str, type], size: int) -> Any:
    """Five pickles, the fourth of them the content; then each storage's length and numbers."""
    magic, _, system = (_Unpickler(file, {}).load() for _ in range(3))
    if magic != _MAGIC or not system["little_endian"]:
        raise ValueError("not written by torch on a little-endian processor")
    unpickler = _Unpickler(file, allowed)
    content, storages = unpickler.load(), {}
    for key in _Unpickler(file, {}).load():
        kind = unpickler.types[key]
        length = struct.unpack("<Q", file.read(8))[0] * kind.itemsize
        if length > size - file.tell():
            raise EOFError(key)
        storage = torch.empty(length, dtype=torch.uint8)
        file.readinto(storage.numpy().data)
        storages[key] = storage.view(kind)
    return _with_tensors(content, storages)


def _with_tensors(value: Any, storages: Mapping[str, Tensor]) -> Any:
    if isinstance(value, _View):  # as_strided refuses a view that leaves its storage
        return storages[value.storage].as_strided(value.size, value.stride, value.offset)
    if isinstance(value, dict):
        return {key: _with_tensors(each, storages) for key, each in value.items()}
    return value
