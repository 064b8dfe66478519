"""An engine in a process of its own, so that it can be stopped at any moment, or crash."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection

from dubeditor.engines.engine import Device, Engine
from dubeditor.engines.events import Event, Failed, Loading, Ready
from dubeditor.errors import DubError
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings

Loader = Callable[[EngineSettings, Device, Callable[[Event], None]], Engine]

_NICENESS = 3  # much more, and any busy program starves the engine
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class EngineProcess:
    """The parent sends requests, or None for the next batch; the child answers with one batch,
    or None after the last. So the parent can turn to other requests after any batch.
    """

    def __init__(
        self,
        load: Loader,
        settings: EngineSettings,
        device: Device,
        report: Callable[[Event], None],
    ) -> None:
        self.ready = False
        self._report = report
        # A forked child would inherit Qt's threads and the project's lock.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(far_end, load, settings, device), name="engine", daemon=True
        )
        with far_end:
            self._process.start()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def wait_until_ready(self) -> None:
        while not self.ready:
            match self._exchange():
                case Loading() | Ready() as event:
                    self.ready = isinstance(event, Ready)
                    self._report(event)

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        batch = self._exchange(list(requests))
        while isinstance(batch, list):
            yield batch
            batch = self._exchange(None)

    def kill(self) -> None:
        """Any thread may call this. Whoever waits for the engine then gets a DubError."""
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _exchange(self, *messages: list[Request] | None) -> object:
        try:
            for message in messages:
                self._pipe.send(message)
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise DubError("The translation engine stopped unexpectedly.") from error
        if isinstance(answer, Failed):
            raise DubError(answer.message)
        return answer


def _serve(pipe: Connection, load: Loader, settings: EngineSettings, device: Device) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    _lower_priority()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        engine = load(settings, device, pipe.send)
        batches: Iterator[list[Result]] = iter(())
        while True:
            if (requests := pipe.recv()) is not None:
                batches = engine.translate(requests)
            pipe.send(next(batches, None))
    except (EOFError, ConnectionError):
        return  # the parent has gone
    except DubError as error:
        pipe.send(Failed(str(error)))
    except Exception as error:
        traceback.print_exc()
        pipe.send(Failed(f"The translation engine failed: {error!r}"))


def _lower_priority() -> None:
    """The engine takes every core, and the window has to stay smooth."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
