from itertools import pairwise, permutations
from pathlib import Path

import pytest

from dubeditor.errors import DubError
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.opening import (
    Inputs,
    guess_language,
    read_script,
    sort_inputs,
    with_siblings,
)

SETTINGS = Settings(EngineSettings("en", "de"))


def touch(folder, *names):
    for name in names:
        (folder / name).touch()
    return [folder / name for name in names]


def test_files_are_sorted_in_any_order_and_letter_case(tmp_path):
    paths = touch(tmp_path, "a.SRT", "a.TextGrid", "a.Mp4", "a.dub")
    assert {sort_inputs(order) for order in permutations(paths)} == {Inputs(*paths)}


def test_missing_unknown_and_doubled_files_are_named(tmp_path):
    srt, vtt, pdf = touch(tmp_path, "a.srt", "b.vtt", "c.pdf")
    for paths, cause in [
        ([tmp_path / "gone.srt"], "gone.srt: no such file"),
        ([pdf], "c.pdf: unknown kind"),
        ([srt, vtt], "b.vtt are both script files"),
    ]:
        with pytest.raises(DubError, match=cause):
            sort_inputs(paths)


def test_siblings_fill_gaps_unless_there_are_several(tmp_path):
    vtt, grid, video = touch(tmp_path, "ep[1].en.vtt", "ep[1].TextGrid", "ep[1].mp4")
    touch(tmp_path, "ep[1].5.srt", "ep[1].txt", "ep[10].mp4")
    assert with_siblings(Inputs(media=video)) == Inputs(vtt, grid, video)
    assert with_siblings(Inputs(script=vtt)) == Inputs(vtt, grid, video)
    touch(tmp_path, "ep[1].de.srt")
    assert with_siblings(Inputs(media=video)).script is None


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("x.en.srt", "en"),
        ("TOS-de.srt", "de"),
        ("x_FR.sdh.srt", "fr"),
        ("x.pt-BR.vtt", "pt-BR"),
        ("x.pt-br.vtt", "pt-BR"),
        ("Just.Do.It.srt", None),
        ("x.hd.srt", None),
        ("friday.srt", None),
    ],
)
def test_language_is_guessed_from_the_name(name, code):
    assert guess_language(Path(name)) == code


def test_plain_text_is_never_joined_or_split_and_gets_times(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("If the wind drops,\nwe can cross.\n\n- Now? - Yes.\n")
    script, notices = read_script(Inputs(Path("a.txt"), media=Path("a.mp4")), SETTINGS)
    lines = list(script.utterances.values())
    assert [u.source for u in lines] == ["If the wind drops,", "we can cross.", "Now? - Yes."]
    assert [(u.start_ms, u.end_ms) for u in lines] == [(c.start_ms, c.end_ms) for c in script.cues]
    assert all(a.start_ms + 1000 <= a.end_ms < b.start_ms for a, b in pairwise(lines))
    assert script.settings.inputs == (str(tmp_path / "a.txt"),)
    assert script.settings.media == str(tmp_path / "a.mp4")
    assert notices == []


def test_an_alignment_times_subtitles_and_plain_text(shared_data, tmp_path):
    grid = shared_data / "speech/cold_corpus.TextGrid"
    text = "And here's a long pause, and I think this is probably good."
    (tmp_path / "a.srt").write_text(f"1\n00:00:19,000 --> 00:00:24,000\n{text}\n")
    (tmp_path / "a.txt").write_text(f"{text}\nNobody said this line.\n")
    for name in ("a.srt", "a.txt"):
        script, _ = read_script(Inputs(tmp_path / name, grid), SETTINGS)
        line = script.utterances[1]
        assert (line.words[0].text, line.words[-1].text, len(line.words)) == ("and", "good", 12)
    assert script.cues[0].end_ms == line.end_ms < script.cues[1].start_ms


def test_an_alignment_of_other_speech_or_times_is_left_out(shared_data, tmp_path):
    speech = shared_data / "speech"
    late = tmp_path / "late.srt"
    late.write_text(f"01:00:00,000 --> 01:00:25,000\n{(speech / 'cold_corpus.txt').read_text()}")
    for path, cause in [
        (speech / "acoustic_corpus.txt", "do not match"),
        (shared_data / "subtitles/TOS-en.srt", "do not match"),
        (late, "other times"),
    ]:
        script, notices = read_script(Inputs(path, speech / "cold_corpus.TextGrid"), SETTINGS)
        assert cause in notices[0]
        assert not any(utterance.words for utterance in script.utterances.values())
