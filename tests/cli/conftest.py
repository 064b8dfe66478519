import io
import sys
from dataclasses import dataclass

import pytest

from dubeditor.__main__ import main

SRT = """1
00:00:01,000 --> 00:00:03,000
<i>Where is the dog?</i>

2
00:00:04,000 --> 00:00:06,000
- I do not know.
- The house is empty.
"""


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    def refused(self, *facts):
        """Whether it failed with one line that names all of these, and nothing else."""
        (message,) = self.err.splitlines()
        return self.status == 1 and not self.out and all(fact in message for fact in facts)


@pytest.fixture
def dubeditor(monkeypatch, capsys, tmp_path):
    """Runs a command in this process, in a folder that holds scene.srt."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.srt").write_text(SRT)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["dubeditor", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
