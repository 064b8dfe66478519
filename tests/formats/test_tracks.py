import shutil
import socket
import subprocess
from fractions import Fraction

import pytest

from dubeditor.errors import FileError
from dubeditor.formats.options import ReadOptions, SeveralTracksError
from dubeditor.formats.subtitles.tracks import frame_rate, read_track, subtitle_tracks

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the videos")

SRT = "1\n00:00:00,500 --> 00:00:01,250\n{}\n\n2\n00:00:02,000 --> 00:00:02,750\nGo.\n"
ASS = r"""[Script Info]
ScriptType: v4.00+
[V4+ Styles]
Format: Name, Italic
Style: Radio,-1
[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:00.50,0:00:01.25,Radio,Ana,0,0,0,,Wait, please!
"""


def video(folder, name, tracks=(), codec="copy", rate="25", more=()):
    """`tracks` are (subtitles, language)."""
    inputs, maps = ["-f", "lavfi", "-i", f"color=s=16x16:d=3:r={rate}"], ["-map", "0"]
    for number, (text, language) in enumerate(tracks):
        (folder / f"{number}.sub").write_text(text, encoding="utf-8")
        inputs += ["-i", folder / f"{number}.sub"]
        maps += ["-map", str(number + 1), f"-metadata:s:s:{number}", f"language={language}"]
    codecs = ["-c:v", "mpeg4", "-c:s", codec]
    subprocess.run(
        ["ffmpeg", "-v", "error", *inputs, *maps, *codecs, *more, folder / name], check=True
    )
    return folder / name


def read(path, language="en", **options):
    cues = read_track(path, ReadOptions(**options), language)
    return [(cue.start_ms, cue.end_ms, cue.text) for cue in cues]


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mkv", "copy"), ("a.mkv", "ass"), ("a.mkv", "webvtt"), ("a: b.mp4", "mov_text")],
)
def test_a_track_reads_as_the_subtitles_that_went_in(tmp_path, name, codec):
    text = "Olé, <i>please</i> wait\nfor me!"
    path = video(tmp_path, name, [(SRT.format(text), "und")], codec)
    assert read(path) == [(500, 1250, text), (2000, 2750, "Go.")]


def test_an_ass_track_keeps_its_actors_and_styles(tmp_path):
    path = video(tmp_path, "a.mkv", [(ASS, "eng")])
    assert read(path) == [(500, 1250, "<v Ana><i>Wait, please!</i>")]


def test_the_full_track_of_the_source_language_is_taken(tmp_path):
    texts = {"EXIT": "eng", "Warte!": "ger", "Wait!": "eng"}
    tracks = [(SRT.format(text), language) for text, language in texts.items()]
    path = video(tmp_path, "a.mkv", tracks, more=["-disposition:s:0", "forced"])
    assert subtitle_tracks(path) == ["English (forced)", "German", "English"]
    assert read(path, "en-GB")[0][2] == "Wait!"
    assert read(path, "de")[0][2] == "Warte!"
    assert read(path, track=0)[0][2] == "EXIT"
    for language, track in (("fr", None), (None, None), ("en", 3)):
        with pytest.raises(SeveralTracksError, match="German"):
            read(path, language, track=track)


def test_a_video_without_text_is_refused(tmp_path):
    with pytest.raises(FileError, match="no subtitle track"):
        read(video(tmp_path, "a.mp4"))
    path = video(tmp_path, "a.mkv", [(SRT.format("Wait!"), "eng")])
    path.write_bytes(path.read_bytes().replace(b"S_TEXT/UTF8", b"S_HDMV/PGS\0"))
    assert subtitle_tracks(path) == []
    with pytest.raises(FileError, match="pictures"):
        read(path)


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4"])
@pytest.mark.parametrize("rate", ["24000/1001", "24", "30000/1001"])
def test_the_frame_rate_is_exact(tmp_path, name, rate):
    assert frame_rate(video(tmp_path, name, rate=rate)) == Fraction(rate)


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4"])
def test_a_damaged_video_gives_cues_or_a_named_error(tmp_path, name):
    path = video(
        tmp_path, name, [(SRT.format("Wait!"), "eng")], "mov_text" if "4" in name else "ass"
    )
    data = path.read_bytes()
    refused = 0
    for place in range(0, len(data), 23):
        path.write_bytes(data[:place] + b"\xff\x00" + data[place + 2 :])
        frame_rate(path)
        try:
            assert all(0 <= start <= end for start, end, _ in read(path))
        except FileError:
            refused += 1
    assert refused


def test_a_playlist_fetches_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        path = tmp_path / "a.m3u8"
        path.write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}\n#EXT-X-ENDLIST\n"
        )
        assert frame_rate(path) is None
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
