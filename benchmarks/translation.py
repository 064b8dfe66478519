"""Translation speed beside its peers: python -m benchmarks.translation [PART...]"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

from benchmarks import peers
from dubeditor.engines.engine import Device
from dubeditor.engines.neural.beam import Query
from dubeditor.engines.neural.engine import NeuralEngine
from dubeditor.engines.neural.writer import Attempt, Writer
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings, Search
from dubeditor.speech.syllables import syllable_counter


def episode() -> None:
    """Our whole process against the peer's decoding alone."""
    our_s, megabytes = _command(peers.EPISODE)  # first, as a child inherits our peak memory
    peer_s = peers.ctranslate2_t5_seconds(peers.episode_lines())
    _report(f"episode ({megabytes} MB)", our_s, "CTranslate2", peer_s)


def rescore() -> None:
    engine = _engine(peers.t5_folder(), Search.RESCORE)
    lines = peers.episode_lines()
    for peer, sample, peer_seconds in (
        ("CTranslate2", lines[::5], peers.ctranslate2_t5_seconds),
        ("transformers", lines[1::20], peers.transformers_seconds),
    ):
        _report(
            f"rescore, {len(sample)} lines", _decode(engine, sample), peer, peer_seconds(sample)
        )


def on_demand() -> None:
    engine = _engine(peers.t5_folder())
    _decode(engine, ["The first line also warms the model up."])
    times = [1000 * _decode(engine, [line]) for line in peers.episode_lines()[::10]]
    ninth_decile = statistics.quantiles(times, n=10)[-1]
    quick = statistics.fmean(ms < 300 for ms in times)
    print(f"one line: median {statistics.median(times):.0f} ms, nine in ten {ninth_decile:.0f} ms")
    print(f"one line: {quick:.0%} under 300 ms")


def opus_size() -> None:
    """Random weights never end a line, so both sides are made to match the source's length."""
    from tools.generated_marian import SMALL, write_marian

    text = (peers.DATA / "train" / "tatoeba.en-de.train.en").read_text("utf-8").splitlines()
    lines = peers.episode_lines()[::10]
    query = Writer._query

    def forced(writer: Writer, attempt: Attempt) -> Query:
        free = query(writer, attempt)
        return replace(free, max_length=len(free.source) + 1)

    with tempfile.TemporaryDirectory() as scratch, mock.patch.object(Writer, "_query", forced):
        folder = write_marian(Path(scratch), text, safetensors=True, **SMALL)
        peer_s = peers.ctranslate2_seconds(scratch, peers.cut(folder / "source.spm", lines), True)
        _report(
            f"OPUS-MT's size, {len(lines)} lines",
            _decode(_engine(folder), lines),
            "CTranslate2",
            peer_s,
        )


def growth() -> None:
    text = (peers.DATA / "train" / "tatoeba.en-es.train.en").read_text("utf-8").splitlines()
    lines = random.Random(0).sample(sorted(set(text)), 7_000)
    with tempfile.TemporaryDirectory() as scratch:
        for count in (700, 7_000):
            script = Path(scratch, "script.txt")
            script.write_text("\n".join(lines[:count]), "utf-8")
            print("{} lines: {:.0f} s, {} MB".format(count, *_command(script)), flush=True)


def _engine(folder: Path, search: Search = Search.FIT) -> NeuralEngine:
    return NeuralEngine(folder, EngineSettings("en", "de", search=search), Device.CPU)


def _decode(engine: NeuralEngine, lines: list[str]) -> float:
    requests = [Request(line, syllable_counter("en")(line)) for line in lines]
    return peers.seconds(lambda: list(engine.translate(requests)))


def _command(script: Path, *options: str) -> tuple[float, int]:
    """Seconds and peak megabytes of `dubeditor translate`."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [
            sys.executable,
            "-m",
            "dubeditor",
            "translate",
            script,
            "-o",
            f"{scratch}/de.srt",
        ]
        command += ["--from", "en", "--to", "de", "--model", peers.MODEL, "--device", "cpu"]
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen([*command, *options]).pid, 0)
        if status:
            sys.exit("dubeditor translate failed")
        return time.perf_counter() - start, usage.ru_maxrss >> 10


def _report(what: str, our_s: float, peer: str, peer_s: float) -> None:
    print(
        f"{what}: {our_s:.1f} s, {peer} {peer_s:.1f} s, {peer_s / our_s:.2f}× as fast", flush=True
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (growth, episode, rescore, on_demand, opus_size)}
    for name in sys.argv[1:] or parts:
        parts[name]()
