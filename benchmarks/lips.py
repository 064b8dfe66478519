"""What preferring the lips gains and costs: python -m benchmarks.lips [margins|gain|search]"""

import json
import lzma
import sys
import time
from collections.abc import Sequence

import sacrebleu

from benchmarks import peers
from dubeditor.engines.lip_sync import MARGIN, prefer_lips
from dubeditor.fit.lips import matches, mouth_of
from dubeditor.fit.ranking import pick
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.settings import DEFAULT_ALPHA, EngineSettings
from dubeditor.speech.syllables import syllable_counter

DEVELOPMENT = [("train/tatoeba.en-de.dev", "de"), ("train/tatoeba.en-fr.dev", "fr")]
TEST = [
    ("dialogue/isometric", "de"),
    ("dialogue/isometric", "fr"),
    ("dialogue/diabla", "fr"),
    ("dialogue/tos", "de"),
]
REACH = 0.5  # syllables within which a moment of the source counts as matched


def margins() -> None:
    """The development sets, on which the margin is chosen."""
    for stem, target in DEVELOPMENT:
        _compare(stem, target, _frozen(stem, target), (0.05, 0.1, 0.2, 0.4))


def gain() -> None:
    for stem, target in TEST:
        _compare(stem, target, _frozen(stem, target), [MARGIN])


def search() -> None:
    """The fit search scores on a scale of its own, so the margin is tried on its lists too."""
    from dubeditor.engines.engine import Device
    from dubeditor.engines.neural.engine import NeuralEngine

    stem, target = DEVELOPMENT[0]
    requests = _requests(stem)
    engine = NeuralEngine(peers.t5_folder(), EngineSettings("en", target), Device.CPU)
    start = time.process_time()
    answers = {each.request: each for batch in engine.translate(requests) for each in batch}
    print(f"search: {1000 * (time.process_time() - start) / len(requests):.0f} ms a line")
    _compare(stem, target, [answers[request] for request in requests], (0.025, 0.05, 0.1, 0.2))


def _lines(name: str) -> list[str]:
    return (peers.DATA / name).read_text("utf-8").splitlines()


def _requests(stem: str) -> list[Request]:
    return [Request(line, syllable_counter("en")(line)) for line in _lines(f"{stem}.en")]


def _frozen(stem: str, target: str) -> list[Result]:
    count = syllable_counter(target)
    with lzma.open(peers.DATA / f"{stem}.{target}.beam50.jsonl.xz", "rt", encoding="utf-8") as file:
        lists = [sorted(json.loads(row), key=lambda entry: -entry[1]) for row in file]
    return [
        Result(request, tuple(Candidate(text, count(text), score) for text, score in entries))
        for request, entries in zip(_requests(stem), lists, strict=True)
    ]


def _compare(stem: str, target: str, results: list[Result], tried: Sequence[float]) -> None:
    settings, references = EngineSettings("en", target), _lines(f"{stem}.{target}")
    print(f"{stem} {target}, {len(results)} lines")
    print("  margin closures stresses pauses  chrF changed ms/line")
    plain = _picks(results)
    for margin in (*tried, 0):  # last, so that the first is timed with no word known
        start = time.process_time()
        reordered = [prefer_lips(each, settings, margin) for each in results] if margin else results
        ms = 1000 * (time.process_time() - start) / len(results)
        picks = _picks(reordered)
        shares = "".join(f"{share:8.1%}" for share in _matched(results, picks, target))
        chrf = sacrebleu.corpus_chrf(picks, [references]).score
        changed = sum(new != old for new, old in zip(picks, plain, strict=True)) / len(picks)
        print(f"  {margin:6} {shares} {chrf:5.2f} {changed:7.1%} {ms:7.1f}", flush=True)


def _picks(results: list[Result]) -> list[str]:
    picks = (pick(each.candidates, each.request.budget, DEFAULT_ALPHA) for each in results)
    return [candidate.text if candidate else "" for candidate in picks]


def _matched(results: list[Result], picks: list[str], target: str) -> list[float]:
    """The shares of the source's closures, stresses and pauses that the dub has at their time."""
    found, wanted = [0, 0, 0], [0, 0, 0]
    for result, text in zip(results, picks, strict=True):
        source, dub = mouth_of(result.request.text, "en"), mouth_of(text, target)
        for kind, moments in enumerate(zip(source.moments, dub.moments, strict=True)):
            found[kind] += len(matches(*moments, REACH / max(1, result.request.budget)))
            wanted[kind] += len(moments[0])
    return [part / max(1, whole) for part, whole in zip(found, wanted, strict=True)]


if __name__ == "__main__":
    parts = {part.__name__: part for part in (margins, gain, search)}
    for name in sys.argv[1:] or parts:
        parts[name]()
