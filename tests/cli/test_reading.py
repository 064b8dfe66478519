import json
import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "dubeditor"]


def test_inspect_prints_cues_and_utterances(dubeditor):
    read = json.loads(dubeditor("inspect", "scene.srt", "--from", "EN", "--json").out)
    assert read["cues"] == [
        {"start_ms": 1000, "end_ms": 3000, "text": "Where is the dog?"},
        {"start_ms": 4000, "end_ms": 6000, "text": "- I do not know. - The house is empty."},
    ]
    assert [utterance["syllables"] for utterance in read["utterances"]] == [4, 4, 5]
    assert read["utterances"][0] == {
        **read["cues"][0],
        "character": "",
        "syllables": 4,
        "pauses": [],
    }


def test_inspect_prints_a_table(dubeditor):
    _, first, _, _ = dubeditor("inspect", "scene.srt", "--from", "en").out.splitlines()
    assert first.split(maxsplit=3) == ["00:01.000", "00:03.000", "4", "Where is the dog?"]


def test_a_message_holds_nothing_that_a_terminal_obeys(dubeditor):
    assert dubeditor("inspect", "\x1b[2J[/b].srt", "--from", "en").refused(" [2J[/b].srt")


def test_syllables_answers_every_line(dubeditor):
    text = "\ufeffGuten Morgen\r\n\r\nschön\n21".encode()
    assert dubeditor("syllables", "--lang", "de", stdin=text).out == "4\n0\n1\n4\n"


def test_syllables_names_the_line_that_is_not_utf8(dubeditor):
    assert dubeditor("syllables", "--lang", "de", stdin=b"sch\xf6n\n").refused("line 1", "UTF-8")


def test_the_streams_are_utf8_in_any_locale(tmp_path):
    (tmp_path / "a.txt").write_text("Größe α\n", encoding="utf-8")
    done = subprocess.run(
        [*COMMAND, "inspect", tmp_path / "a.txt", "--from", "de"],
        capture_output=True,
        env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
    )
    assert "Größe α" in done.stdout.decode()


@pytest.mark.parametrize("arguments", [("syllables", "--lang", "en"), ("models", "list")])
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, *arguments], input=b"hello\n", stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("arguments", ["syllables --lang en", "inspect a.txt --from en"])
def test_reading_loads_no_heavy_library(tmp_path, arguments):
    (tmp_path / "a.txt").write_text("Hello.\n")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments.split()],
        input="hello\n",
        capture_output=True,
        text=True,
        cwd=tmp_path,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"PySide6", "torch", "huggingface_hub"})
