import shutil
import subprocess
import sys
import threading
import wave
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, HTTPServer

import av
import numpy as np
import pytest

from dubeditor.errors import DubError
from dubeditor.ui.commands.table import Command
from dubeditor.ui.video.qt_player import QtPlayer
from dubeditor.ui.video.stills import Facts
from dubeditor.ui.video.vlc_player import VlcPlayer
from dubeditor.ui.video.vlc_run import VlcRun, vlc_instance

BITS = 8
STRIPE = 20  # pixels
at_one_rate = pytest.mark.parametrize("clip", [Fraction(24000, 1001)], ids=[""], indirect=True)


@pytest.fixture(scope="module", params=[Fraction(25), Fraction(24000, 1001)], ids=["25", "23.976"])
def clip(request, tmp_path_factory):
    """Each frame shows its number as stripes, and only the first is a key frame."""
    path = tmp_path_factory.mktemp("clip") / "numbers.mp4"
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", request.param, options={"sc_threshold": "0"})
        stream.codec_context.width, stream.codec_context.height = BITS * STRIPE, 90
        for number in range(140):
            stripes = np.repeat([255 * (number >> bit & 1) for bit in range(BITS)], STRIPE)
            pixels = np.tile(stripes.astype(np.uint8), (90, 1))
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, "gray")))
        container.mux(stream.encode())
    return path, request.param


def frame_on_screen(user):
    picture = user.editor.video.view.picture
    if picture.isNull():
        return None
    stripes = (picture.pixelColor(bit * STRIPE + STRIPE // 2, 45) for bit in range(BITS))
    return sum((colour.lightness() > 128) << bit for bit, colour in enumerate(stripes))


def settles_on(user, frame):
    def check():
        assert (frame_on_screen(user), user.editor.playback.player.playing) == (frame, False)

    user.qtbot.waitUntil(check)
    user.qtbot.wait(80)
    check()


@pytest.fixture
def vlc():
    try:
        return vlc_instance()
    except DubError:
        pytest.skip("VLC is not installed")


@pytest.fixture(params=["qt", "vlc"])
def backend(request, user):
    if request.param == "vlc":
        request.getfixturevalue("vlc")
    user.window.preferences.set("backend", request.param)
    return VlcPlayer if request.param == "vlc" else QtPlayer


def plays_with(user, kind):
    user.qtbot.waitUntil(lambda: isinstance(user.editor.playback.player, kind))


@pytest.fixture
def watching(user, backend, make_project, clip):
    path, rate = clip
    user.open(make_project(), path)
    plays_with(user, backend)
    return user, lambda seconds: round(seconds * rate)


def test_lines_and_steps_land_on_their_frame(watching):
    user, frame_at = watching
    settles_on(user, frame_at(1))
    assert user.editor.video.view.caption == "Wo ist er denn geblieben?"
    user.press("PgDown", "PgDown", "F7")
    settles_on(user, frame_at(3))
    assert user.editor.video.view.caption == "Call him now."
    user.press("Alt+Right", "Alt+Right", "Alt+Right")
    settles_on(user, frame_at(3) + 3)
    user.editor.table.setFocus()
    user.press(*["Left"] * 4)
    settles_on(user, frame_at(3) - 1)
    assert user.editor.video.view.caption == ""


@pytest.mark.parametrize("speed_keys", [[], ["F4"] * 3], ids=["1x", "2x"])
def test_a_line_stops_on_its_last_frame_while_typing(watching, speed_keys):
    user, frame_at = watching
    user.press("PgDown", *speed_keys)
    settles_on(user, frame_at(2))
    seen = []
    user.editor.playback.pictured.connect(lambda _: seen.append(frame_on_screen(user)))
    user.press("F5")
    user.type(" Ja.")
    settles_on(user, frame_at(2.6) - 1)
    assert frame_at(2) <= min(seen) < max(seen) == frame_at(2.6) - 1
    assert user.editor.video.view.caption == "Weg. Ja."


@at_one_rate
def test_a_loop_repeats_follows_the_line_and_ends(watching):
    user, frame_at = watching
    player = user.editor.playback.player
    user.press("F6")
    for seconds, keys in ((1.6, []), (1.6, ["Return"]), (2.6, ["F6"])):
        user.qtbot.waitSignal(player.events.finished).wait()
        assert player.position_ms == round((frame_at(seconds) - 1) * player.frame_ms)
        user.press(*keys)
    user.qtbot.wait(500)
    assert not player.playing


@at_one_rate
def test_seeking_works_after_playing_to_the_end(watching):
    user, frame_at = watching
    user.editor.playback.scrub(5300)
    with user.qtbot.waitSignal(user.editor.playback.player.events.finished):
        user.press("Ctrl+Space")
    user.press("PgDown")
    settles_on(user, frame_at(2))


def test_sound_alone_plays_a_line(backend, at_work, qtbot, tmp_path):
    with wave.open(str(tmp_path / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000 * 5))
    at_work.open(tmp_path / "sound.wav")
    plays_with(at_work, backend)
    player = at_work.editor.playback.player
    with qtbot.waitSignal(player.events.finished):
        at_work.press("F5")
    assert (player.playing, player.position_ms) == (False, 1560)
    assert "Sound only" in at_work.editor.video.view.placeholder[1]


@pytest.mark.parametrize("content", [None, b"no video"], ids=["missing", "damaged"])
def test_media_that_cannot_play_says_so(backend, user, qtbot, make_project, tmp_path, content):
    media = tmp_path / "episode.mp4"
    if content:
        media.write_bytes(content)
    user.open(make_project(media=str(media)))
    qtbot.waitUntil(lambda: "episode.mp4 cannot be played" in user.editor.video.view.placeholder[1])
    user.press("F5", "Return")
    assert user.editor.session.row == 1


@at_one_rate
def test_the_player_changes_at_the_same_frame_and_is_remembered(vlc, user, make_project, clip):
    project, commands = make_project(), user.window.commands
    user.open(project, clip[0])
    plays_with(user, QtPlayer)
    user.editor.playback.scrub(2400)
    choices = (Command.VLC_PLAYER, VlcPlayer), (Command.QT_PLAYER, QtPlayer)
    for command, kind in (*choices, choices[0]):
        commands[command].trigger()
        plays_with(user, kind)
        settles_on(user, round(2.4 * clip[1]))
        assert [each for each, _ in choices if commands[each].isChecked()] == [command]
    commands[Command.CLOSE].trigger()
    user.open(project)
    plays_with(user, VlcPlayer)


@at_one_rate
def test_without_vlc_the_built_in_player_steps_in(user, make_project, clip, monkeypatch):
    monkeypatch.setitem(sys.modules, "vlc", None)
    vlc_instance.cache_clear()
    user.window.preferences.set("backend", "vlc")
    user.open(make_project(), clip[0])
    plays_with(user, QtPlayer)
    assert "VLC 3 was not found" in user.notices
    user.window.commands[Command.VLC_PLAYER].trigger()
    plays_with(user, QtPlayer)
    assert not user.window.commands[Command.VLC_PLAYER].isChecked()


@pytest.mark.parametrize("name", ["episode.mp4", "episode.m3u8"])
@pytest.mark.parametrize("backend", ["qt", "vlc"])
def test_no_player_follows_a_playlist(vlc, user, make_project, tmp_path, name, backend):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        part = f"#EXTINF:5,\nhttp://127.0.0.1:{server.server_port}/a.ts"
        (tmp_path / name).write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:5\n{part}\n#EXT-X-ENDLIST\n")
        user.window.preferences.set("backend", backend)
        user.open(make_project(media=str(tmp_path / name)))
        user.qtbot.waitUntil(lambda: bool(user.editor.playback.problem))
        # Nor when the file has become one since it was opened.
        for known in ("mov", "mpeg"):
            run = VlcRun(vlc, tmp_path / name, Facts(known), 0)
            user.qtbot.wait(150)
            run.close()
        server.shutdown()
    assert asked == []


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the videos")
@pytest.mark.parametrize(
    ("name", "size", "options"),
    [
        ("sd.mp4", "720x576", "-colorspace bt470bg -vf scale=out_color_matrix=bt601"),
        ("hd.mp4", "1280x720", "-colorspace bt709 -vf scale=out_color_matrix=bt709"),
        ("untagged.mp4", "1280x720", "-vf scale=out_color_matrix=bt709"),
        ("ten-bits.mp4", "720x576", "-pix_fmt yuv420p10le"),
        ("odd.webm", "642x362", "-vf scale=641:361"),
        ("prores.mov", "720x576", "-c:v prores -pix_fmt yuv422p10le"),
    ],
)
def test_the_picture_has_the_colours_of_the_video(
    user, make_project, tmp_path, name, size, options
):
    left, right = (200, 40, 60), (30, 180, 220)
    half = int(size.partition("x")[0]) // 2
    source = f"color=0x{bytes(left).hex()}:{size}:d=3,format=rgb24"
    source += f",drawbox=x={half}:t=fill:c=0x{bytes(right).hex()}"
    command = ["ffmpeg", "-f", "lavfi", "-i", source, "-pix_fmt", "yuv420p", *options.split()]
    subprocess.run([*command, tmp_path / name], check=True, capture_output=True)
    user.open(make_project(), tmp_path / name)
    screen = user.editor.video.view
    user.qtbot.waitUntil(lambda: not screen.picture.isNull())
    picture = screen.picture
    for x, colour in ((0, left), (picture.width() - 1, right)):
        shown = picture.pixelColor(x, picture.height() - 1).getRgb()[:3]
        assert shown == pytest.approx(colour, abs=5)
