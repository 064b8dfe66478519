"""The window's part of `python -m benchmarks.features`: one sitting on one episode."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, QObject
from PySide6.QtMultimedia import QMediaDevices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from benchmarks.desk import Desk, wait
from benchmarks.episodes import EVERY_MS, write_glossary
from benchmarks.stopwatch import Timing, watch
from dubeditor.script.settings import Settings
from dubeditor.ui.commands.export_task import ExportTask
from dubeditor.ui.commands.table import Command
from dubeditor.ui.importing.dialog import Purpose
from dubeditor.ui.kit.chore import Chore
from dubeditor.workflow.edits.restructuring import retime

Rows = Iterator[tuple[str, object]]
REPEATS, TERMS, ARRIVALS, PLAYING_MS = 5, 200, 15, 2000

# The real entry point, told to leave as soon as the table has been painted.
LAUNCH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from dubeditor.ui.app import run
from dubeditor.ui.table.view import LinesTable

def paint(table, event, paint=LinesTable.paintEvent):
    paint(table, event)
    QTimer.singleShot(0, lambda: os._exit(0))

LinesTable.paintEvent = paint
run([Path(sys.argv[1])])
"""


def launch_ms(project: Path) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, "-c", LAUNCH, project], check=True, capture_output=True)
    return 1000 * (perf_counter() - started)


class Painting(QObject):
    seen = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.seen |= event.type() == QEvent.Type.Paint
        return False


class Sitting(Desk):
    def idle(self) -> bool:
        chores, exports = map(self.window.findChildren, (Chore, ExportTask))
        return not any(c.running for c in chores) and not any(e.isVisible() for e in exports)

    def timed(self, act: Callable[..., object], *arguments: object) -> Timing:
        return watch(partial(act, *arguments), self.idle)

    def worst(self, act: Callable[..., object], values: Iterable[object]) -> Timing:
        return max((self.timed(act, value) for value in values), key=lambda t: t.blocked_cpu_ms)

    def edit(self, change: Callable[..., object], *arguments: object) -> None:
        """What a dialog does once it is answered."""
        with self.editor.session.editing() as adaptation:
            change(adaptation, *arguments)

    def settle_on(self, settings: Settings) -> None:
        self.edit(lambda adaptation: adaptation.change_settings("Settings", settings))

    def open(self, path: Path) -> Timing:
        """Until its table has been painted."""

        def act() -> None:
            self.window.open_files([path])
            self.editor.table.viewport().installEventFilter(painting)

        painting = Painting()
        timing = watch(act, lambda: painting.seen)
        wait(300)
        return timing

    def opening(self, script: Path, project: Path) -> Rows:
        self.window.preferences.set("target_language", "es")
        with self.answering():
            yield "Import subtitles", self.open(script)
        self.run(Command.CLOSE)
        yield "Open a project", self.open(project)
        yield "First pause after that", self.saving()

    def editing(self) -> Rows:
        editor, shares = self.editor, [n / REPEATS for n in range(1, REPEATS)]
        bar = editor.table.verticalScrollBar()
        yield "Scroll", self.worst(bar.setValue, (round(s * bar.maximum()) for s in shares))
        yield "Next line", self.worst(self.run, [Command.NEXT_LINE] * REPEATS)
        yield (
            "Slide a line",
            self.worst(partial(self.slide, editor.candidates.alpha.slider), shares),
        )
        yield "Type a letter", self.worst(self.type, " casa")
        yield "Approve", self.worst(self.run, [Command.APPROVE] * REPEATS)
        yield "Undo a line", self.worst(self.run, [Command.UNDO] * REPEATS)
        slide = partial(self.slide, editor.tool_bar.alpha.slider)
        yield "Slide the episode", self.worst(slide, shares)
        yield "Undo that", self.timed(self.run, Command.UNDO)
        yield "Split, merge", self.worst(self.run, [Command.SPLIT, Command.MERGE] * 2)
        line = editor.session.line.utterance
        times = line.start_ms + EVERY_MS + 100, line.end_ms + EVERY_MS
        yield "Retime past a line", self.timed(self.edit, retime, line.id, *times)
        yield "Save on a pause", self.saving()

    def saving(self) -> Timing:
        """What the editor does after 1.5 s without an edit."""
        flushes = []
        return watch(
            lambda: flushes.append(self.editor.session.settle()), lambda: flushes[0].done()
        )

    def finding(self) -> Rows:
        bar = self.editor.find_bar
        self.run(Command.REPLACE)
        yield "Find", self.worst(partial(QTest.keyClicks, bar.fields.text), "de")
        bar.replacement.setText("del")
        every = next(b for b in bar.findChildren(QPushButton) if "all found" in b.text())
        yield "Replace all", self.timed(every.click)
        yield "Undo replacing", self.timed(self.run, Command.UNDO)
        yield "Filter", self.worst(partial(QTest.keyClicks, bar.fields.fit), "M")
        yield "Show all lines", self.timed(bar.dismiss)

    def docks(self) -> Rows:
        yield "First F8", self.timed(self.run, Command.NEXT_PROBLEM)
        for dock in (Command.CHECKS, Command.OVERVIEW, Command.TIMELINE):
            yield f"Open the {dock.title.lower()}", self.timed(self.run, dock)
        yield "Zoom the timeline", self.worst(self.run, [Command.ZOOM_OUT] * 15)
        yield "Type, docks open", self.worst(self.type, " casa")
        slider = self.editor.tool_bar.alpha.slider
        yield "Slide the episode, docks open", self.timed(self.slide, slider, 0.1)
        self.run(Command.TIMELINE, Command.OVERVIEW, Command.CHECKS)

    def dialogs(self) -> Rows:
        for command in (Command.SETTINGS, Command.MODELS, Command.SHORTCUTS, Command.ABOUT):
            with self.answering():
                yield f"Dialog: {command.title}", self.timed(self.run, command)
        yield "Change the theme", self.worst(self.run, [Command.DARK_THEME, Command.LIGHT_THEME])

    def exporting(self, folder: Path, suffixes: Iterable[str]) -> Rows:
        for suffix in suffixes:
            yield f"Export {suffix}", self.timed(self.export, path := folder / f"window{suffix}")
            assert path.exists(), self.window.notices.texts

    def importing(self, script: Path, translation: Path) -> Rows:
        for name, path, purpose, step in (
            ("revision", script, Purpose.REVISION, "Revise source"),
            ("translation", translation, Purpose.TRANSLATION, "Import translation"),
        ):
            with self.answering():
                yield f"Import a {name}", self.timed(self.window.open_files, [path], purpose)
            assert self.editor.session.adaptation.history.undo_label == step
        yield "Undo importing", self.timed(self.run, Command.UNDO)

    def glossary(self, folder: Path) -> Rows:
        yield "Open the glossary", self.timed(self.run, Command.GLOSSARY)
        panel = self.editor.docks[Command.GLOSSARY]
        with self.answering(write_glossary(folder / "terms.csv", TERMS)):
            yield f"Import {TERMS} terms", self.timed(panel.take_in.trigger)
        with self.answering(path := folder / "terms.xlsx"):
            yield "Export them as .xlsx", self.timed(panel.export.trigger)
        assert path.exists(), self.window.notices.texts
        self.run(Command.GLOSSARY)

    def resetting(self) -> Rows:
        """Each of these sets the engine going on every line."""
        settings = replace(self.editor.session.adaptation.settings, pace=1.3)
        yield "Change the pace", self.timed(self.settle_on, settings)
        settings = replace(settings, engine=replace(settings.engine, target_language="fr"))
        yield "Change the language", self.timed(self.settle_on, settings)
        yield "Close the project", self.timed(self.run, Command.CLOSE)

    def first_lines(self, project: Path) -> Timing:
        self.window.open_files([project])
        translation = self.editor.translation
        left = translation.waiting - ARRIVALS
        timing = watch(lambda: None, lambda: translation.waiting <= left or translation.failure)
        assert not translation.failure, translation.failure
        self.run(Command.CLOSE)
        return timing

    def analysing(self, video: Path) -> Rows:
        analysis = self.editor.analysis
        act = partial(self.window.open_files, [video])
        yield "Add and analyse a video", watch(act, lambda: not analysis.activity)

    def play(self, command: Command) -> None:
        self.run(command)
        wait(PLAYING_MS)

    def playing(self) -> Rows:
        yield "Next line, with video", self.worst(self.run, [Command.NEXT_LINE] * REPEATS)
        self.run(Command.BAND, Command.TIMELINE)
        yield "Play for 2 s, with band and timeline", self.timed(self.play, Command.PLAY_LINE)
        self.run(Command.BAND, Command.TIMELINE)
        mute = QMediaDevices.defaultAudioOutput().isNull()
        yield (
            "Hear a dub for 2 s",
            "no audio output" if mute else self.timed(self.play, Command.HEAR),
        )
        timing = self.timed(self.run, Command.VLC_PLAYER)
        yield (
            "Change to VLC",
            timing if self.window.commands[Command.VLC_PLAYER].isChecked() else "no VLC",
        )
        self.play(Command.QT_PLAYER)  # waits, or its start would count towards the next row

    def full_hd(self, clip: Path, other_project: Path) -> Rows:
        self.editor.session.go_to(0)
        self.window.open_files([clip])
        wait(300)
        yield "Play 1080p for 2 s, during its analysis", self.timed(self.play, Command.PLAY_LINE)
        yield "Open another project over that", self.open(other_project)
        yield "First pause after that", self.saving()
