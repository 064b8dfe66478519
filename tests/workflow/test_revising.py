from contextlib import closing
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.building import build_utterances
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Word
from dubeditor.workflow.adaptation import Adaptation

SCENE = ["Where is he?", "No.", "Call the harbour.", "No.", "We sail at dawn.", "Good night."]


def script(sources, start_ms=0):
    starts = range(start_ms, start_ms + 3000 * len(sources), 3000)
    cues = [Cue(start, start + 2000, text) for start, text in zip(starts, sources, strict=True)]
    return Script(Settings(EngineSettings("en", "de")), cues, build_utterances(cues, "en", len))


def approved(adaptation):
    for key in list(adaptation.lines):
        adaptation.type_dub(key, f"Zeile {key}")
        adaptation.set_approved(key, True)
    return adaptation


def work(adaptation):
    lines = adaptation.lines.values()
    return [(line.text, line.utterance.approved, line.utterance.revised_from) for line in lines]


def test_unchanged_lines_keep_their_work_and_changed_ones_are_flagged():
    adaptation = approved(Adaptation(script(SCENE)))
    revised = ["Previously.", *SCENE[:2], "Call the harbour master.", *SCENE[3:5]]
    summary = adaptation.revise(script(revised, start_ms=10_000))
    assert str(summary) == "4 unchanged, 1 changed, 1 added, 1 removed"
    assert work(adaptation) == [
        ("", False, ""),
        ("Zeile 1", True, ""),
        ("Zeile 2", True, ""),
        ("Zeile 3", False, "Call the harbour."),
        ("Zeile 4", True, ""),
        ("Zeile 5", True, ""),
    ]
    assert adaptation.lines[2].utterance.start_ms == 13_000


def test_a_flag_shows_the_first_source_until_the_line_is_approved():
    adaptation = approved(Adaptation(script(SCENE)))
    for ending in ("Sleep well.", "Farewell."):
        adaptation.revise(script([*SCENE[:5], ending]))
        assert work(adaptation)[5] == ("Zeile 6", False, "Good night.")
    adaptation.set_approved(6, True)
    assert work(adaptation)[5] == ("Zeile 6", True, "")


def test_a_moved_scene_takes_its_repeated_lines_along():
    adaptation = approved(Adaptation(script(SCENE)))
    adaptation.revise(script([*SCENE[2:], *SCENE[:2]]))
    assert work(adaptation) == [(f"Zeile {n}", True, "") for n in (3, 4, 5, 6, 1, 2)]


def test_a_corrected_source_and_the_words_outlive_a_shift_in_time():
    original = script(SCENE)
    original.utterances[2] = replace(original.utterances[2], words=(Word("No", 3100, 3400),))
    adaptation = Adaptation(original)
    adaptation.set_source(1, "Where is she?")
    adaptation.revise(script(SCENE, start_ms=500))
    assert adaptation.lines[1].utterance.source == "Where is she?"
    assert adaptation.lines[2].utterance.words == (Word("No", 3600, 3900),)


def test_work_on_a_removed_line_is_kept_in_a_copy_and_by_undo(tmp_path):
    with closing(approved(Adaptation.create(tmp_path / "pilot.dub", script(SCENE)))) as adaptation:
        before = work(adaptation)
        summary = adaptation.revise(script(SCENE[:3]))
        with closing(Adaptation.open(summary.backup)) as backup:
            assert work(backup) == before
        adaptation.history.undo()
        assert work(adaptation) == before


sources = st.lists(st.sampled_from(SCENE), min_size=1, max_size=30)


@given(sources, sources)
def test_approval_never_passes_to_another_text_and_no_dub_is_doubled(old, new):
    adaptation = approved(Adaptation(script(old)))
    before = work(adaptation)
    adaptation.revise(script(old, start_ms=7000))
    assert work(adaptation) == before
    adaptation.revise(script(new))
    dubbed = [line for line in adaptation.lines.values() if line.text]
    assert len({line.text for line in dubbed}) == len(dubbed)
    for line in dubbed:
        was = old[int(line.text.split()[1]) - 1]
        assert line.utterance.approved == (line.utterance.source == was)
        assert line.utterance.approved or line.utterance.revised_from == was
