"""What one feature has to keep of another's work."""

from dataclasses import replace

import pytest

from dubeditor.fit.line import line_of
from dubeditor.script.glossary.terms import Term
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.timecode import timecode
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.checks.checker import all_problems
from dubeditor.workflow.edits.annotating import waive
from dubeditor.workflow.edits.glossary import remove_terms, set_term
from dubeditor.workflow.edits.restructuring import merge
from dubeditor.workflow.inputs.opening import Inputs, read_script

CUES = [
    (1000, 3000, "ANNA: Are you coming?"),
    (4000, 7000, "ANNA: You have three miles to go."),
    (8000, 9900, "ANNA: Take the sword."),
]


@pytest.fixture
def read(tmp_path):
    def script(shift=0):
        path = tmp_path / f"scene{shift}.srt"
        times = ([f"00:{timecode(ms + shift, 3)}" for ms in cue[:2]] for cue in CUES)
        blocks = (f"1\n{a} --> {b}\n{cue[2]}\n\n" for (a, b), cue in zip(times, CUES, strict=True))
        path.write_text("".join(blocks), "utf-8")
        return read_script(Inputs(path), Settings(EngineSettings("en", "de")))[0]

    return script


@pytest.fixture
def scene(read):
    scene = Adaptation(read())
    dubs = ("Kommst du mit mir?", "Ihnen bleiben fünf Meilen.", "Nimm du das Schwert.")
    for key, text in enumerate(dubs, start=1):
        scene.type_dub(key, text)
    return scene


def kinds(adaptation):
    return {problem.kind for problem in all_problems(adaptation)}


def accept_all(adaptation):
    for problem in all_problems(adaptation):
        waive(adaptation, problem.line_id, [problem.message])


def test_accepted_problems_outlive_a_revision_that_moves_the_lines(scene, read):
    scene.type_dub(2, "Gehen Sie fünf Meilen weit.")
    assert {"number", "address"} <= kinds(scene)
    accept_all(scene)
    scene.revise(read(shift=5000))
    assert kinds(scene) == set()


def test_accepted_problems_of_both_lines_outlive_a_merge(scene):
    assert "number" in kinds(scene)
    accept_all(scene)
    merge(scene, 1)
    assert "number" not in kinds(scene)


@pytest.mark.parametrize(("shift", "voiced"), [(0, ((1300, 2400),)), (250, ())])
def test_detected_speech_does_not_move_with_a_revised_cue(scene, read, shift, voiced):
    scene.learn((replace(scene.lines[1].utterance, voiced=((1300, 2400),)),))
    scene.revise(read(shift))
    assert scene.lines[1].utterance.voiced == voiced


def test_a_term_makes_anew_only_the_lines_that_have_it(scene):
    untouched, blade = scene.lines[1], Term("sword", "Degen")
    steps = [
        (lambda: set_term(scene, Term("sword", "Klinge")), ("Klinge",)),
        (lambda: set_term(scene, blade), ("Degen",)),
        (lambda: remove_terms(scene, [blade]), ()),
        (scene.history.undo, ("Degen",)),
    ]
    for step, required in steps:
        step()
        assert scene.lines[3].request.required == required
        assert scene.lines == {
            k: line_of(scene.script, u) for k, u in scene.script.utterances.items()
        }
        assert scene.lines[1] is untouched
