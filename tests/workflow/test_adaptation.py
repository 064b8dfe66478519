from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.errors import DubError
from dubeditor.fit.line import Status
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.speech.syllables import Counter
from dubeditor.workflow.adaptation import Adaptation

ENGINE = EngineSettings("en", "de")
CANDIDATES = (
    Candidate("Wo ist er denn geblieben?", 7, -0.2),
    Candidate("Wo ist er?", 3, -0.8, ("he",)),
)
SOURCES = ("Where is he?", "Where is he?", "Come here now.")


def script(sources=SOURCES):
    cues = [Cue(1000 * n, 1000 * n + 900, source) for n, source in enumerate(sources)]
    utterances = [
        Utterance(n, cue.text, 3, (Span(n, cue.start_ms, cue.end_ms, 3),))
        for n, cue in enumerate(cues)
    ]
    return Script(Settings(ENGINE), cues, utterances)


def translated(adaptation):
    requests = adaptation.pending_requests()
    adaptation.receive(ENGINE, [Result(request, CANDIDATES) for request in requests])
    return adaptation


def state(adaptation):
    return adaptation.settings, adaptation.script.cues, list(adaptation.lines.items())


def change_project(adaptation, language, pace):
    engine = replace(ENGINE, target_language=language)
    adaptation.change_settings("Settings", replace(adaptation.settings, engine=engine, pace=pace))


def revise(adaptation, sources):
    adaptation.revise(script(sources))


def import_translation(adaptation, text):
    adaptation.import_translation([Cue(1000, 1900, text)])


line_ids = st.integers(0, len(SOURCES) - 1)
alphas = st.sampled_from([0.0, 0.3, 0.9])
phrases = st.sampled_from(["denn", "Denn", "denn geblieben", "Wo"])
revisions = st.lists(st.sampled_from([*SOURCES, "Come here.", "Go away."]), min_size=3, max_size=5)
steps = st.one_of(
    st.tuples(st.just(revise), revisions),
    st.tuples(st.just(import_translation), st.sampled_from(["Wo?", "Wo steckt er?"])),
    st.tuples(st.just(Adaptation.relink), st.just(Path(__file__))),
    st.tuples(st.just(Adaptation.take_suggestion), line_ids, st.sampled_from(CANDIDATES)),
    st.tuples(st.just(Adaptation.set_source), line_ids, st.sampled_from([*SOURCES, "Go away."])),
    st.tuples(st.just(Adaptation.set_budget), line_ids, st.none() | st.integers(0, 5)),
    st.tuples(
        st.sampled_from([Adaptation.keep, Adaptation.avoid, Adaptation.release]), line_ids, phrases
    ),
    st.tuples(st.just(Adaptation.type_dub), line_ids, st.text("ab ü'\"\\😀", max_size=4)),
    st.tuples(st.just(Adaptation.pick), line_ids, st.sampled_from(CANDIDATES)),
    st.tuples(st.just(Adaptation.follow_ranking), line_ids),
    st.tuples(st.just(Adaptation.set_approved), line_ids, st.booleans()),
    st.tuples(st.just(Adaptation.set_line_alpha), line_ids, st.none() | alphas),
    st.tuples(st.just(Adaptation.set_episode_alpha), alphas),
    st.tuples(st.just(change_project), st.sampled_from(["de", "fr"]), st.sampled_from([1.0, 1.2])),
    st.just((lambda adaptation: adaptation.history.undo(),)),
    st.just((lambda adaptation: adaptation.history.redo(),)),
    st.just((lambda adaptation: adaptation.history.end_gesture(),)),
)


@given(st.lists(steps, max_size=25))
def test_any_edits_undo_redo_and_survive_reopening(sequence):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "episode.dub"
        adaptation = translated(Adaptation.create(path, script()))
        visited = [state(adaptation)]
        for step, *arguments in sequence:
            step(adaptation, *arguments)
            visited.append(state(adaptation))

        way_back = [state(adaptation)]
        while adaptation.history.undo():
            way_back.append(state(adaptation))
            assert way_back[-1] in visited
            assert way_back[-1] != way_back[-2]
        assert way_back.pop() == visited[0]
        while way_back:
            adaptation.history.redo()
            assert state(adaptation) == way_back.pop()

        adaptation.close()
        reopened = Adaptation.open(path)
        reopened.close()
        assert state(reopened) == visited[-1]


def test_no_slider_or_answer_replaces_edited_or_approved_text():
    adaptation = translated(Adaptation(script()))
    adaptation.type_dub(0, "Wo steckt der Kerl bloß?")
    adaptation.set_approved(1, True)
    adaptation.set_episode_alpha(1)
    for line_id in (0, 1):
        adaptation.set_line_alpha(line_id, 0.9)
    adaptation.receive(ENGINE, [Result(adaptation.lines[0].request, (Candidate("Wo?", 1, 0),))])
    assert [(line.text, line.status) for line in adaptation.lines.values()] == [
        ("Wo steckt der Kerl bloß?", Status.EDITED),
        ("Wo ist er denn geblieben?", Status.APPROVED),
        ("Wo ist er?", Status.MACHINE),
    ]


def test_another_language_recounts_a_persons_text():
    adaptation = Adaptation(script())
    adaptation.type_dub(0, "Rose")
    assert adaptation.lines[0].dub.syllables == 2
    change_project(adaptation, "fr", 1.0)
    assert adaptation.lines[0].dub.syllables == 1
    adaptation.history.undo()
    assert adaptation.lines[0].dub.syllables == 2


def test_a_stand_in_is_counted_anew_when_it_is_picked_or_approved():
    adaptation = Adaptation(script())
    by_hyphens = replace(ENGINE, counter=Counter.PYPHEN)
    answer = Result(adaptation.lines[0].request, (Candidate("Aber ja.", 2, -0.1),))
    adaptation.receive(by_hyphens, [answer])
    adaptation.pick(0, answer.candidates[0])
    adaptation.set_approved(1, True)
    assert [adaptation.lines[n].dub.syllables for n in (0, 1)] == [3, 3]


def test_media_that_moved_with_the_project_is_found(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "pilot.mp4").touch()
    episode = script()
    episode.settings = replace(episode.settings, media=str(tmp_path / "old" / "pilot.mp4"))
    Adaptation.create(tmp_path / "old" / "pilot.dub", episode).close()
    moved = (tmp_path / "old").rename(tmp_path / "new").resolve()
    with closing(Adaptation.open(moved / "pilot.dub")) as adaptation:
        assert adaptation.settings.media == str(moved / "pilot.mp4")


def texts(line):
    return [candidate.text for candidate in line.candidates]


def test_a_stand_in_obeys_the_lines_words_and_no_other_lines():
    adaptation = translated(Adaptation(script()))
    adaptation.avoid(0, "DENN")
    assert (adaptation.lines[0].pending, texts(adaptation.lines[0])) == (True, ["Wo ist er?"])
    own = adaptation.lines[0].request
    others = [own, replace(adaptation.lines[1].request, prefix="Wo st"), replace(own, like="Wo?")]
    adaptation.receive(ENGINE, [Result(r, (Candidate("Wo steckt er?", 3, 0),)) for r in others])
    for line_id in (0, 1):
        adaptation.set_budget(line_id, 4)
    assert texts(adaptation.lines[0]) == ["Wo steckt er?"]
    assert adaptation.lines[1].candidates == CANDIDATES


def test_of_contradicting_words_the_later_holds():
    adaptation = Adaptation(script())
    adaptation.keep(0, "denn geblieben")
    adaptation.keep(0, "dennoch")
    adaptation.avoid(0, "Denn")
    request = adaptation.lines[0].request
    assert (request.required, request.banned) == (("dennoch",), ("Denn",))
    adaptation.keep(0, "wo denn")
    assert adaptation.lines[0].request.banned == ()


@pytest.mark.parametrize(("source", "cause"), [(" … ", "one word"), ("la " * 2000, "limit")])
def test_a_source_that_cannot_be_translated_is_refused(source, cause):
    with pytest.raises(DubError, match=cause):
        Adaptation(script()).set_source(0, source)
