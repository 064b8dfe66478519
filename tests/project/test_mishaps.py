"""Kills, full disks, read-only folders and damage, each for real."""

import os
import random
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from dubeditor.errors import FileError
from dubeditor.project.store import Project
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.script import Change
from dubeditor.workflow.adaptation import Adaptation
from tests.project.test_store import ENGINE, make_script, stored

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork, limits and modes")
ROOT = Path(__file__).parents[2]
PRELUDE = """
import os, resource, sys
from pathlib import Path
from dubeditor.errors import FileError
from dubeditor.workflow.adaptation import Adaptation
from tests.project.test_store import make_script
path = Path(sys.argv[1])
"""


def output_of(program, path):
    command = [sys.executable, "-c", PRELUDE + program, path]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def crash_after_typing(path, text):
    output_of(f"work = Adaptation.open(path); work.type_dub(1, {text!r}); os._exit(0)", path)


@pytest.fixture
def path():
    with TemporaryDirectory() as folder:  # unlike tmp_path, another user can be let in
        path, script = Path(folder, "pilot.dub"), make_script(30)
        for n in range(30):
            script.add_result(ENGINE, Result(Request(f"{n}", 2), (Candidate("Zeile", 2, -1),) * 40))
        Project.create(path, script).close()
        yield path


def test_killing_the_editor_or_the_command_loses_nothing():
    command = [sys.executable, ROOT / "benchmarks" / "kills.py", "10"]
    assert b"nothing was lost" in subprocess.check_output(command)


def test_a_disk_that_fills_up_refuses_the_edit_and_work_goes_on_once_there_is_room(path):
    program = """
work = Adaptation.open(path)
soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, hard))
try:
    for n in range(30):
        work.type_dub(n, "Gespeichert")
except FileError as error:
    print(n, work.lines[n].utterance.dub, error)
resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
work.type_dub(29, "Gespeichert")
"""
    saved, shown, message = output_of(program, path).split(maxsplit=2)
    assert int(saved) > 0 and shown == "None" and "full" in message
    assert [key for key, u in stored(path).utterances.items() if u.dub] == [*range(int(saved)), 29]


def test_a_project_that_does_not_fit_leaves_nothing_behind(tmp_path):
    program = """
resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))
try:
    Adaptation.create(path, make_script(300))
except FileError as error:
    print(error)
"""
    assert "full" in output_of(program, tmp_path / "pilot.dub").rpartition(":")[2]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_project_shows_all_its_work_and_refuses_edits(path, folder_mode, file_mode):
    program = """
Adaptation(make_script()).count_dub("Wort")  # loads what another user may not be able to read
if os.getuid() == 0:
    os.setuid(65534)
work = Adaptation.open(path)
try:
    work.type_dub(1, "Verloren")
except FileError as error:
    print(work.lines[1].text, error)
work.checkpoint()
work.close()
"""
    crash_after_typing(path, "Gerettet")
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    path.chmod(file_mode)
    path.parent.chmod(folder_mode)
    output = output_of(program, path)
    assert output.startswith("Gerettet") and "read-only" in output
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_another_process_is_kept_out_and_the_first_goes_on(path):
    program = "try:\n    Adaptation.open(path)\nexcept FileError as error:\n    print(error)"
    with closing(Adaptation.open(path)) as work:
        assert "open in another window" in output_of(program, path)
        work.type_dub(1, "Meins")
    assert stored(path).utterances[1].dub.text == "Meins"


def test_the_log_of_a_deleted_project_does_not_reach_a_new_one(path):
    crash_after_typing(path, "Alt")
    path.unlink()
    Project.create(path, make_script()).close()
    assert stored(path).utterances == make_script().utterances


def test_no_edit_is_taken_for_a_project_that_was_moved_away(path):
    project, script = Project.open(path)
    with closing(project), pytest.raises(FileError, match="moved or deleted"):
        path.rename(path.with_stem("elsewhere"))
        project.store(Change(settings=replace(script.settings, pace=1.2)))


def test_the_work_is_rescued_from_a_project_cut_short(path):
    with closing(Adaptation.open(path)) as work:
        work.type_dub(1, "Gerettet")
    path.write_bytes(damaged := path.read_bytes()[:-20_000])
    with pytest.raises(FileError, match=r"damaged.*pilot recovered 1\.dub"):
        Project.open(path)
    assert stored(path.with_stem("pilot recovered 1")).utterances == work.script.utterances
    assert path.read_bytes() == damaged


def test_random_damage_gives_a_project_or_a_message(path):
    chance, whole, refused = random.Random(0), path.read_bytes(), 0
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(3):  # near the start of a page, where its structure is
            data[chance.randrange(0, len(data), 4096) + chance.randrange(24)] = chance.randrange(
                256
            )
        path.write_bytes(data)
        refused += 1
        with suppress(FileError):
            Adaptation.open(path).close()
            refused -= 1
    assert refused > 50
