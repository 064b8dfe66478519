import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.errors import FileError
from dubeditor.project.store import FORMAT_VERSION, Project
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Change, Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance, Word

ENGINE = EngineSettings("en", "de")
RESULT = Result(Request("Line 0", 2), (Candidate("Zeile „0“", 3, -0.1 - 0.2),))


def make_script(lines=3):
    cues = [Cue(n * 1000, n * 1000 + 900, f"<i>Line {n}</i>") for n in range(lines)]
    utterances = [
        Utterance(
            n,
            f"Line {n}",
            2,
            (Span(n, cue.start_ms, cue.end_ms, 2, "<i>", "</i>"),),
            "Åsa",
            (Word("Line", cue.start_ms, cue.end_ms),),
        )
        for n, cue in enumerate(cues)
    ]
    script = Script(Settings(ENGINE, media="/films/1.mp4"), cues, utterances)
    script.add_result(ENGINE, RESULT)
    return script


def contents(script):
    return script.settings, script.cues, list(script.utterances.items()), script.results


def stored(path):
    project, script = Project.open(path)
    project.close()
    return script


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "épisode #1?.dub"
    Project.create(path, make_script()).close()
    return path


def test_a_project_is_one_file_that_holds_everything(path):
    assert contents(stored(path)) == contents(make_script())
    assert list(path.parent.iterdir()) == [path]


edits = st.tuples(
    st.integers(0, 2), st.none() | st.floats(0, 1), st.text(max_size=20), st.booleans()
)


@settings(max_examples=20)
@given(st.lists(edits, max_size=6), st.floats(0, 1))
def test_any_changes_come_back(tmp_path_factory, edits, episode_alpha):
    script, path = make_script(), tmp_path_factory.mktemp("edits") / "a.dub"
    changes = [Change(settings=replace(script.settings, alpha=episode_alpha))]
    for line, alpha, text, approved in edits:
        dub = Dub(text, 1, edited=True)
        edited = replace(script.utterances[line], alpha=alpha, dub=dub, approved=approved)
        changes.append(Change((edited,)))
    with closing(Project.create(path, script)) as project:
        for change in changes:
            project.store(change)
            script.apply(change)
    assert contents(stored(path)) == contents(script)


def test_the_latest_result_for_each_engine_is_kept(path):
    french, newer = EngineSettings("en", "fr"), Result(RESULT.request, (), "nothing usable")
    with closing(Project.open(path)[0]) as project:
        project.store_results(french, [RESULT])
        project.store_results(ENGINE, [newer])
    assert stored(path).results == {
        (ENGINE, RESULT.request): newer,
        (french, RESULT.request): RESULT,
    }


def test_a_stored_change_outlives_a_process_that_never_closed(path):
    program = """
import os, sys
from pathlib import Path
from dubeditor.workflow.adaptation import Adaptation
adaptation = Adaptation.open(Path(sys.argv[1]))
adaptation.type_dub(1, "Gerettet")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", program, path], check=True)
    assert stored(path).utterances[1].dub.text == "Gerettet"


def test_after_a_checkpoint_a_copy_of_the_file_is_complete(path, tmp_path):
    project, script = Project.open(path)
    with closing(project):
        project.store(Change(settings=replace(script.settings, pace=1.2)))
        project.checkpoint()
        shutil.copy(path, tmp_path / "copy.dub")
    assert stored(tmp_path / "copy.dub").settings.pace == 1.2


@pytest.mark.parametrize("fresh", [True, False])
def test_a_second_editor_is_kept_out(path, fresh):
    if fresh:
        path.unlink()
    first = Project.create(path, make_script()) if fresh else Project.open(path)[0]
    with closing(first), pytest.raises(FileError, match="open in another window"):
        Project.open(path)
    assert stored(path).cues


def test_a_full_disk_is_named_and_loses_nothing(path):
    project, script = Project.open(path)
    with closing(project):
        project._database.execute("PRAGMA max_page_count = 1")
        small = replace(script.utterances[0], approved=True)
        large = replace(script.utterances[1], dub=Dub("x" * 100_000, 1, edited=True))
        with pytest.raises(FileError, match="the disk is full"):
            project.store(Change((small, large)))
    assert contents(stored(path)) == contents(make_script())


def test_creating_never_replaces_a_file(path):
    before = path.read_bytes()
    with pytest.raises(FileError, match="already there"):
        Project.create(path, make_script(1))
    assert path.read_bytes() == before


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        Project.open(tmp_path / "gone.dub")
    with pytest.raises(FileError, match="cannot be opened or created"):
        Project.create(tmp_path / "gone" / "a.dub", make_script())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("data", [b"", b"1\n00:00:01,000 --> 00:00:02,000\nHello\n" * 20])
def test_another_kind_of_file_is_refused_untouched(path, data):
    path.write_bytes(data)
    with pytest.raises(FileError, match="not a dubeditor project"):
        Project.open(path)
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA application_id = 7", "not a dubeditor project"),
        (f"PRAGMA user_version = {FORMAT_VERSION + 1}", "newer version"),
        ("UPDATE utterances SET json = '{'", "damaged"),
        ("UPDATE utterances SET json = x'ff00'", "damaged"),
        ("UPDATE results SET json = '[]'", "damaged"),
        ("DELETE FROM settings", "damaged"),
        ("DELETE FROM cues WHERE id = 1", "damaged"),
        ("DROP TABLE results", "damaged"),
    ],
)
def test_a_foreign_newer_or_damaged_project_is_refused(path, statement, cause):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)
    with pytest.raises(FileError, match=f": .*{cause}"):
        Project.open(path)


def test_a_project_cut_short_is_called_damaged(path):
    path.write_bytes(path.read_bytes()[:6000])
    with pytest.raises(FileError, match="damaged"):
        Project.open(path)
