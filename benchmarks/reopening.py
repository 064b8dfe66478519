"""How long a project takes to open, with 40 candidates a line: python benchmarks/reopening.py"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.workflow.adaptation import Adaptation


def make(path: Path, lines: int) -> None:
    text = "I told you to leave door {} open until the others had come back."
    cues = [Cue(3000 * n, 3000 * n + 2000, text.format(n)) for n in range(lines)]
    utterances = [
        Utterance(n, cue.text, 16, (Span(n, cue.start_ms, cue.end_ms, 16, source=cue.text),))
        for n, cue in enumerate(cues)
    ]
    engine = EngineSettings("en", "de")
    adaptation = Adaptation.create(path, Script(Settings(engine), cues, utterances))
    results = [
        Result(r, tuple(Candidate(f"{r.text} {n}", 12 + n % 9, -n / 7) for n in range(40)))
        for r in adaptation.pending_requests()
    ]
    adaptation.receive(engine, results)
    adaptation.close()


if __name__ == "__main__":
    if sys.argv[1:]:  # in a fresh process, as a user's would be
        start = time.perf_counter()
        opened = Adaptation.open(Path(sys.argv[1]))
        print(f"{len(opened.lines):,} lines: {time.perf_counter() - start:.3f} s")
    else:
        with TemporaryDirectory() as folder:
            for size in (700, 7000):
                make(project := Path(folder, f"{size}.dub"), size)
                subprocess.run([sys.executable, __file__, project], check=True)
