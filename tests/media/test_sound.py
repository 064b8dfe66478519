from fractions import Fraction

import av
import numpy as np
import pytest

from dubeditor.errors import FileError
from dubeditor.media import sound
from dubeditor.media.waveform import Waveform


def write(path, codec, rate=48000, layout="stereo", channel=0, seconds=(0, 1, 2), offset=0):
    """These seconds of sound, with a beep from 2.2 s to 2.5 s. A picture may start `offset` in."""
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate, layout=layout)
        if offset:
            video = container.add_stream("mpeg2video", 25, width=64, height=48)
            for number in range(75):
                picture = av.VideoFrame.from_ndarray(np.zeros((48, 64), np.uint8), "gray")
                picture.pts = 25 * offset + number
                container.mux(video.encode(picture))
            container.mux(video.encode(None))
        for second in seconds:
            times = second + np.arange(rate) / rate
            samples = np.zeros((rate, len(stream.codec_context.layout.channels)), np.int16)
            samples[:, channel] = 9000 * np.sin(2800 * times) * (abs(times - 2.35) < 0.15)
            frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", layout)
            frame.sample_rate, frame.time_base = rate, Fraction(1, rate)
            frame.pts = (offset + second) * rate
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def peaks_of(path):
    waveform = Waveform()
    for block in sound.blocks_of(path, lambda done: None):
        waveform.add(block)
    return waveform.peaks


def beeps_in(path):
    """Their starts and ends, in seconds."""
    loud = np.frombuffer(peaks_of(path), np.uint8) > 100
    return list(np.flatnonzero(np.diff(loud, prepend=False)) / 100)


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("mono.wav", "pcm_s16le", {"rate": 8000, "layout": "mono"}),
        ("right.wav", "pcm_f32le", {"rate": 96000, "channel": 1}),
        ("cd.m4a", "aac", {"rate": 44100}),
        ("centre.mka", "ac3", {"layout": "5.1(side)", "channel": 2}),
        ("left.flac", "flac", {"layout": "5.1", "rate": 22050}),
        ("eight.wav", "pcm_s24le", {"layout": "7.1", "channel": 2}),
        ("gap.mkv", "pcm_s16le", {"seconds": (0, 2)}),
        ("late.mkv", "pcm_s16le", {"seconds": (2,), "offset": 7}),
        ("broadcast.ts", "mp2", {"seconds": (1, 2), "offset": 3600}),
    ],
)
def test_a_sound_is_found_at_its_time(tmp_path, name, codec, options):
    path = write(tmp_path / name, codec, **options)
    assert beeps_in(path) == pytest.approx([2.2, 2.5], abs=0.025)


def test_recordings_of_different_formats_may_be_joined(tmp_path):
    parts = (
        write(tmp_path / "a.ac3", "ac3", 48000),
        write(tmp_path / "b.ac3", "ac3", 48000, "5.1(side)"),
    )
    (path := tmp_path / "joined.ac3").write_bytes(b"".join(part.read_bytes() for part in parts))
    waveform = np.frombuffer(peaks_of(path), np.uint8)
    edges = np.flatnonzero(np.diff(waveform > 30)) / 100
    assert list(edges) == pytest.approx([2.2, 2.5, 5.2, 5.5], abs=0.04)


def test_sound_goes_on_in_time_after_damage(tmp_path):
    path = write(tmp_path / "damaged.mka", "flac")
    with av.open(path) as container:
        first = next(container.demux())
    intact = path.read_bytes()
    path.write_bytes(intact.replace(bytes(first), bytes(first.size)))
    assert path.read_bytes() != intact
    assert beeps_in(path) == pytest.approx([2.2, 2.5], abs=0.025)


def test_a_file_without_sound_has_no_waveform(tmp_path):
    (path := tmp_path / "words.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    assert peaks_of(path) == b""


def test_what_is_too_long_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sound, "MAX_HOURS", 1 / 3600)
    with pytest.raises(FileError, match="longer than the limit"):
        peaks_of(write(tmp_path / "long.wav", "pcm_s16le"))
