import csv
import json
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from dubeditor.formats.options import ReadOptions
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.opening import Inputs, read_script

LIST = """Start,End,Character,On screen,Source,Dub,Notes
00:00:01.000,00:00:02.000,ANNA,OFF,Good morning.,Moin.,Yawns
00:00:03.000,00:00:04.000,BEN,ON,Where is the dog?,,
"""
GERMAN = "1\n00:00:01,000 --> 00:00:03,000\nWo ist der Hund?\n"


def utterances(dubeditor, *arguments):
    outcome = dubeditor("inspect", *arguments, "--from", "en", "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["utterances"]


@pytest.fixture
def project(dubeditor):
    Path("list.csv").write_text(LIST)
    script, _ = read_script(Inputs(Path("list.csv")), Settings(EngineSettings("en", "de")))
    Adaptation.create(Path("list.dub"), script).close()
    return Path("list.dub")


def test_columns_rate_and_start_are_honoured(dubeditor):
    Path("list.csv").write_text("ANNA,10:00:01:12,Good morning.\n")
    options = ["--fps", "25", "--start-timecode", "10:00:00:00"]
    (line,) = utterances(
        dubeditor, "list.csv", "--columns", "character=A,start=2,source=c", *options
    )
    assert (line["character"], line["start_ms"], line["text"]) == ("ANNA", 1480, "Good morning.")


def test_the_encoding_is_honoured(dubeditor):
    Path("lines.txt").write_text("Привет, мир.\n", "cp1251")
    assert utterances(dubeditor, "lines.txt", "--encoding", "cp1251")[0]["text"] == "Привет, мир."


def test_inspect_shows_directions_and_an_existing_translation(dubeditor, project):
    first = utterances(dubeditor, "list.csv")[0]
    assert (first["on_screen"], first["note"], first["dub"]) == ("OFF", "Yawns", "Moin.")
    Path("german.srt").write_text(GERMAN)
    lines = utterances(dubeditor, "scene.srt", "--translation", "german.srt", "--to", "de")
    assert [line.get("dub") for line in lines] == ["Wo ist der Hund?", None, None]


@pytest.mark.parametrize(
    "option",
    [
        "--encoding=zip",
        "--encoding=klingon",
        "--fps=fast",
        "--fps=0",
        "--start-timecode=noon",
        "--track=0",
        "--columns=start=1",
        "--columns=source=0",
        "--columns=source=1,start=A",
        "--columns=sauce=1",
    ],
)
def test_a_nonsensical_option_is_wrong_usage(dubeditor, option):
    outcome = dubeditor("inspect", "scene.srt", "--from", "en", option)
    assert outcome.status == 2
    assert option.partition("=")[0] in outcome.err


def test_unknown_columns_point_to_the_option(dubeditor):
    Path("list.csv").write_text("Foo,Bar\nGood morning.,Where is the dog?\n")
    assert dubeditor("inspect", "list.csv", "--from", "en").refused("list.csv", "--columns")


def test_one_character_is_exported_and_summed_up(dubeditor, project):
    outcome = dubeditor("export", project, "-o", "anna.csv", "--character", "anna")
    assert "1 of 1 lines translated" in outcome.err
    with Path("anna.csv").open(encoding="utf-8-sig") as file:
        assert [row["Dub"] for row in csv.DictReader(file)] == ["Moin."]
    assert dubeditor("export", project, "-o", "x.csv", "--character", "Eve").refused("ANNA, BEN")


def test_revise_keeps_work_and_flags_changes(dubeditor, project):
    Path("v2.csv").write_text(LIST.replace("Moin.", "").replace("morning", "evening"))
    assert "1 unchanged, 1 changed" in dubeditor("revise", project, "v2.csv").err
    with closing(Adaptation.open(project)) as adaptation:
        line = next(iter(adaptation.lines.values()))
    assert (line.text, line.utterance.revised_from) == ("Moin.", "Good morning.")


def test_a_revision_counts_frames_as_the_project_does(dubeditor):
    Path("list.csv").write_text("Start,End,Dialogue\n10:00:01:12,10:00:02:00,Good morning.\n")
    inputs = Inputs(Path("list.csv"), options=ReadOptions(None, Fraction(25), "10:00:00:00"))
    script, _ = read_script(inputs, Settings(EngineSettings("en", "de")))
    Adaptation.create(Path("list.dub"), script).close()
    assert dubeditor("revise", "list.dub", "list.csv").status == 0
    with closing(Adaptation.open(Path("list.dub"))) as adaptation:
        assert [line.utterance.start_ms for line in adaptation.lines.values()] == [1480]


def test_an_existing_translation_is_never_overwritten(dubeditor):
    Path("one.srt").write_text(GERMAN.replace("Wo ist der Hund?", "Where is the dog?"))
    Path("german.srt").write_text(GERMAN)
    command = "translate", "one.srt", "--from", "en", "--to", "de", "--translation", "german.srt"
    assert dubeditor(*command, "-o", "german.srt").refused("overwrite an input")
