"""How exactly each player seeks, and how well Hear it keeps time.

    python benchmarks/players.py [PULSEAUDIO_MONITOR]

Needs ffmpeg. To time the sound, make a null sink the default output and name its monitor.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer

from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.ui.app import application
from dubeditor.ui.commands.table import Command
from dubeditor.ui.window import Window
from dubeditor.workflow.adaptation import Adaptation

RATE, TONE, LINE = 48_000, 14_000, (4000, 5200)
# Each frame shows its number as stripes. The tone lies above the voice, and breaks off for 100 ms
# where the line starts.
PICTURE = "color=s=160x90:r=25:d=10,geq=lum='255*mod(floor(N/pow(2,floor(X/20))),2)':cb=128:cr=128"
SOUND = f"aevalsrc='0.4*sin(2*PI*{TONE}*t)*not(between(t,4,4.1))':s={RATE}:d=10"


def wait(ms):
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def project(folder):
    media = folder / "numbers.mp4"
    inputs = ["-f", "lavfi", "-i", PICTURE, "-f", "lavfi", "-i", SOUND]
    options = ["-sc_threshold", "0", "-c:a", "alac"]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, *options, media], check=True)
    line = Utterance(1, "Come over here.", 4, (Span(0, *LINE, 4),))
    settings = Settings(EngineSettings("en", "de"), media=str(media))
    script = Script(settings, [Cue(*LINE, line.source)], [line])
    adaptation = Adaptation.create(folder / "numbers.dub", script)
    adaptation.type_dub(1, "Also komm mal her.")
    return adaptation


def frame_errors(editor):
    """The frame on show less the one that the position names: paused, and while playing."""
    playback, paused, playing = editor.playback, [], []

    def error():
        picture = editor.video.view.picture
        bits = (picture.pixelColor(20 * bit + 10, 45).lightness() > 128 for bit in range(8))
        return sum(on << bit for bit, on in enumerate(bits)) - playback.player.position_ms // 40

    for frame in random.Random(0).sample(range(220), 12):
        playback.scrub(40 * frame)
        wait(200)
        paused.append(error())
        playback.player.play(40 * frame + 800)
        for _ in range(10):
            wait(70)
            playing.append(error())
        wait(350)
    return paused, playing


def hear(window, monitor):
    """How late the voice is on the original's sound, and how far that is turned down."""
    record = ["parec", "-d", monitor, f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
    with tempfile.TemporaryFile() as file, subprocess.Popen(record, stdout=file) as recorder:
        wait(300)
        window.commands[Command.HEAR].trigger()
        wait(2300)
        recorder.terminate()
        file.seek(0)
        samples = np.fromfile(file, np.int16) / 2**15
    spectrum, hertz = np.fft.rfft(samples), np.fft.rfftfreq(len(samples), 1 / RATE)
    tone, voice = (
        np.abs(np.fft.irfft(spectrum * band))[: len(samples) // 48 * 48 - 48].reshape(-1, 48).max(1)
        for band in (hertz > 12_000, hertz < 8000)
    )  # a value for each millisecond
    level = np.median(tone[tone > 0.01])
    sounding = np.flatnonzero(tone > level / 2)
    gaps = sounding[:-1][np.diff(sounding) > 60]
    onset = np.argmax(voice > 0.04)
    return int(onset - gaps[np.argmin(abs(gaps - onset))]), round(float(level) / 0.4, 2)


def main(folder, monitor=None):
    os.environ["DUBEDITOR_HOME"] = str(folder)
    application()
    window = Window()
    editor = window.edit(project(folder))
    editor.translation.start = editor.analysis.start = lambda: None  # the players alone
    for player in (Command.QT_PLAYER, Command.VLC_PLAYER):
        wait(500)
        window.commands[player].trigger()
        wait(500)
        paused, playing = frame_errors(editor)
        print(player.title, "paused", np.unique(paused, return_counts=True))
        print(player.title, "playing", np.unique(playing, return_counts=True))
        if monitor:
            print(player.title, "ms late, volume", [hear(window, monitor) for _ in range(4)])
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), *sys.argv[1:])
