"""Training, loading and translating with phrases: python -m benchmarks.phrase [--every N]

Each is timed in a fresh process, so the engine is imported only inside them. Run it twice after
a change to compiled code.
"""

import argparse
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.phrase_data import (
    LANGUAGES,
    SOURCE,
    TARGET,
    monolingual_lines,
    pairs_of,
    training_pairs,
)


def training(folder: Path, every: int) -> None:
    from dubeditor.engines.phrase.analysers import best_analyser
    from dubeditor.engines.phrase.folder import write_model
    from dubeditor.engines.phrase.training import Side, train

    began = {"Reading": (start := time.perf_counter())}
    pairs, more = training_pairs()[::every], monolingual_lines()[::every]
    sides = [Side(code, best_analyser(code)) for code in LANGUAGES]

    def show(stage: str, *_: int) -> None:
        began.setdefault(stage, time.perf_counter())

    write_model(folder, train(pairs, more, pairs_of("dev"), *sides, show))
    times = [*began.values(), time.perf_counter()]
    print(f"Training on {len(pairs):,} pairs and {len(more):,} lines: {times[-1] - start:.0f} s")
    for stage, first, last in zip(began, times, times[1:], strict=False):
        print(f"  {stage}: {last - first:.0f} s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # Linux counts in KB
    size = sum(file.stat().st_size for file in folder.iterdir()) / 2**20
    print(f"Peak memory: {peak:.2f} GB. On disk: {size:.0f} MB")


def translating(folder: Path) -> None:
    start = time.perf_counter()
    from dubeditor.engines.phrase.engine import PhraseEngine
    from dubeditor.script.candidate import Request
    from dubeditor.script.settings import EngineSettings
    from dubeditor.speech.syllables import syllable_counter

    imported = time.perf_counter()
    engine = PhraseEngine(folder, EngineSettings(SOURCE, TARGET))
    loaded = time.perf_counter()
    list(engine.translate([Request("Vad vet du om det?", 5)]))
    print(f"Importing: {imported - start:.2f} s. Loading: {loaded - imported:.2f} s")
    print(f"The first line, which loads the compiled code: {time.perf_counter() - loaded:.2f} s")

    count = syllable_counter(SOURCE)
    requests = [Request(text, max(1, count(text))) for text, _ in pairs_of("test")]
    start = time.perf_counter()
    results = [result for batch in engine.translate(requests) for result in batch]
    rate = len(results) / (time.perf_counter() - start)
    listed = sum(len(result.candidates) for result in results) / len(results)
    print(f"{len(results)} lines: {rate:.0f} a second, with {listed:.0f} candidates each")


def in_fresh_process(work: Callable[..., None], *arguments: object) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(work, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="train on 1/N of it")
    parser.add_argument("--model", type=Path, help="used if it exists, or else trained and kept")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.model or Path(scratch, "model")
        if not folder.exists():
            in_fresh_process(training, folder, arguments.every)
        in_fresh_process(translating, folder)


if __name__ == "__main__":
    main()
