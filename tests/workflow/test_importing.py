import random
from itertools import accumulate, pairwise

import pytest

from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.building import build_utterances
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.importing import with_translation


def cues(*rows):
    return [Cue(int(start * 1000), int(end * 1000), text) for start, end, text in rows]


def script(source):
    return Script(Settings(EngineSettings("en", "de")), source, build_utterances(source, "en", len))


def imported(source, translation):
    translated, notices = with_translation(script(source), translation)
    return [u.dub and u.dub.text for u in translated.utterances.values()], notices


@pytest.mark.parametrize(
    ("source", "translation", "dubs"),
    [
        pytest.param(
            [(1, 3, "I think that"), (3, 5, "he left.")],
            [(1.2, 3.2, "<i>Ich glaube,</i>"), (3.2, 5.1, "er ist\nweg.")],
            ["Ich glaube, er ist weg."],
            id="a sentence over two cues",
        ),
        pytest.param(
            [(1, 4, "- No.\n- Then we are going home again.")],
            [(1, 4, "- Auf gar keinen Fall, niemals.\n- Gut.")],
            ["Auf gar keinen Fall, niemals.", "Gut."],
            id="speakers with other shares of the cue",
        ),
        pytest.param(
            [(1, 2, "Wait."), (2.1, 6, "I am coming with you.")],
            [(1, 6, "Warte. Ich komme mit.")],
            ["Warte.", "Ich komme mit."],
            id="two cues in one",
        ),
        pytest.param(
            [(1, 3, "Wait. Please."), (3, 5, "I am coming.")],
            [(1, 5, "Warte. Bitte. Ich komme mit.")],
            ["Warte. Bitte.", "Ich komme mit."],
            id="three sentences for two lines",
        ),
        pytest.param(
            [(1, 5, "Wait. I am coming.")],
            [(1, 2, "Warte."), (2, 5, "Ich komme.")],
            ["Warte. Ich komme."],
            id="one cue in two",
        ),
        pytest.param(
            [(1, 3, "Run!"), (1, 3, "Stop!")],
            [(1, 3, "Lauf! Los!"), (1, 3, "Halt!")],
            ["Lauf! Los!", "Halt!"],
            id="two people at once",
        ),
    ],
)
def test_text_goes_to_the_line_that_it_translates(source, translation, dubs):
    assert imported(cues(*source), cues(*translation)) == (dubs, [])


def test_what_has_no_counterpart_is_reported():
    source = cues((1, 2, "Hello."), (5, 6, "Bye."))
    dubs, (missing, stray) = imported(source, cues((1, 2, "Hallo."), (9, 11, "Ende.")))
    assert dubs == ["Hallo.", None]
    assert "1 of 2 lines" in missing and "Ende." in stray


def quick_dialogue(text, lag=0.0, speed=1.0):
    chance = random.Random(0)
    times = accumulate(chance.uniform(1, 3) for _ in range(301))
    spans = enumerate(pairwise(time * speed + lag for time in times))
    return cues(*((start, end - 0.1, f"{text} {n}.") for n, (start, end) in spans))


@pytest.mark.parametrize("lag", [-0.8, 2.5, 3600])
def test_subtitles_that_only_start_at_another_time_are_moved(lag):
    dubs, (notice,) = imported(quick_dialogue("Door"), quick_dialogue("Tür", lag))
    assert dubs == [f"Tür {n}." for n in range(300)]
    assert f"{-lag:+.1f} s" in notice


def test_subtitles_for_another_frame_rate_are_not_used():
    dubs, (notice,) = imported(quick_dialogue("Door"), quick_dialogue("Tür", speed=25 / 24))
    assert not any(dubs) and "not used" in notice


def test_without_times_the_lines_have_to_be_as_many():
    source = cues((1, 2, "Hello."), (5, 6, "Bye."))
    lines = [Cue(0, 0, text, timed=False) for text in ("Hallo.", "Tschüss.")]
    assert imported(source, lines) == (["Hallo.", "Tschüss."], [])
    assert imported(source, lines[:1])[0] == [None, None]


def test_an_import_spares_a_persons_text_and_undoes_in_one_step():
    adaptation = Adaptation(script(cues((1, 2, "Hello."), (5, 6, "Bye."))))
    adaptation.type_dub(1, "Moin.")
    adaptation.import_translation(cues((1, 2, "Hallo."), (5, 6, "Tschüss.")))
    assert [line.text for line in adaptation.lines.values()] == ["Moin.", "Tschüss."]
    adaptation.history.undo()
    assert [line.text for line in adaptation.lines.values()] == ["Moin.", ""]
