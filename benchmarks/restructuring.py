"""Time retime, split, merge, insert and delete in the window, and weigh their undo history."""

import os
import statistics
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.ui.app import application
from dubeditor.ui.window import Window
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.edits.restructuring import delete, insert, merge, retime, split

LINES, REPEATS = 7000, 15
SOURCE = "We spoke of this yesterday, and he said no."
EDITS: dict[str, Callable[[Adaptation, int], object]] = {
    "retime": lambda it, key: retime(it, key, 3000 * key + 100, 3000 * key + 2000),
    "retime past": lambda it, key: retime(it, key, 3000 * key + 3100, 3000 * key + 5000),
    "split": split,
    "merge": merge,
    "insert": lambda it, key: insert(it, key, SOURCE),
    "delete": delete,
}


def episode() -> Script:
    cues = [Cue(3000 * n, 3000 * n + 2500, SOURCE) for n in range(LINES)]
    spans = (Span(n, cue.start_ms, cue.end_ms, 11, source=SOURCE) for n, cue in enumerate(cues))
    lines = [Utterance(n, SOURCE, 11, (span,), "ANNA") for n, span in enumerate(spans)]
    script = Script(Settings(EngineSettings("en", "de")), cues, lines)
    request = Adaptation(script).lines[0].request
    dub = Candidate("Wir sprachen gestern davon, er will nicht.", 10, -0.3)
    script.add_result(script.settings.engine, Result(request, (dub,)))
    return script


def time_in_window(path: Path) -> None:
    application()
    window = Window()
    window.show()
    window.open_files([path])
    assert window.editor
    session = window.editor.session
    window.editor.translation.close()  # the engine's work is not the window's
    print(f"{'ms, median':<14}{'edit':>8}{'its CPU':>8}{'undo':>8}{'its CPU':>8}")

    def timed(act: Callable[..., object], *arguments: object) -> tuple[float, float]:
        wall, cpu = time.perf_counter(), time.thread_time()
        with session.editing():
            act(*arguments)
        QApplication.processEvents()
        return time.perf_counter() - wall, time.thread_time() - cpu

    for name, edit in EDITS.items():
        undo = session.adaptation.history.undo
        runs = [
            (*timed(edit, session.adaptation, session.line_id), *timed(undo))
            for _ in range(REPEATS)
        ]
        medians = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:<14}" + "".join(f"{1000 * median:>8.0f}" for median in medians))
    window.close()


def weigh_history() -> None:
    adaptation, sizes = Adaptation(episode()), []
    tracemalloc.start()
    for key in range(10 * REPEATS, 0, -10):
        for offset, edit in enumerate(EDITS.values()):
            edit(adaptation, key - offset)
        sizes.append(tracemalloc.get_traced_memory()[0])
    print(f"{(sizes[-1] - sizes[0]) / (REPEATS - 1) / len(EDITS) / 1000:.1f} kB a step")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ["DUBEDITOR_HOME"] = folder
        Adaptation.create(Path(folder, "episode.dub"), episode()).close()
        time_in_window(Path(folder, "episode.dub"))
    weigh_history()
