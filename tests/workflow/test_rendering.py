import shutil
import subprocess
from dataclasses import replace

import av
import docx
import numpy as np
import pytest

from dubeditor.errors import FileError
from dubeditor.media.footage import Footage
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.exports.exporting import export
from dubeditor.workflow.exports.takes import ORIGINAL_VOLUME, SAMPLE_RATE, Booth

# Character, source, its syllables and its phrases; then the dub.
SCENE = [
    (
        "ANNA",
        "Come here, sit down now.",
        5,
        [(500, 1100), (1700, 2600)],
        "Komm her, / setz dich hin.",
    ),
    ("BEN", "I am coming.", 4, [(3500, 4300)], "Ich komme schon."),
]
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


def scene(media=None, rows=SCENE):
    cues, utterances = [], []
    for number, (character, source, syllables, phrases, _) in enumerate(rows):
        start, end = phrases[0][0], phrases[-1][1]
        cues.append(Cue(start, end, source))
        spans = (Span(number, start, end, syllables),)
        utterances.append(
            Utterance(number, source, syllables, spans, character, voiced=(*phrases,))
        )
    settings = Settings(EngineSettings("en", "de"), media=media and str(media))
    adaptation = Adaptation(Script(settings, cues, utterances))
    for number, row in enumerate(rows):
        adaptation.type_dub(number, row[-1])
    return adaptation


def sound_of(path):
    with av.open(path) as container:
        frames = list(container.decode(audio=0))
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    return samples / 2**15 if samples.dtype == np.int16 else samples


def stretches(samples):
    """Where there is sound, in milliseconds, apart from silences under 250."""
    heard = np.flatnonzero(np.abs(samples) > 0.002) * 1000 / SAMPLE_RATE
    return [(run[0], run[-1]) for run in np.split(heard, np.flatnonzero(np.diff(heard) > 250) + 1)]


def film(path, *options):
    """Five seconds that grow brighter with each frame, with a steady tone of 3 kHz."""
    picture = "color=s=64x48:r=25:d=5,geq=lum=N+50:cb=128:cr=128"
    inputs = ["-f", "lavfi", "-i", picture, "-f", "lavfi", "-i", "sine=3000:d=5"]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, *options, path], check=True)
    return path


def test_each_phrase_starts_on_the_originals_and_fills_it(tmp_path):
    export(scene(), tmp_path / "guide.wav")
    heard, wanted = stretches(sound_of(tmp_path / "guide.wav")), [*SCENE[0][3], *SCENE[1][3]]
    assert [start for start, _ in heard] == pytest.approx([start for start, _ in wanted], abs=5)
    assert [end for _, end in heard] == pytest.approx([end for _, end in wanted], abs=100)


def test_a_dub_that_cannot_fit_runs_over_and_is_not_cut_off(tmp_path):
    dub = "Das ist viel zu lang für diese eine sehr kurze Stelle im Film"
    export(scene(rows=[("", "No.", 1, [(500, 900)], dub)]), tmp_path / "guide.wav")
    samples = sound_of(tmp_path / "guide.wav")
    assert 2000 < stretches(samples)[-1][1] < 1000 * len(samples) / SAMPLE_RATE - 100


def test_one_character_keeps_their_place(tmp_path):
    export(scene(), tmp_path / "ben.wav", "ben")
    [(start, _)] = stretches(sound_of(tmp_path / "ben.wav"))
    assert start == pytest.approx(3500, abs=5)


def test_characters_differ_in_pitch_and_directions_are_not_spoken():
    rows = [
        (name, "Ah.", 1, [(0, 500)], dub)
        for name, dub in zip("ABC", ("Ah", "Ah", "(lacht)"), strict=True)
    ]
    adaptation = scene(rows=rows)
    low, high, silent = map(Booth(adaptation.script).record, adaptation.lines.values())

    def pitch(samples):
        periods = range(SAMPLE_RATE // 300, SAMPLE_RATE // 70)
        return SAMPLE_RATE / max(periods, key=lambda lag: samples[lag:] @ samples[:-lag])

    assert pitch(high.samples) > 1.4 * pitch(low.samples)
    assert silent.samples.size == 0


@needs_ffmpeg
@pytest.mark.parametrize(
    ("name", "options", "copied"),
    [
        ("a.mp4", "", True),
        ("a.mkv", "", True),
        ("a.ts", "-c:v libx264 -g 25", True),
        ("a.avi", "-c:v mpeg4 -bf 2 -q 1", False),
        ("a.mov", "-c:v prores -c:a pcm_s24le -ac 6", False),
    ],
)
def test_a_preview_keeps_the_picture_in_time_and_turns_the_original_down(
    tmp_path, name, options, copied
):
    source, out = film(tmp_path / name, *options.split()), tmp_path / "out.mp4"
    export(scene(source), out)
    shown = []
    for path in (source, out):
        with av.open(path) as container:
            footage = Footage.of(container)
            shown.append(
                [
                    footage.frame_at(ms + 5).reformat(format="gray").to_ndarray().mean()
                    for ms in (1000, 4000)
                ]
            )
    assert shown[1] == pytest.approx(shown[0], abs=0 if copied else 2)
    assert shown[0] == pytest.approx([(25 + 34) * 255 / 219, (100 + 34) * 255 / 219], abs=3)
    samples = sound_of(out)
    in_pause, between = (samples[ms * 48 : (ms + 200) * 48].std() for ms in (1350, 2950))
    assert in_pause / between == pytest.approx(ORIGINAL_VOLUME, rel=0.1)
    assert np.abs(samples[3500 * 48 : 4300 * 48]).max() > 0.3


@needs_ffmpeg
def test_a_preview_subtitles_overlapping_speakers(tmp_path):
    rows = [SCENE[0], ("BEN", "What?", 1, [(2000, 3000)], "Was <denn>?")]
    export(scene(film(tmp_path / "a.mp4", "-an"), rows), tmp_path / "out.mp4")
    with av.open(tmp_path / "out.mp4") as container:
        stream = container.streams.subtitles[0]
        shown = [
            (p.pts * p.time_base, bytes(p)[2:].decode())
            for p in container.demux(stream)
            if p.size > 2
        ]
        assert stream.language == "deu"
    anna = "Komm her, setz dich hin."
    assert [(float(time), text) for time, text in shown] == [
        (0.5, anna),
        (2, f"{anna}\nWas <denn>?"),
        (2.6, "Was <denn>?"),
    ]


@needs_ffmpeg
def test_the_media_is_never_overwritten(tmp_path):
    source = film(tmp_path / "a.mp4")
    (tmp_path / "copy").mkdir()
    for path in (source, shutil.copy(source, tmp_path / "copy" / "a.mp4")):
        with pytest.raises(FileError, match="overwrite"):
            export(scene(source), path)


@pytest.mark.parametrize(("media", "cause"), [(None, "needs a video"), ("a.mp4", "cannot be read")])
def test_a_preview_without_a_video_is_refused(tmp_path, media, cause):
    with pytest.raises(FileError, match=cause):
        export(scene(media and tmp_path / media), tmp_path / "out.mp4")
    assert not any(tmp_path.iterdir())


@needs_ffmpeg
@pytest.mark.parametrize("name", ["out.wav", "out.mp4"])
def test_an_export_that_is_stopped_keeps_the_old_file(tmp_path, name):
    def stop(share):
        if share > 0.5:
            raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        export(scene(film(tmp_path / "a.mp4")), tmp_path / name, progress=stop)
    assert (tmp_path / name).read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_script_that_ends_days_later_is_refused(tmp_path):
    with pytest.raises(FileError, match="12 hours"):
        export(scene(rows=[("", "Hi.", 1, [(10**9, 10**9 + 500)], "Hi.")]), tmp_path / "a.wav")


@pytest.mark.parametrize("suffix", [".srt", ".vtt", ".ass", ".txt", ".dapt", ".csv"])
def test_pause_marks_reach_only_the_studio(tmp_path, suffix):
    export(scene(rows=[(*SCENE[0][:-1], "Fahr / 30 km/h.")]), out := tmp_path / f"a{suffix}")
    assert ("Fahr / 30 km/h." if suffix == ".csv" else "Fahr 30 km/h.") in out.read_text("utf-8")


def test_a_recording_script_shows_pauses_and_close_ups(tmp_path):
    adaptation = scene()
    adaptation.edit("Mark", replace(adaptation.lines[0].utterance, on_screen="ON", close_up=True))
    export(adaptation, tmp_path / "a.docx")
    cells = [cell.text for cell in docx.Document(tmp_path / "a.docx").tables[-1].rows[1].cells]
    assert cells[3:5] == ["ON\nclose-up", SCENE[0][-1]]
