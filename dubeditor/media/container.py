"""Open a video or sound file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

lazy import av
lazy from av.container import InputContainer

from dubeditor.errors import FileError


@contextmanager
def opened(path: Path) -> Iterator[InputContainer]:
    try:
        # A playlist can be named like a video, and must not fetch what it lists.
        with av.open(
            f"file:{path.resolve()}",
            container_options={"protocol_whitelist": "file"},
        ) as container:
            yield container
    except av.FFmpegError as error:
        raise FileError(path, f"cannot be read as video or sound ({error.strerror})") from error
