"""Kill the editor and `translate -o x.dub` at random moments, and check that nothing is lost.

    python benchmarks/kills.py [KILLS]

Half the kills go to each. The window, the command and the store are real; the model is a
stand-in that answers at once, so that kills land in the store's work. Needs fork().
"""

import os
import random
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dubeditor.cli.app import run
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.ui.app import application
from dubeditor.ui.window import Window
from dubeditor.workflow import translating
from dubeditor.workflow.adaptation import Adaptation

LINES = 120
BATCH = 2
Say = Callable[[str], object]


@dataclass
class StandIn:
    say: Say

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        self.say(f"asked {len(requests)}")
        for start in range(0, len(requests), BATCH):
            batch = requests[start : start + BATCH]
            yield [Result(each, (Candidate(each.text, each.budget, -1.0),) * 30) for each in batch]
            self.say(f"stored {len(batch)}")


def translate(script: Path, project: Path, say: Say) -> None:
    translating.load_engine = lambda *_: StandIn(say)
    sys.argv[1:] = ["translate", str(script), "--from", "en", "--to", "de", "-o", str(project)]
    read_script = translating.read_script

    def read(*arguments: object) -> object:
        """Nothing is written before the script is read, so the clock starts here."""
        script = read_script(*arguments)
        say("started")
        return script

    translating.read_script = read
    run()


def edit(project: Path, seed: float, say: Say) -> None:
    """Type on random lines for ever, and name the row after each key."""
    chance, _app, window = random.Random(seed), application(), Window()
    window.show()
    window.open_files([project])
    window.activateWindow()
    QApplication.processEvents()
    session = window.editor.session
    say("started")
    while True:
        session.go_to(chance.choice(session.rows))
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_End)
        QTest.keyClicks(QApplication.focusWidget(), "@")
        say(f"typed {session.row}")
        if chance.random() < 0.2:
            session.settle()


def killed(
    work: Callable[[Say], None], after_s: float, cue: str = "started"
) -> tuple[list[list[str]], bool]:
    """Kill a process some time after its cue. Returns what it said, and whether the kill hit."""
    with TemporaryFile() as log:
        if not (child := os.fork()):
            try:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                work(lambda words: os.write(log.fileno(), f"{words}\n".encode()))
            except SystemExit as stop:
                os._exit(1 if stop.code else 0)
            finally:
                traceback.print_exc(file=sys.stdout)
                sys.stdout.flush()
                os._exit(1)
        deadline = time.monotonic() + 60
        while cue.encode() not in os.pread(log.fileno(), 100, 0) and time.monotonic() < deadline:
            time.sleep(0.001)
        time.sleep(after_s)
        os.kill(child, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL), f"the process failed by itself ({status})"
        log.seek(0)
        return [line.split() for line in log.read().decode().splitlines()], status != 0


def numbers(said: list[list[str]], verb: str) -> list[int]:
    return [int(words[1]) for words in said if words[0] == verb]


def kill_translations(script: Path, kills: int, chance: random.Random) -> Counter[str]:
    project, tally, pending = script.with_name("command.dub"), Counter[str](), LINES
    while tally["kills"] < kills:
        cue = chance.choice(["started", "asked"])
        said, hit = killed(partial(translate, script, project), chance.uniform(0, 0.01), cue)
        stored = sum(numbers(said, "stored"))
        tally["kills"] += hit
        assert numbers(said, "asked") in ([], [pending]), "it did not resume where it stopped"
        if not project.exists():
            assert (stored, pending) == (0, LINES), "the project is gone"
            tally["before the project was made"] += 1
            continue
        with closing(Adaptation.open(project)) as adaptation:
            left = len(adaptation.pending_requests())
        assert pending - stored - left in (0, BATCH), "an answer was lost"
        tally["amid the answers"] += bool(stored and left)
        tally["resumed"] += bool(stored and pending < LINES)
        pending = left or LINES
        if not left:
            project.unlink()
    return tally


def kill_editors(script: Path, kills: int, chance: random.Random) -> Counter[str]:
    project, tally, typed = script.with_name("editor.dub"), Counter[str](), Counter[int]()
    while killed(partial(translate, script, project), 2)[1]:
        pass
    for _ in range(kills):
        said, _ = killed(partial(edit, project, chance.random()), chance.uniform(0, 0.3))
        rows = numbers(said, "typed")
        with closing(Adaptation.open(project)) as adaptation:
            lines = enumerate(adaptation.lines.values())
            found = Counter({row: line.text.count("@") for row, line in lines})
        typed.update(rows)
        assert typed <= found and (found - typed).total() <= 1, "a key press was lost or doubled"
        typed = found
        tally.update({"kills": 1, "key presses": len(rows)})
    return tally


def main(kills: int) -> None:
    chance = random.Random(0)
    with TemporaryDirectory() as folder:
        os.environ.update(DUBEDITOR_HOME=folder, QT_QPA_PLATFORM="offscreen")
        script = Path(folder, "episode.txt")
        script.write_text("".join(f"Open door {n}.\n" for n in range(LINES)))
        print("editor:", dict(kill_editors(script, kills // 2, chance)), flush=True)
        print("translate:", dict(kill_translations(script, kills // 2, chance)))
    print("nothing was lost")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
