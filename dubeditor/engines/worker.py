"""Translation behind the window: a queue of requests in front of an engine process."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from dubeditor.engines.engine import Device
from dubeditor.engines.events import Event, Failed, Report, Translated
from dubeditor.engines.loading import load_engine
from dubeditor.engines.process import EngineProcess, Loader
from dubeditor.errors import DubError
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings

# Enough lines to batch well, few enough that the table fills from the current line down.
CHUNK = 48
_REMEMBERED = 10 * CHUNK

Setup = tuple[EngineSettings, Device]


@dataclass(slots=True)
class _Queue:
    setup: Setup
    waiting: dict[Request, None]  # in order; a request stays until it is answered
    urgent: frozenset[Request]

    def next_chunk(self) -> list[Request]:
        return self.urgently_waiting() or list(islice(self.waiting, CHUNK))

    def urgently_waiting(self) -> list[Request]:
        return [r for r in islice(self.waiting, len(self.urgent)) if r in self.urgent]


@dataclass(slots=True)
class _Run:
    """One engine process, from its start until it is stopped or fails."""

    setup: Setup
    process: EngineProcess | None = None
    stopped: bool = False
    recent: deque[Result] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))

    def stop(self) -> None:
        self.stopped = True
        if self.process:
            self.process.kill()


class Worker:
    """No method waits for the engine. Events arrive on a background thread."""

    def __init__(self, on_event: Report, load: Loader = load_engine) -> None:
        self._on_event = on_event
        self._load = load
        self._changed = threading.Condition()  # guards the three values below
        self._queue: _Queue | None = None
        self._run: _Run | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
        self._thread.start()

    def translate(
        self, engine: EngineSettings, device: Device, requests: Sequence[Request], urgent: int = 1
    ) -> None:
        """Replace the queue. The first `urgent` requests are answered at once, on their own."""
        queue = _Queue((engine, device), dict.fromkeys(requests), frozenset(requests[:urgent]))
        with self._changed:
            self._queue = queue
            if self._run and self._run.setup != queue.setup:
                self._run.stop()
            self._changed.notify()

    def cancel(self) -> None:
        """Empty the queue. A loaded model stays loaded; a download stops."""
        with self._changed:
            self._queue = None
            if self._run and not (self._run.process and self._run.process.ready):
                self._run.stop()

    def close(self) -> None:
        """End the process. No event follows."""
        with self._changed:
            self._closed = True
            if self._run:
                self._run.stop()
            self._changed.notify()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _work(self) -> None:
        while run := self._next_run():
            try:
                self._serve(run)
            except (DubError, OSError) as error:
                with self._changed:
                    if run.stopped:
                        continue
                    self._queue = None
                self._on_event(Failed(str(error)))
            finally:
                if run.process:
                    run.process.close()

    def _next_run(self) -> _Run | None:
        with self._changed:
            self._run = None
            self._changed.wait_for(lambda: self._closed or self._waiting())
            if self._queue and not self._closed:
                self._run = _Run(self._queue.setup)
            return self._run

    def _serve(self, run: _Run) -> None:
        process = EngineProcess(self._load, *run.setup, lambda event: self._emit(run, event))
        with self._changed:
            run.process = process
            if run.stopped:
                return
        process.wait_until_ready()
        while True:
            with self._changed:
                idle = not self._waiting()
                self._changed.wait_for(lambda: run.stopped or self._waiting())
                # A process that died while idle lost nothing, so another just takes its place.
                if run.stopped or not self._queue or (idle and not process.alive):
                    return
                # A caller may ask again for what is on its way to it. That needs no engine.
                known = [result for result in run.recent if result.request in self._waiting()]
                chunk = self._queue.next_chunk()
            if known:
                self._deliver(run, known)
            else:
                self._translate(run, process, chunk)

    def _translate(self, run: _Run, process: EngineProcess, chunk: list[Request]) -> None:
        unanswered = set(chunk)
        for results in process.translate(chunk):
            run.recent.extend(results)
            self._deliver(run, results)
            unanswered.difference_update(result.request for result in results)
            if not self._comes_next(unanswered):
                return
        raise DubError("The translation engine left lines unanswered.")

    def _comes_next(self, requests: set[Request]) -> bool:
        """Whether any of these is still wanted, and nothing else is more urgent."""
        with self._changed:
            if not self._queue or self._queue.waiting.keys().isdisjoint(requests):
                return False
            urgent = set(self._queue.urgently_waiting())
            return not urgent or urgent == requests

    def _deliver(self, run: _Run, results: list[Result]) -> None:
        with self._changed:
            if run.stopped or not results:
                return
            for result in results:
                self._waiting().pop(result.request, None)
        self._emit(run, Translated(run.setup[0], tuple(results)))

    def _waiting(self) -> dict[Request, None]:
        return self._queue.waiting if self._queue else {}

    def _emit(self, run: _Run, event: Event) -> None:
        if not run.stopped:
            self._on_event(event)
