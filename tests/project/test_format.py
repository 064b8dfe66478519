"""The promise that a project, once saved, opens in every later release."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import get_type_hints

import pytest

from dubeditor.project.store import FORMAT_VERSION
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.settings import EngineSettings, Search, Settings
from dubeditor.script.utterance import Dub, Utterance, Word
from dubeditor.speech.syllables import Counter
from dubeditor.workflow.adaptation import Adaptation

SAMPLES = Path(__file__).parent / "samples"  # never rewritten; a new version adds a file
MANUAL = Path(__file__).parents[2] / "docs" / "projects.md"

ENGINE = EngineSettings("en", "de", "t5-small", Search.RESCORE, 8, Counter.PYPHEN)
SETTINGS = Settings(
    ENGINE, 0.4, 1.1, "/films/pilot.mp4", ("/films/pilot.srt",), "30000/1001", "01:00:00;00"
)
CUES = (
    Cue(1000, 2000, "- Board the <i>Aurora</i>! [horn]", True, (0, 0), True, "OFF", "Far", "Los!"),
    Cue(3000, 4000, "Where is he?", timed=False, blank_lines=(1, 2)),
)
UTTERANCES = [
    Utterance(
        id=1,
        source="Board the Aurora now!",
        syllables=6,
        spans=(Span(0, 1000, 2000, 5, "- ", " [horn]", "Board the Aurora!", ("<i>Aurora</i>",)),),
        character="Åsa",
        words=(Word("Board", 1100, 1300),),
        alpha=0.9,
        dub=Dub("Auf die „Aurora“!", 5, edited=True, omitted=("now",)),
        approved=True,
        budget=5,
        required=("Aurora",),
        banned=("Schiff",),
        original="Board the Aurora!",
        on_screen="OFF",
        note="Far",
    ),
    Utterance(2, "Where is he?", 3, (Span(1, 3000, 4000, 3),), revised_from="Where is she?"),
]
RESULTS = [
    Result(Request("Where is he?", 3), (Candidate("Wo denn?", 2, -0.5, ("he",)),), notice="Small"),
    Result(Request("Board the Aurora now!", 5, "", ("Aurora",), ("Schiff",)), (), "Nothing usable"),
]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_sample_of_each_version_opens_whole_and_takes_edits(version, tmp_path):
    path = shutil.copyfile(SAMPLES / f"version-{version}.dub", tmp_path / "sample.dub")
    with closing(Adaptation.open(path)) as adaptation:
        script = adaptation.script
        assert (script.settings, script.cues) == (SETTINGS, CUES)
        assert list(script.utterances.values()) == UTTERANCES
        assert script.results == {(ENGINE, result.request): result for result in RESULTS}
        adaptation.set_approved(2, True)
    with closing(Adaptation.open(path)) as adaptation:
        assert adaptation.lines[2].utterance.dub.text == "Wo denn?"


@pytest.mark.parametrize(
    "record",
    [Settings, EngineSettings, Cue, Utterance, Span, Word, Dub, Result, Request, Candidate],
)
def test_the_manual_names_every_stored_field(record):
    (row,) = (r for r in MANUAL.read_text("utf-8").splitlines() if f"| {record.__name__} |" in r)
    assert [name for name in get_type_hints(record) if f"`{name}`" not in row] == []
