"""Estimated times against espeak-ng's and a real speaker's: python -m benchmarks.durations"""

import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from praatio import textgrid

from benchmarks import peers
from dubeditor.fit.delivery import delivery_of
from dubeditor.fit.line import line_of
from dubeditor.fit.lips import MarkKind, marks_of, matches
from dubeditor.script.cue import Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import PAUSE_MS, Dub, Utterance
from dubeditor.speech import espeak
from dubeditor.speech.durations import spoken_ms
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

# The constants were fitted on other texts, and on no Italian, Swedish or Danish.
TEXTS = [f"dialogue/isometric.{code}" for code in ("en", "de", "es", "fr", "it")]
TEXTS += ["sv-da/test.sv", "sv-da/test.da"]
LINES = 150
SILENCE = 200  # of 32,767
FEWEST_SYLLABLES = 3  # leaves out a lone "uh"


def synthetic() -> None:
    for name in TEXTS:
        code, pairs = name[-2:], []
        for text in _lines(name)[:LINES]:
            speech = espeak.synthesise(text, language(code).voice)
            loud = np.flatnonzero(np.abs(np.array(speech.samples)) > SILENCE)
            pairs.append((_estimate(text, code), 1000 * (loud[-1] - loud[0]) / speech.sample_rate))
        _report(f"espeak-ng, {code}", pairs)


def real() -> None:
    pairs, gaps, closures = [], [], 0
    for text, start, end, closed in _spoken_phrases():
        pairs.append((_estimate(text, "en"), end - start))
        marks = [mark for mark in marks_of(text, "en") if mark.kind is MarkKind.CLOSURE]
        gaps += matches(closed, [start + mark.at * (end - start) for mark in marks], end - start)
        closures += len(closed)
    _report("a real speaker", pairs)
    print(f"closures: {len(gaps)} of {closures} found, median {statistics.median(gaps):.0f} ms off")


def speed() -> None:
    """Every line has a pause, and is long enough to be checked against its source."""
    settings, count = Settings(EngineSettings("en", "de")), syllable_counter("de")
    blank = Utterance(0, "", 3, (Span(0, 0, 2000, 3),), voiced=((0, 800), (1200, 2000)))
    pairs = zip(
        *(_lines(f"train/tatoeba.en-de.train.{c}")[:7000] for c in ("en", "de")), strict=True
    )
    script = Script(settings, (), ())
    lines = [
        line_of(script, replace(blank, source=source, dub=Dub(dub, count(dub), True)))
        for source, dub in pairs
    ]
    start = time.process_time()
    rushed = sum(delivery_of(line, settings.engine).too_fast for line in lines)
    print(f"{len(lines)} lines, {rushed} too fast: {1000 * (time.process_time() - start):.0f} ms")


def _spoken_phrases() -> Iterator[tuple[str, float, float, list[float]]]:
    """The text between two pauses, its start and end, and the middle of each closure, in ms."""
    for path in sorted((peers.DATA / "speech").glob("*.TextGrid")):
        grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=False)
        words, phones = (tier.entries for tier in grid.tiers)
        lips = [p for p in phones if p.label[0].lower() in "pbm"]
        gaps = enumerate(pairwise(words), 1)
        cuts = [cut for cut, (a, b) in gaps if 1000 * (b.start - a.end) >= PAUSE_MS]
        for first, last in pairwise([0, *cuts, len(words)]):
            text = " ".join(word.label for word in words[first:last])
            start, end = words[first].start, words[last - 1].end
            closed = [500 * (p.start + p.end) for p in lips if start <= p.start < end]
            if syllable_counter("en")(text) >= FEWEST_SYLLABLES:
                yield text, 1000 * start, 1000 * end, closed


def _lines(name: str) -> list[str]:
    return (peers.DATA / name).read_text("utf-8").splitlines()


def _estimate(text: str, code: str) -> int:
    return spoken_ms(text, syllable_counter(code)(text), code)


def _report(what: str, pairs: Sequence[tuple[int, float]]) -> None:
    errors = [estimate / true - 1 for estimate, true in pairs]
    bias = sum(estimate for estimate, _ in pairs) / sum(true for _, true in pairs) - 1
    print(
        f"{what}, {len(pairs)} texts: mean error {statistics.fmean(map(abs, errors)):.0%}, "
        f"from {min(errors):+.0%} to {max(errors):+.0%}, in total {bias:+.0%}"
    )


if __name__ == "__main__":
    for part in (synthetic, real, speed):
        part()
