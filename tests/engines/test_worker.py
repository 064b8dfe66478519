import multiprocessing
import os
import platform
import queue
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dubeditor.engines.engine import Device
from dubeditor.engines.events import Failed, Loading, Ready, Translated
from dubeditor.engines.worker import CHUNK, Worker
from dubeditor.script.candidate import Request
from dubeditor.script.settings import EngineSettings
from tests.engines.stepped_engine import SCATTERED_BYTES, SteppedEngine

GERMAN = EngineSettings("en", "de")
PATIENCE_S = 60


class Rig:
    def __init__(self):
        context = multiprocessing.get_context("spawn")
        self.engine = SteppedEngine(context.Semaphore(0), context.Queue())
        self.events = queue.SimpleQueue()
        self.worker = Worker(self.events.put, self.engine.load)

    def ask(self, texts, urgent=1, settings=GERMAN, device=Device.CPU):
        self.worker.translate(settings, device, [Request(text, 1) for text in texts], urgent)

    def next(self, kind):
        event = self.events.get(timeout=PATIENCE_S)
        assert isinstance(event, kind), event
        return event

    def started_process(self):
        self.next(Loading)
        return int(self.next(Ready).model)

    def begun(self):
        """How many requests the engine was given, and the texts of the batch it is in."""
        size, texts = self.engine.started.get(timeout=PATIENCE_S)
        return size, "".join(texts)

    def answered(self):
        return "".join(result.request.text for result in self.next(Translated).results)

    def finish(self):
        self.engine.steps.release()
        return self.answered()

    def step(self):
        self.begun()
        return self.finish()


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.worker.close()
    assert rig.events.empty()
    assert not [child for child in multiprocessing.active_children() if "engine" in child.name]


def test_urgent_lines_come_first_and_alone_then_the_rest_in_chunks(rig):
    texts = [f"{number} " for number in range(2 + CHUNK + 4)]
    rig.ask(texts, urgent=2)
    rig.started_process()
    steps = [(rig.begun()[0], rig.finish()) for _ in range(1 + CHUNK // 4 + 1)]
    assert [size for size, _ in steps] == [2, *[CHUNK] * (CHUNK // 4), 4]
    assert "".join(answer for _, answer in steps) == "".join(texts)


def test_a_new_urgent_line_cuts_in_after_the_batch_in_flight(rig):
    rig.ask("abcdefghij", urgent=0)
    rig.started_process()
    assert rig.begun() == (10, "abcd")
    rig.ask("jabcdefghi")
    assert [rig.finish(), rig.step(), rig.step(), rig.step()] == ["abcd", "j", "efgh", "i"]


def test_asking_again_for_the_same_does_not_disturb_the_engine(rig):
    rig.ask("abcdefgh", urgent=0)
    rig.started_process()
    rig.begun()
    rig.ask("abcdefgh")
    assert rig.finish() == "abcd"
    assert rig.begun() == (8, "efgh")


def test_what_was_just_answered_comes_again_without_the_engine(rig):
    rig.ask("a")
    rig.started_process()
    assert rig.step() == "a"
    rig.ask("ab")
    assert rig.answered() == "a"
    assert rig.begun() == (1, "b")


def test_cancel_stops_after_the_batch_in_flight_and_keeps_the_model(rig):
    rig.ask("abcdefgh", urgent=0)
    rig.started_process()
    rig.begun()
    rig.worker.cancel()
    assert rig.finish() == "abcd"
    rig.ask("z")
    assert rig.step() == "z"


@pytest.mark.parametrize(
    "change", [{"settings": EngineSettings("en", "fr")}, {"device": Device.AUTO}]
)
def test_other_settings_load_another_engine(rig, change):
    rig.ask("a")
    first = rig.started_process()
    rig.step()
    rig.ask("a", **change)
    assert rig.started_process() != first
    rig.engine.steps.release()
    assert rig.next(Translated).engine == change.get("settings", GERMAN)


def test_a_killed_process_fails_once_and_the_next_request_starts_another(rig):
    rig.ask("ab")
    process = rig.started_process()
    os.kill(process, signal.SIGTERM)
    assert "stopped unexpectedly" in rig.next(Failed).message
    rig.ask("c")
    assert rig.started_process() != process
    assert rig.finish() == "c"


def test_a_model_that_cannot_load_says_why(rig):
    rig.ask("a", settings=EngineSettings("en", "de", "missing"))
    rig.next(Loading)
    assert rig.next(Failed) == Failed("no such model")


def test_a_bug_in_the_engine_is_reported(rig):
    rig.ask(["bug"])
    rig.started_process()
    rig.engine.steps.release()
    assert "out of range" in rig.next(Failed).message


@pytest.mark.skipif(sys.platform == "win32", reason="niceness is POSIX")
def test_the_engine_gives_way_to_the_window(rig):
    rig.ask("a")
    assert os.getpriority(os.PRIO_PROCESS, rig.started_process()) >= min(os.nice(0) + 1, 19)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators do it themselves")
def test_an_idle_engine_gives_back_the_memory_it_freed(rig):
    rig.ask(["scatter"])
    pages = Path(f"/proc/{rig.started_process()}/statm")
    rig.step()
    deadline = time.monotonic() + PATIENCE_S
    while int(pages.read_text().split()[1]) * os.sysconf("SC_PAGESIZE") > SCATTERED_BYTES / 2:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_no_process_starts_before_there_is_work(rig):
    rig.ask([], settings=EngineSettings("en", "de", "missing"))
    rig.ask("a")
    assert rig.started_process()


def test_the_engine_dies_with_a_parent_that_never_imported_torch():
    program = """
import os, sys
from tests.engines.test_worker import Rig
rig = Rig()
rig.ask("a")
rig.started_process()
rig.begun()
print("torch" in sys.modules, flush=True)
os._exit(0)
"""
    # The engine inherits standard output, so this returns only once it too has ended.
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
        timeout=PATIENCE_S,
    )
    assert done.stdout == "False\n"
