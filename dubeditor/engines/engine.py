"""What every engine has in common."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Protocol

from dubeditor.script.candidate import Request, Result


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"
    MPS = "mps"


class Engine(Protocol):
    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        """Answer every request, a batch at a time, in whatever order is fastest.

        A batch may be empty, to let the caller turn to something more urgent. Closing the iterator
        stops the work.
        """
