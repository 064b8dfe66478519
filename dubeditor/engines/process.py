"""An engine in a process of its own."""

from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection

from dubeditor.children import Child
from dubeditor.engines.engine import Device, Engine
from dubeditor.engines.events import Loading, Ready, Report
from dubeditor.heap import return_free_memory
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
            return_free_memory()  # hundreds of MB after a large batch
        if (requests := pipe.recv()) is not None:
            batches = engine.translate(requests)
        pipe.send(next(batches, None))
