import threading
import wave

import numpy as np
import pytest
from PySide6.QtMultimedia import QAudioDevice, QMediaDevices

from dubeditor.ui.commands.export_task import ExportTask
from dubeditor.ui.commands.table import Command
from dubeditor.ui.video.loudspeaker import Loudspeaker
from dubeditor.workflow.demo import demo_project
from dubeditor.workflow.exports.takes import ORIGINAL_VOLUME, Booth


@pytest.fixture
def loudspeaker(user, monkeypatch):
    """Stands in for the audio device, and notes where in the picture each voice begins."""

    class Heard:
        def __init__(self):
            self.voices, self.speaking = [], False

        def play(self, pcm, rate):
            playback, samples = user.editor.playback, np.frombuffer(pcm, np.int16)
            wait_ms, *_, end_ms = 1000 * np.flatnonzero(samples) / rate
            now = playback.player.position_ms if playback.player else 0
            self.voices.append((now + wait_ms * playback.speed, end_ms - wait_ms))
            self.speaking = True

    heard = Heard()
    monkeypatch.setattr(Loudspeaker, "check", lambda _: None)
    monkeypatch.setattr(Loudspeaker, "play", lambda _, *sound: heard.play(*sound))
    monkeypatch.setattr(Loudspeaker, "stop", lambda _: setattr(heard, "speaking", False))
    return heard


@pytest.fixture
def player(at_work, tmp_path):
    with wave.open(str(tmp_path / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000 * 5))
    at_work.open(tmp_path / "sound.wav")
    at_work.qtbot.waitUntil(lambda: at_work.editor.playback.player is not None)
    return at_work.editor.playback.player


def test_the_dub_starts_with_its_line_at_any_speed(user, player, loudspeaker, qtbot):
    for keys in ([], ["F4"] * 3):
        with qtbot.waitSignal(player.events.finished):
            user.press(*keys, "Shift+F5")
            assert player.volume == pytest.approx(ORIGINAL_VOLUME)
        assert player.volume == 1
    (start, length), (fast_start, fast_length) = loudspeaker.voices
    assert 999 <= start < 1600
    assert 999 <= fast_start < 1600
    assert fast_length < 0.7 * length


@pytest.mark.parametrize("key", ["PgDown", "Ctrl+Space", "F5", "F6", "F4", "Alt+Left"])
def test_anything_else_ends_it_and_restores_the_volume(user, player, loudspeaker, qtbot, key):
    user.press("Shift+F5", "Shift+F5")
    qtbot.waitUntil(lambda: loudspeaker.speaking)
    user.press(key)
    assert (player.volume, loudspeaker.speaking, len(loudspeaker.voices)) == (1, False, 1)


def test_without_media_it_speaks_at_once(at_work, loudspeaker):
    at_work.press("Shift+F5")
    assert loudspeaker.speaking
    at_work.press("PgDown", "PgDown", "PgDown", "Shift+F5")
    assert not loudspeaker.speaking
    assert "no dub to speak" in at_work.notices


def test_without_an_audio_device_it_says_so(user, player, monkeypatch):
    monkeypatch.setattr(QMediaDevices, "defaultAudioOutput", QAudioDevice)
    user.press("Shift+F5")
    assert "no audio output" in user.notices
    assert (player.playing, player.volume) == (False, 1)


def test_the_caption_has_no_pause_marks(at_work):
    at_work.press("Ctrl+A")
    at_work.type("Wo / ist er?")
    assert at_work.editor.video.view.caption == "Wo ist er?"


def export_to(user, path):
    user.expect_dialogs(user.save_as(path))
    user.window.commands[Command.EXPORT].trigger()


def test_a_guide_track_is_written_in_the_background(at_work, qtbot, tmp_path):
    export_to(at_work, tmp_path / "guide.wav")
    qtbot.waitUntil(lambda: "guide.wav, with 1 line untranslated" in at_work.notices)
    with wave.open(str(tmp_path / "guide.wav")) as sound:
        assert sound.getnframes() == 5 * sound.getframerate()


def test_a_preview_that_fails_says_why(user, player, qtbot, tmp_path):
    export_to(user, tmp_path / "preview.mp4")
    qtbot.waitUntil(lambda: "sound.wav: it has no picture" in user.notices)
    assert not (tmp_path / "preview.mp4").exists()


@pytest.mark.parametrize("way", ["button", "closing"])
def test_a_cancelled_export_leaves_nothing(at_work, qtbot, tmp_path, monkeypatch, way):
    go_on, record = threading.Event(), Booth.record
    monkeypatch.setattr(Booth, "record", lambda *given: go_on.wait(5) and record(*given))
    (folder := tmp_path / "out").mkdir()
    export_to(at_work, folder / "guide.wav")
    qtbot.waitUntil(lambda: any(folder.iterdir()))
    task = at_work.editor.findChild(ExportTask)
    if way == "button":
        task.cancel.click()
    else:
        asked = []
        at_work.expect_dialogs(lambda question: asked.append(question.windowTitle()))
        assert not at_work.window.close()
        at_work.expect_dialogs(lambda question: asked.append(question.windowTitle()))
        at_work.open(demo_project())
        assert asked == ["Quit anyway?", "Open anyway?"] and task.isVisible()
        at_work.expect_dialogs(lambda question: question.accept())
        at_work.window.commands[Command.CLOSE].trigger()
        assert "guide.wav ended unfinished" in at_work.notices
    qtbot.waitUntil(lambda: not at_work.window.findChildren(ExportTask))
    go_on.set()
    qtbot.waitUntil(lambda: not any(folder.iterdir()))
