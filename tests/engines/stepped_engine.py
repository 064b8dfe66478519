"""An engine that the tests advance one batch at a time, from outside its process."""

import os
from dataclasses import dataclass

from dubeditor.engines.events import Loading, Ready
from dubeditor.errors import DubError
from dubeditor.script.candidate import Candidate, Result

BATCH = 4
SCATTERED_BYTES = 300_000_000


@dataclass
class SteppedEngine:
    steps: object  # a semaphore: each batch takes one
    started: object  # a queue: the texts of each batch, as it begins

    def load(self, settings, device, report):
        report(Loading("Loading"))
        if settings.model == "missing":
            raise DubError("no such model")
        report(Ready(str(os.getpid()), device))
        return self

    def translate(self, requests):
        for start in range(0, len(requests), BATCH):
            batch = requests[start : start + BATCH]
            self.started.put((len(requests), [request.text for request in batch]))
            self.steps.acquire()
            if batch[0].text == "bug":
                raise IndexError("out of range")
            if batch[0].text == "scatter":  # the few blocks that are kept pin the freed ones
                self.kept = [b"x" * 50_000 for _ in range(SCATTERED_BYTES // 50_000)][::100]
            yield [Result(r, (Candidate(r.text.upper(), r.budget, -1.0),)) for r in batch]
