"""Translate requests with a neural network."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import accumulate, groupby
from pathlib import Path

import torch

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.architectures import load_model
from dubeditor.engines.neural.fitting import FitSearch
from dubeditor.engines.neural.precision import fastest_backend
from dubeditor.engines.neural.rescoring import RescoreSearch
from dubeditor.engines.neural.writer import Writer
from dubeditor.engines.text.job import Job
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings, Search
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

# Source characters × beam width in one batch. More outgrows a processor's cache.
_BATCH = {"cpu": 20_000, "cuda": 400_000, "mps": 100_000}
_SHORTEST = 20  # characters; even "No." takes this much work
# Batches side by side beat one batch on all cores, whose threads wait for each other after every
# small step. Past this many, they wait for the interpreter lock instead.
_MAX_STREAMS = 4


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
        self._vocabulary = model.source
        search = FitSearch if settings.search == Search.FIT else RescoreSearch
        self._search = search(Writer(model, self._target, self._count), settings.beam)
        self._batch_size = _BATCH[backend.device.type] / self._search.width
        cores = torch.get_num_threads()
        self._streams = min(cores, _MAX_STREAMS) if backend.device.type == "cpu" else 1
        self._pool = ThreadPoolExecutor(
            self._streams, initializer=torch.set_num_threads, initargs=(cores // self._streams,)
        )

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        if len(requests) == 1:  # someone is waiting for it: all cores, and no queue
            yield self._answer(requests)
            return
        work = {self._pool.submit(self._answer, batch) for batch in self._batches(requests)}
        try:
            for done in as_completed(work):
                work.remove(done)
                yield done.result()
        finally:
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

    def _answer(self, requests: Sequence[Request]) -> list[Result]:
        return self._search(
            [Job(r, self._source, self._target, self._vocabulary, self._count) for r in requests]
        )
