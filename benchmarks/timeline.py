"""Time the timeline and the rythmo band on 7,000 aligned lines, with a waveform and shot changes.

    python benchmarks/timeline.py [--characters N]

Each figure runs from the change until its view has been painted.
"""

import argparse
import os
import random
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from window import WORDS, measure

from dubeditor.media.findings import PEAK_MS, Findings, Picture
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance, Word
from dubeditor.ui.app import application
from dubeditor.ui.commands.table import Command
from dubeditor.ui.editor import Editor
from dubeditor.ui.timeline.panel import TimelinePanel
from dubeditor.ui.window import Window
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.edits.restructuring import retime

LINES, EVERY_MS, REPEATS = 7000, 3000, 20
ZOOMS_MS = (1, 10, 50, 150, 600, 3000, 20_000)  # for a pixel; the last shows everything


def make_script(characters: int) -> Script:
    """One line in ten overlaps the one before it."""
    generator = random.Random(0)
    cues, utterances = [], []
    for number in range(LINES):
        start = EVERY_MS * number - (1500 if number % 10 == 9 else 0)
        said = generator.choices(WORDS.split(), k=8)
        words = tuple(Word(w, start + 300 * n, start + 300 * (n + 1)) for n, w in enumerate(said))
        cues.append(cue := Cue(start, start + 2400, " ".join(said)))
        dub = Dub(" ".join(reversed(said)), round(generator.gauss(14, 1.2)), edited=True)
        name = f"PART {generator.randrange(characters)}"
        span = Span(number, cue.start_ms, cue.end_ms, 14)
        utterances.append(Utterance(number, cue.text, 14, (span,), name, words, dub=dub))
    return Script(Settings(EngineSettings("de", "de")), cues, utterances)


def measure_views(editor: Editor, panel: TimelinePanel) -> None:
    length_ms = LINES * EVERY_MS
    cuts = tuple(range(4100, length_ms, 4100))
    peaks = random.Random(0).randbytes(length_ms // PEAK_MS)
    editor.analysis.findings = Findings(peaks, (), Picture(cuts, ()))
    view = panel.view

    def scroll() -> None:
        view.scroll_to(view.scale.start_ms + 40 * view.ms_per_pixel)
        editor.analysis.found.emit()  # repaints the view that has nowhere to scroll

    for ms in reversed(ZOOMS_MS):
        view.zoom(view.ms_per_pixel / ms)
        measure(f"{view.ms_per_pixel:.0f} ms/px", 16, REPEATS, scroll)
    adaptation, ends = editor.session.adaptation, count(2000)
    measure("retime", 100, REPEATS, lambda: retime(adaptation, 0, 0, next(ends)))
    QTest.mousePress(editor.band, Qt.MouseButton.LeftButton, pos=QPoint(0, 30))
    places = (QPoint(x, 30) for x in count(0, -15))
    measure("band", 16, 5 * REPEATS, lambda: QTest.mouseMove(editor.band, next(places)))
    QTest.mouseRelease(editor.band, Qt.MouseButton.LeftButton)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=30)
    characters = parser.parse_args().characters
    with TemporaryDirectory() as folder:
        os.environ["DUBEDITOR_HOME"] = folder
        application()
        window = Window()
        window.resize(1366, 768)
        window.show()
        editor = window.edit(Adaptation.create(Path(folder) / "long.dub", make_script(characters)))
        window.commands[Command.TIMELINE].trigger()
        QTest.qWait(100)
        editor.translation.close()
        panel = editor.docks[Command.TIMELINE]
        assert isinstance(panel, TimelinePanel)
        print(f"{'ms':<14}{'limit':>8}{'median':>10}{'95%':>10}{'CPU':>10}")
        measure_views(editor, panel)
        window.close()


if __name__ == "__main__":
    main()
