"""Translate requests with a neural network."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from itertools import accumulate, groupby
from pathlib import Path
from threading import Event

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.architectures import load_model
from dubeditor.engines.neural.fitting import FIT_BEAM, fit
from dubeditor.engines.neural.precision import fastest_backend, side_by_side
from dubeditor.engines.neural.rescoring import PAPER_BEAM, as_in_paper, rescore
from dubeditor.engines.neural.writer import Writer
from dubeditor.engines.text.job import Job
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings, Search
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

_HEARTBEAT_S = 0.03
# Source characters × beam width in one batch. More outgrows a processor's cache.
_BATCH = {"cpu": 10_000, "cuda": 400_000, "mps": 100_000}
_SHORTEST = 20  # characters; even "No." takes this much work


class NeuralEngine:
    def __init__(
        self, folder: Path, settings: EngineSettings, device: Device, prompt: str = ""
    ) -> None:
        backend = fastest_backend(device)
        self.device_name = str(backend)
        self._source = language(settings.source_language)
        self._target = language(settings.target_language)
        self._count = syllable_counter(settings.target_language, settings.counter)
        model = load_model(folder, backend, self._source, self._target, prompt)
        self._writer = Writer(model, self._target, self._count)
        self._search = settings.search
        self._beam = settings.beam or (FIT_BEAM if self._search == Search.FIT else PAPER_BEAM)
        self._batch_size = _BATCH[backend.device.type] / max(self._beam, FIT_BEAM)
        self._pool, self._streams = side_by_side(backend.device)

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        stop = Event()
        if len(requests) == 1:  # someone is waiting for it: all cores, and no queue
            yield self._answer(requests, stop)
            return
        work = {self._pool.submit(self._answer, batch, stop) for batch in self._batches(requests)}
        try:
            while work:
                done, work = wait(work, _HEARTBEAT_S, FIRST_COMPLETED)
                yield [result for batch in done for result in batch.result()]
        finally:
            stop.set()
            for unwanted in work:
                unwanted.cancel()

    def _batches(self, requests: Sequence[Request]) -> Iterator[list[Request]]:
        """Lines of like length, the longest first, in equal parts that keep all streams busy."""
        ordered = sorted(requests, key=lambda request: -len(request.text))
        *starts, total = accumulate((max(len(r.text), _SHORTEST) for r in ordered), initial=0)
        parts = self._streams * math.ceil(total / self._batch_size / self._streams)
        placed = zip(ordered, starts, strict=True)
        for _, batch in groupby(placed, key=lambda entry: entry[1] * parts // total):
            yield [request for request, _ in batch]

    def _answer(self, requests: Sequence[Request], stop: Event) -> list[Result]:
        writer, lexicon = self._writer.until(stop), self._writer.model.source
        if self._search == Search.PAPER:
            return as_in_paper(writer, requests, self._beam, self._source, self._target)
        jobs = [Job(r, self._source, self._target, lexicon, self._count) for r in requests]
        return (fit if self._search == Search.FIT else rescore)(writer, jobs, self._beam)
