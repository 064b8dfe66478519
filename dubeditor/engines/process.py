"""An engine in a process of its own."""

import ctypes
import platform
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection

from dubeditor.children import Child
from dubeditor.engines.engine import Device, Engine
from dubeditor.engines.events import Loading, Ready, Report
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings

Loader = Callable[[EngineSettings, Device, Report], Engine]

_IDLE_S = 1.0


class EngineProcess(Child):
    """The parent sends requests, or None for the next batch; the child answers with one batch,
    or None after the last. So the parent can turn to other requests after any batch.
    """

    def __init__(
        self,
        load: Loader,
        settings: EngineSettings,
        device: Device,
        report: Report,
    ) -> None:
        super().__init__("The translation engine", _serve, load, settings, device)
        self.ready = False
        self._report = report

    def wait_until_ready(self) -> None:
        while not self.ready:
            match self.exchange():
                case Loading() | Ready() as event:
                    self.ready = isinstance(event, Ready)
                    self._report(event)

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        batch = self.exchange(list(requests))
        while isinstance(batch, list):
            yield batch
            batch = self.exchange(None)


def _serve(pipe: Connection, load: Loader, settings: EngineSettings, device: Device) -> None:
    engine = load(settings, device, pipe.send)
    batches: Iterator[list[Result]] = iter(())
    while True:
        if not pipe.poll(_IDLE_S):
            _return_free_memory()
        if (requests := pipe.recv()) is not None:
            batches = engine.translate(requests)
        pipe.send(next(batches, None))


def _return_free_memory() -> None:
    """glibc keeps what a search has freed: hundreds of MB, and more after each larger batch."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
