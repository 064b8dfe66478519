"""A file that is written bit by bit, and takes its name only once it is whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from dubeditor.errors import FileError


@contextmanager
def drafting(path: Path) -> Iterator[BinaryIO]:
    """Leave either the old file or the whole new one, whatever happens."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(path, f"cannot be written ({error.strerror})") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with drafting(path) as file:
        file.write(data)
