"""The longest that the checks and the overview keep the window waiting, at 7,000 lines.

    python benchmarks/rechecking.py DIALOGUE_FOLDER

The lines are diabla.en and diabla.fr over and over, with 50 candidates each. Times are CPU time.
"""

import argparse
import os
import random
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.ui.app import application
from dubeditor.ui.checks.chore import Chore
from dubeditor.ui.commands.table import Command
from dubeditor.ui.window import Window
from dubeditor.workflow.adaptation import Adaptation

LINES, CANDIDATES, SYLLABLES = 7000, 50, 14


def make_project(path: Path, folder: Path) -> None:
    generator, engine = random.Random(0), EngineSettings("en", "fr")
    sides = ((folder / f"diabla.{code}").read_text("utf-8").splitlines() for code in ("en", "fr"))
    pairs = list(islice(cycle(zip(*sides, strict=True)), LINES))
    cues = [Cue(4000 * n, 4000 * n + 3500, source) for n, (source, _) in enumerate(pairs)]
    utterances = [
        Utterance(n, c.text, SYLLABLES, (Span(n, c.start_ms, c.end_ms, SYLLABLES),), "AB"[n % 2])
        for n, c in enumerate(cues)
    ]
    script = Script(Settings(engine), cues, utterances)
    for source, dub in dict(pairs).items():
        candidates = tuple(
            Candidate(dub, round(generator.gauss(SYLLABLES + 2, 3)), -0.3 - 0.08 * rank)
            for rank in range(CANDIDATES)
        )
        script.add_result(engine, Result(Request(source, SYLLABLES), candidates))
    Adaptation.create(path, script).close()


def measure(window: Window, name: str, act: Callable[[], object]) -> None:
    turns = []
    while act is not QApplication.processEvents or any(
        chore.running for chore in window.findChildren(Chore)
    ):
        started = time.thread_time()
        act()
        turns.append(1000 * (time.thread_time() - started))
        act = QApplication.processEvents
    print(f"{name:<12}{turns[0]:>12.0f}{max(turns[1:], default=0):>16.0f}{sum(turns):>10.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    with TemporaryDirectory() as home:
        os.environ["DUBEDITOR_HOME"] = home
        make_project(project := Path(home) / "episode.fr.dub", parser.parse_args().folder)
        application()
        window = Window()
        window.show()
        window.open_files([project])
        QTest.qWait(1000)
        editor = window.editor
        assert editor, window.notices.texts
        actions = {action.text(): action for action in window.actions()}
        print(f"{'ms':<12}{'the action':>12}{'longest after':>16}{'in all':>10}")
        measure(window, "α, unchecked", lambda: editor.commands.set_episode_alpha(0.2))
        for command in (Command.NEXT_PROBLEM, Command.CHECKS, Command.OVERVIEW):
            measure(window, command.title, actions[command.value.text].trigger)
        measure(window, "keystroke", lambda: QTest.keyClicks(editor.line.dub, "e"))
        measure(window, "α", lambda: editor.commands.set_episode_alpha(0.6))
        window.close()


if __name__ == "__main__":
    main()
