"""A screen, a loudspeaker and a bare home, at which to use the built app as a person would."""

import os
import re
import shutil
import subprocess
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from PIL import Image, ImageGrab

_PATIENCE_S = 90
_COMPLAINT = re.compile(r"Traceback|\wWarning: ")  # of Python's


def wait_for[Value](what: str, look: Callable[[], Value | None]) -> Value:
    deadline = time.monotonic() + _PATIENCE_S
    while not (value := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited in vain for {what}.")
        time.sleep(0.02)
    return value


class Desk(ExitStack):
    def __init__(self, home: Path) -> None:
        super().__init__()
        self.home = home
        self.errors = home / "errors.txt"
        self._sound = f"unix:{home / 'sound'}"
        self._display = ""

    def set_up(self) -> None:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"]
        announcement = self._start(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
        assert announcement
        self._display = f":{int(announcement.readline())}"
        socket = f"module-native-protocol-unix auth-anonymous=1 socket={self.home / 'sound'}"
        self._start(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "-L", socket, "-L", "module-null-sink"],
            env={"HOME": str(self.home), "PATH": os.environ["PATH"]},
            stderr=subprocess.DEVNULL,
        )
        wait_for("PulseAudio", (self.home / "sound").exists)

    def run(self, *command: str | Path, status: int = 0, typed: str = "") -> str:
        """Both streams of a command that has to end with this status."""
        done = subprocess.run(
            self._cut_off(command),
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=self.home,
            timeout=3 * _PATIENCE_S,
        )
        assert done.returncode == status and not _COMPLAINT.search(done.stdout), done.stdout
        return done.stdout

    def launch(self, *command: str | Path) -> subprocess.Popen[bytes]:
        with self.errors.open("ab") as errors:
            return self._start(self._cut_off(command), stderr=errors, cwd=self.home)

    def window(self, title: str) -> str:
        """Waits for it, and gives it the keyboard, as no window manager is there to do so."""
        found = wait_for(title, lambda: self._xdotool("search", "--onlyvisible", "--name", title))
        self._xdotool("windowfocus", found.split()[0])
        return found.split()[0]

    def press(self, *keys: str) -> None:
        self._xdotool("sleep", "0.5", "key", *keys)

    def write(self, text: str) -> None:
        self._xdotool("sleep", "0.5", "type", text)

    def screen(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self._display)

    def shows(self, colour: tuple[int, int, int]) -> bool:
        sample = self.screen().resize((400, 250), Image.Resampling.NEAREST)
        return colour in sample.get_flattened_data()

    @contextmanager
    def listening(self) -> Iterator[Callable[[], float]]:
        """Gives the loudest sample so far, from 0 to 1."""
        recording = self.home / "heard.raw"
        with recording.open("wb") as file:
            options = ["--device=null.monitor", "--format=s16le", "--latency-msec=50"]
            recorder = self._start(["parec", f"--server={self._sound}", *options], stdout=file)

        def peak() -> float:
            data = recording.read_bytes()
            return max(array("h", data[: len(data) // 2 * 2]), default=0) / 2**15

        wait_for("the recording", lambda: recording.stat().st_size)
        yield peak
        recorder.terminate()

    def _cut_off(self, command: tuple[str | Path, ...]) -> list[str | Path]:
        """With no network, nothing on PATH, and nothing else of our environment."""
        variables = {
            "DISPLAY": self._display,
            "HOME": self.home,
            "PATH": self.home / "nothing",
            "PULSE_SERVER": self._sound,
        }
        settings = (f"{name}={value}" for name, value in variables.items())
        program = shutil.which(command[0]) or command[0]
        return ["unshare", "-rn", "env", "-i", *settings, program, *command[1:]]

    def _start(self, command: list[Any], **options: Any) -> subprocess.Popen[bytes]:
        process = self.enter_context(subprocess.Popen(command, **options))
        self.callback(process.terminate)
        return process

    def _xdotool(self, *arguments: str) -> str:
        variables = os.environ | {"DISPLAY": self._display, "LC_ALL": "C.UTF-8"}
        done = subprocess.run(["xdotool", *arguments], env=variables, stdout=subprocess.PIPE)
        return done.stdout.decode()
