"""Time the window on a project of 700 lines with 50 candidates each.

    python benchmarks/window.py [--media FILE]

Launch runs from starting Python until the editor has been painted. The other figures run from the
input event until the window has been repainted, and include storing the edit.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from dubeditor.fit.ranking import budget_for
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.ui.app import application
from dubeditor.ui.table.delegate import slider_rect
from dubeditor.ui.table.model import Column
from dubeditor.ui.window import Window
from dubeditor.workflow.adaptation import Adaptation

LINES, CANDIDATES = 700, 50
LAUNCHES, REPEATS = 5, 100
WORDS = "wir haben doch gestern schon einmal von dieser ganzen Geschichte mit ihm gesprochen"

# The real entry point, told to leave as soon as the table has been painted.
LAUNCH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from dubeditor.ui.app import run
from dubeditor.ui.table.view import LinesTable

def paint(table, event, paint=LinesTable.paintEvent):
    paint(table, event)
    QTimer.singleShot(0, lambda: os._exit(0))

LinesTable.paintEvent = paint
run([Path(sys.argv[1])])
"""


def make_project(path: Path, media: Path | None) -> None:
    generator = random.Random(0)
    engine = EngineSettings("en", "de")

    def sentence() -> str:
        return " ".join(generator.choices(WORDS.split(), k=generator.randint(5, 12))) + "."

    def omitted(cue: Cue) -> tuple[str, ...]:
        return tuple(generator.sample(cue.text.split(), k=generator.randint(0, 2)))

    cues = [Cue(3000 * n, 3000 * n + 2500, f"{n} {sentence()}") for n in range(LINES)]
    utterances = [
        Utterance(n, cue.text, 14, (Span(n, cue.start_ms, cue.end_ms, 14),), "ANNA")
        for n, cue in enumerate(cues)
    ]
    script = Script(Settings(engine, media=media and str(media.resolve())), cues, utterances)
    for cue in cues:
        candidates = tuple(
            Candidate(sentence(), generator.randint(8, 22), -0.3 - 0.02 * rank, omitted(cue))
            for rank in range(CANDIDATES)
        )
        script.add_result(engine, Result(Request(cue.text, budget_for(14, 1.0)), candidates))
    Adaptation.create(path, script).close()


def cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def measure(name: str, limit_ms: int, repeats: int, act: Callable[[], object]) -> None:
    wall, cpu = [], []
    for _ in range(repeats):
        started, cpu_before = time.perf_counter(), cpu_seconds()
        act()
        QApplication.processEvents()  # layout, which asks for the repaint
        QApplication.processEvents()
        wall.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (cpu_seconds() - cpu_before))
    slow = statistics.quantiles(wall, n=20, method="inclusive")[-1]
    figures = (statistics.median(wall), slow, statistics.median(cpu))
    print(f"{name:<14}{limit_ms:>8}" + "".join(f"{figure:>10.1f}" for figure in figures))


def measure_drag(name: str, limit_ms: int, widget: QWidget, left: QPoint, width: int) -> None:
    points = cycle([left + QPoint(width * step // 20, 0) for step in range(1, 20)])
    QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=left)
    measure(name, limit_ms, REPEATS, lambda: QTest.mouseMove(widget, next(points)))
    QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=left)


def measure_editing(project: Path) -> None:
    window = Window()
    window.resize(1366, 768)
    window.show()
    window.open_files([project])
    QTest.qWait(500)
    editor = window.editor
    assert editor, window.notices.texts
    table = editor.table
    track = slider_rect(table.visualRect(table.model().index(0, Column.ALPHA)))
    measure_drag("row slider", 16, table.viewport(), track.topLeft() + QPoint(1, 9), track.width())
    for name, limit_ms, control in (
        ("line slider", 16, editor.candidates.alpha),
        ("episode α", 100, editor.tool_bar.alpha),
    ):
        measure_drag(name, limit_ms, control.slider, QPoint(1, 9), control.slider.width())
    letters = cycle(f" {WORDS}")
    measure("keystroke", 16, REPEATS, lambda: QTest.keyClicks(editor.line.dub, next(letters)))
    window.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--media", type=Path, help="a video to have on screen")
    media = parser.parse_args().media
    with TemporaryDirectory() as folder:
        os.environ["DUBEDITOR_HOME"] = folder
        project = Path(folder) / "episode.de.dub"
        make_project(project, media)
        application()
        print(f"{'ms':<14}{'limit':>8}{'median':>10}{'95%':>10}{'CPU':>10}")
        command = [sys.executable, "-c", LAUNCH, str(project)]
        measure(
            "launch",
            1500,
            LAUNCHES,
            lambda: subprocess.run(command, check=True, capture_output=True, timeout=60),
        )
        measure_editing(project)


if __name__ == "__main__":
    main()
