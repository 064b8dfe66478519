import json
import shutil
import subprocess
from itertools import pairwise, permutations
from pathlib import Path

import pytest

from dubeditor.errors import DubError
from dubeditor.formats.options import ReadOptions
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.inputs.opening import (
    Inputs,
    declared_languages,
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
    srt, vtt, pdf = touch(tmp_path, "a.en.srt", "b.en.vtt", "c.pdf")
    for paths, cause in [
        ([tmp_path / "gone.srt"], "gone.srt: no such file"),
        ([pdf], "c.pdf: unknown kind"),
        ([srt, vtt], "b.en.vtt are both script files"),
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
    Path("a.mp4").touch()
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


def subtitles(path, text, times="00:00:01,000 --> 00:00:03,000", encoding="utf-8"):
    path.write_text(f"1\n{times}\n{text}\n", encoding=encoding)
    return path


def first_line(inputs):
    return read_script(inputs, SETTINGS)[0].utterances[1]


@pytest.mark.parametrize(
    "names", [("a.srt", "a.de.srt"), ("a.en.srt", "a.de.srt"), ("a.en.srt", "a.srt")]
)
def test_a_second_subtitle_file_is_the_translation_in_either_order(tmp_path, names):
    paths = subtitles(tmp_path / names[0], "Hello."), subtitles(tmp_path / names[1], "Grüß dich.")
    for order in permutations(paths):
        line = first_line(with_siblings(sort_inputs(order)))
        assert (line.source, line.dub.text) == ("Hello.", "Grüß dich.")


def test_names_declare_the_languages(tmp_path):
    inputs = sort_inputs(touch(tmp_path, "a.en.srt", "a.de.vtt"))
    assert declared_languages(inputs) == ("en", "de")
    (tmp_path / "a.de.csv").write_text("Start,End,Source,Dub\n1,2,Hello.,Hallo.\n")
    assert declared_languages(Inputs(tmp_path / "a.de.csv")) == (None, "de")


def test_a_chosen_encoding_is_obeyed_or_refused(tmp_path):
    path = subtitles(tmp_path / "a.srt", "Café.", encoding="cp850")
    assert first_line(Inputs(path, options=ReadOptions(encoding="cp850"))).source == "Café."
    for encoding, cause in [("utf-8", "not in utf-8"), ("hex", "not the name of an encoding")]:
        with pytest.raises(DubError, match=cause):
            first_line(Inputs(path, options=ReadOptions(encoding=encoding)))


def test_content_tells_an_alignment_from_a_script_and_it_opens_alone(tmp_path):
    words = [{"word": " Go", "start": 1, "end": 1.3}, {"word": " now.", "start": 1.4, "end": 2}]
    heard, table = tmp_path / "a.json", tmp_path / "a.csv"
    segment = {"start": 1, "end": 2, "text": " Go now.", "words": words}
    heard.write_text(json.dumps({"segments": [segment]}))
    table.write_text("Start,End,Source\n1,3,Go now!\n")
    assert sort_inputs([heard, table]) == Inputs(table, heard)
    for inputs in (Inputs(alignment=heard), Inputs(heard)):
        line = first_line(inputs)
        assert (line.source, len(line.words), line.end_ms) == ("Go now.", 2, 2000)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg to make a video")
def test_a_video_gives_its_subtitles_and_its_frame_rate(tmp_path):
    video, track = tmp_path / "a.mkv", subtitles(tmp_path / "track.srt", "Hello.")
    picture = "color=size=16x16:rate=24000/1001:duration=3"
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", picture, "-i", track, "-c:v", "ffv1"]
    subprocess.run([*command, video], check=True)
    script, _ = read_script(sort_inputs([video]), SETTINGS)
    assert (script.utterances[1].source, script.settings.frame_rate) == ("Hello.", "24000/1001")
    counted = subtitles(tmp_path / "b.srt", "Hello.", "00:00:01:00 --> 00:00:02:00")
    assert first_line(Inputs(counted, media=video)).start_ms == 1001


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("(OFF) Hello.", "OFF"),
        ("COOK (V.O.): Hello.", "OFF"),
        ("[on/off] Hello.", "ON_OFF"),
        ("(OFF) Hello (ON) there.", "OFF_ON"),
        ("(on the phone) Hello.", ""),
        ("[alarm goes off] Hello.", ""),
    ],
)
def test_directions_put_a_line_on_or_off_screen(tmp_path, text, place):
    assert first_line(Inputs(subtitles(tmp_path / "a.srt", text))).on_screen == place


@pytest.mark.parametrize(
    ("name", "heard", "code"),
    [("a", "de", "de"), ("a", "english", "en"), ("a", "elvish", None), ("a.fr", "de", "fr")],
)
def test_a_recogniser_says_which_language_it_heard(tmp_path, name, heard, code):
    (path := tmp_path / f"{name}.json").write_text(json.dumps({"language": heard, "segments": []}))
    assert declared_languages(Inputs(alignment=path)) == (code, None)


def test_a_start_before_the_hour_is_taken_off_subtitles(tmp_path):
    (path := tmp_path / "a.srt").write_text("10:00:01,000 --> 10:00:02,000\nWait.")
    script, _ = read_script(
        Inputs(path, options=ReadOptions(start_timecode="09:59:50:00")), SETTINGS
    )
    assert script.cues[0].start_ms == 11_000


SOURCES = ["Anna!", "Wait.", "I told you to leave the door open."]


@pytest.mark.parametrize(
    ("given", "dubs"),
    [
        (SOURCES, [None, None, None]),
        (["Anna!", "Warte.", "Lass sie offen."], ["Anna!", "Warte.", "Lass sie offen."]),
        (["Änne!", "Warte.", SOURCES[2]], ["Änne!", "Warte.", None]),
    ],
)
def test_source_text_left_in_a_translation_is_no_dub(tmp_path, given, dubs):
    source, translation = tmp_path / "a.txt", tmp_path / "a.de.txt"
    source.write_text("\n".join(SOURCES))
    translation.write_text("\n".join(given), encoding="utf-8")
    script, _ = read_script(Inputs(source, translation=translation), SETTINGS)
    assert [each.dub and each.dub.text for each in script.utterances.values()] == dubs
