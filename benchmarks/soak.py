"""Memory while an episode is worked through: python -m benchmarks.soak [--minutes 30]

700 lines with video and the bundled model, at two actions a second. It reads /proc, so needs Linux.
"""

import argparse
import os
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from benchmarks.desk import Desk, wait
from benchmarks.episodes import BUNDLED, write_script, write_video
from dubeditor.script.settings import Settings
from dubeditor.ui.commands.table import PICKS, WISHES, Command
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.exports.exporting import EXPORT_FORMATS
from dubeditor.workflow.inputs.opening import Inputs, read_script

LINES, PACE_MS = 700, 500
DOCKS = Command.TIMELINE, Command.CHECKS, Command.GLOSSARY, Command.OVERVIEW, Command.BAND
WORDS = ["casa", "nunca", "ahora", "quiero", "tiempo", "bueno"]


def actions(desk: Desk, folder: Path) -> Iterator[Callable[[], object]]:
    """Each line is picked, typed on and approved, with one of twelve other things between."""
    editor, generator = desk.editor, random.Random(0)
    docks, wishes, suffixes = cycle(DOCKS), cycle(WISHES), cycle(EXPORT_FORMATS)

    def run(*commands: Command) -> list[Callable[[], object]]:
        return [partial(desk.run, command) for command in commands]

    def slide(slider: QSlider) -> list[Callable[[], object]]:
        return [lambda: desk.slide(slider, generator.random())]

    def search() -> None:
        QTest.keyClicks(editor.find_bar.fields.text, generator.choice(WORDS))

    listen = [desk.run, desk.run]  # a second without a command
    between = [
        slide(editor.candidates.alpha.slider),
        slide(editor.tool_bar.alpha.slider),
        run(Command.UNDO, Command.REDO),
        [*run(Command.FIND), search, editor.find_bar.dismiss],
        run(Command.NEXT_PROBLEM),
        [lambda: desk.run(next(docks))],
        slide(editor.candidates.alpha.slider),
        run(Command.SPLIT, Command.MERGE),
        run(Command.PLAY_LINE) + listen,
        run(Command.HEAR) + listen,
        [lambda: desk.run(next(wishes)), *listen, *run(Command.PICK_1)],
        [lambda: desk.export(folder / f"dub{next(suffixes)}")],
    ]
    for line, others in enumerate(cycle(between)):
        editor.session.go_to(line % len(editor.session.rows))
        yield from run(generator.choice(PICKS[:3]))
        yield partial(desk.type, " " + generator.choice(WORDS))
        yield from others + run(Command.APPROVE)


def private_mb(pid: int) -> float:
    """Without the pages of libraries, which the system drops at will and so could hide a leak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return sum(map(int, re.findall(r"(?:RssAnon|VmSwap):\s+(\d+)", status))) * 1024 / 1e6


def children_mb() -> list[int]:
    sizes = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it ended meanwhile
            if f"\nPPid:\t{os.getpid()}\n" in status.read_text():
                sizes.append(round(private_mb(int(status.parent.name))))
    return sorted(sizes, reverse=True)


def soak(desk: Desk, folder: Path, minutes: float) -> None:
    print("| Minute | Actions | Approved | Window, MB | Its children, MB | Qt objects |")
    print("|---|---|---|---|---|---|")
    started, due = time.monotonic(), 0.0
    for done, act in enumerate(actions(desk, folder)):
        act()
        wait(PACE_MS)
        if (minute := (time.monotonic() - started) / 60) >= min(due, minutes):
            lines = desk.editor.session.adaptation.lines.values()
            cells = (
                f"{minute:.0f}",
                done,
                sum(line.utterance.approved for line in lines),
                f"{private_mb(os.getpid()):.0f}",
                " + ".join(map(str, children_mb())),
                len(desk.window.findChildren(QObject)),
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)
            due += 1
        if minute >= minutes:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    minutes = parser.parse_args().minutes
    with TemporaryDirectory() as home:
        os.environ["DUBEDITOR_HOME"], folder = home, Path(home)
        inputs = Inputs(
            write_script(folder / "episode.srt", LINES),
            media=write_video(folder / "episode.mp4", LINES),
        )
        script, _ = read_script(inputs, Settings(BUNDLED))
        Adaptation.create(project := folder / "episode.dub", script).close()
        desk = Desk()
        desk.window.open_files([project])
        soak(desk, folder, minutes)
        desk.window.close()


if __name__ == "__main__":
    main()
