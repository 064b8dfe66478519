"""The JSON files of a model's folder, read without the packages that run the model."""

from pathlib import Path

import msgspec

from dubeditor.errors import FileError

CONFIG = "config.json"


class _Typed(msgspec.Struct):
    model_type: str


def read_json[T](path: Path, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except OSError as error:
        raise FileError(path, f"the model needs this file ({error.strerror})") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FileError(path, f"not usable in a model ({error})") from error


def read_model_type(folder: Path) -> str:
    return read_json(folder / CONFIG, _Typed).model_type


def model_type(folder: Path) -> str:
    """Empty where the folder does not say."""
    try:
        return read_model_type(folder)
    except FileError:
        return ""
