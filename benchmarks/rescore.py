"""The paper's search at beam 50, beside CTranslate2 and transformers."""

import tempfile
from pathlib import Path

from benchmarks import peers
from dubeditor.engines.engine import Device
from dubeditor.engines.neural.engine import NeuralEngine
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings, Search


def main() -> None:
    settings = EngineSettings("en", "de", search=Search.RESCORE)
    engine = NeuralEngine(peers.t5_folder(), settings, Device.CPU)

    def ours(lines: list[str]) -> float:
        return peers.seconds(lambda: list(engine.translate([Request(line, 1) for line in lines])))

    lines = peers.episode_lines()
    many, few = lines[::5], lines[1::20]
    with tempfile.TemporaryDirectory() as scratch:
        rows = [
            ("CTranslate2 int8", many, ours(many), peers.ctranslate2_seconds(many, Path(scratch))),
            ("transformers", few, ours(few), peers.transformers_seconds(few)),
        ]
    for peer, sample, our_s, peer_s in rows:
        ratio = f"{peer_s / our_s:.2f}× as fast"
        print(f"{len(sample)} lines: {our_s:.1f} s, {peer} {peer_s:.1f} s, {ratio}")


if __name__ == "__main__":
    main()
