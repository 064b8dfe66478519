import json
from contextlib import closing
from pathlib import Path

import pytest

from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance
from dubeditor.workflow.adaptation import Adaptation


@pytest.fixture
def project(tmp_path):
    cues = [Cue(1000, 3000, "Three dogs."), Cue(4000, 5000, "Go.")]
    lines = [
        Utterance(7, cues[0].text, 2, (Span(0, 1000, 3000, 2),), dub=Dub("Vier Hunde.", 3, True)),
        Utterance(9, cues[1].text, 1, (Span(1, 4000, 5000, 1),), "BEN"),
    ]
    script = Script(Settings(EngineSettings("en", "de")), cues, lines)
    Adaptation.create(tmp_path / "scene.dub", script).close()
    return tmp_path / "scene.dub"


def test_one_problem_a_line_and_the_project_stays_as_it_is(dubeditor, project):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = dubeditor("check", project)
    assert outcome.status == 3
    assert outcome.out.splitlines() == [
        "line 1 at 00:01.000: number: The dub has 4 where the source has 3.",
        "line 2 at 00:04.000: untranslated: Not translated.",
    ]
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_json_and_skipping(dubeditor, project):
    (problem,) = json.loads(dubeditor("check", project, "--json", "--skip", "number").out)[
        "problems"
    ]
    assert (problem["line"], problem["kind"], problem["character"]) == (2, "untranslated", "BEN")


def test_a_clean_project_passes(dubeditor, project):
    with closing(Adaptation.open(project)) as adaptation:
        adaptation.type_dub(7, "Drei Hunde.")
        adaptation.type_dub(9, "Geh.")
    outcome = dubeditor("check", project)
    assert (outcome.status, outcome.out) == (0, "")


def test_bad_input_has_another_status(dubeditor):
    assert dubeditor("check", "scene.srt").refused("scene.srt")
    assert dubeditor("check", "gone.dub").refused("gone.dub", "no such file")
