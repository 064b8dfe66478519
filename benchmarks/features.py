"""Every feature timed: python -m benchmarks.features [SECTION...] [--lines N...]

It prints the tables of docs/speed.md. Without a screen, put `xvfb-run -a` before it.
"""

import argparse
import gc
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from shiboken6 import delete

from benchmarks.episodes import (
    BUNDLED,
    DATA,
    write_full_hd,
    write_project,
    write_script,
    write_translation,
    write_untranslated,
    write_video,
)
from benchmarks.window import ARRIVALS, Rows, Sitting, launch_ms
from dubeditor.cli.checking import PROBLEMS_FOUND
from dubeditor.paths import cache_folder
from dubeditor.script.settings import EngineSettings
from dubeditor.ui.app import application
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.exports.exporting import EXPORT_FORMATS, MEDIA_FORMATS

SWEDISH = DATA / "sv-da" / "train.libreoffice.sv"  # the one with 7,000 lines of a subtitle's length
# These stop at 700 lines, unless --lines asks for more.
SLOW = "media", "engine-commands", "media-commands"
WINDOW_UNIT = "ms: longest block (its CPU time) / until done"
COMMAND_UNIT = "s: wall clock (CPU time)"


@dataclass(frozen=True)
class Episode:
    folder: Path
    lines: int
    script: Path
    project: Path
    phrase_model: Path | None

    def copy(self, name: str) -> Path:
        return shutil.copyfile(self.project, self.folder / name)

    def engines(self) -> Iterator[tuple[str, Path, EngineSettings]]:
        """Each with its name, and a script in its language."""
        yield "bundled-en-es", self.script, BUNDLED
        yield "t5-small", self.script, EngineSettings("en", "de", "t5-small")
        if self.phrase_model:
            script = write_script(self.folder / "swedish.srt", self.lines, SWEDISH)
            yield (
                "a phrase model",
                script,
                EngineSettings("sv", "da", str(self.phrase_model.resolve())),
            )


def command(*arguments: object) -> str:
    def clocks() -> tuple[float, float]:
        return perf_counter(), os.times().children_user + os.times().children_system

    before = clocks()
    words = [sys.executable, "-m", "dubeditor", *map(str, arguments)]
    run = subprocess.run(words, capture_output=True, text=True, check=False)
    if run.returncode not in (0, PROBLEMS_FOUND):
        sys.exit(run.stderr)
    return "{:.2f} ({:.2f})".format(*map(float.__sub__, clocks(), before, strict=True))


@contextmanager
def sitting() -> Iterator[Sitting]:
    gc.collect()  # what making the episodes left, and the windows before this one
    desk = Sitting()
    with closing(desk.window):
        yield desk
    delete(desk.window)  # a real one ends with its process, and leaves no project to scan


def window(episode: Episode) -> Rows:
    project = episode.copy("window.dub")
    translation = write_translation(episode.folder / "translation.es.srt", episode.lines)
    yield "Start, until the table is painted", f"{launch_ms(project):,.0f}"
    with sitting() as desk:
        yield from desk.opening(episode.script, project)
        yield from desk.editing()
        yield from desk.finding()
        yield from desk.docks()
        yield from desk.dialogs()
        yield from desk.importing(episode.script, translation)
        yield from desk.glossary(episode.folder)
        yield from desk.resetting()


def exports(episode: Episode) -> Rows:
    with sitting() as desk:
        desk.open(episode.copy("exports.dub"))
        yield from desk.exporting(episode.folder, EXPORT_FORMATS)


def commands(episode: Episode) -> Rows:
    yield "`--version`", command("--version")
    yield "`inspect`", command("inspect", episode.script, "--from", "en")
    yield "`revise`", command("revise", episode.copy("revised.dub"), episode.script)
    yield "`check`", command("check", episode.project)
    for suffix in EXPORT_FORMATS:
        output = episode.folder / f"command{suffix}"
        yield f"`export` {suffix}", command("export", episode.project, "-o", output)


def media(episode: Episode) -> Rows:
    video = write_video(episode.folder / "video.mp4", episode.lines)
    with sitting() as desk:
        desk.open(episode.copy("media.dub"))
        yield from desk.analysing(video)
        yield from desk.playing()
        yield from desk.exporting(episode.folder, MEDIA_FORMATS)
        yield from desk.full_hd(write_full_hd(episode.folder / "1080p.mp4"), episode.copy("b.dub"))


def media_commands(episode: Episode) -> Rows:
    video = write_video(episode.folder / "command-video.mp4", episode.lines)
    shutil.rmtree(cache_folder(), ignore_errors=True)  # the window may have analysed its twin
    yield "`inspect --media`", command("inspect", episode.script, "--from", "en", "--media", video)
    with closing(Adaptation.open(project := episode.copy("command-media.dub"))) as adaptation:
        adaptation.relink(video)
    for suffix in MEDIA_FORMATS:
        output = episode.folder / f"command{suffix}"
        yield f"`export` {suffix}", command("export", project, "-o", output)


def engines(episode: Episode) -> Rows:
    with sitting() as desk:
        for name, script, engine in episode.engines():
            project = write_untranslated(episode.folder / f"{name}.dub", script, engine)
            gc.collect()  # what making it left
            yield f"Start {name}, and translate {ARRIVALS} lines", desk.first_lines(project)


def engine_commands(episode: Episode) -> Rows:
    for name, script, engine in episode.engines():
        languages = "--from", engine.source_language, "--to", engine.target_language
        options = *languages, "--model", engine.model, "-o", episode.folder / f"{name}.srt"
        yield f"`translate` with {name}", command("translate", script, *options)


SECTIONS = {
    "window": (window, WINDOW_UNIT),
    "exports": (exports, WINDOW_UNIT),
    "engines": (engines, WINDOW_UNIT),
    "media": (media, WINDOW_UNIT),
    "commands": (commands, COMMAND_UNIT),
    "engine-commands": (engine_commands, COMMAND_UNIT),
    "media-commands": (media_commands, COMMAND_UNIT),
}


def print_table(name: str, episodes: list[Episode]) -> None:
    measure, unit = SECTIONS[name]
    table = defaultdict(list)
    for episode in episodes:
        for feature, figure in measure(episode):
            table[feature].append(str(figure))
            print(f"{episode.lines:>5} {feature}: {figure}", file=sys.stderr)
    print(f"\n| {unit} |", *(f"{episode.lines:,} lines |" for episode in episodes))
    print("|---" * (1 + len(episodes)) + "|")
    for feature, figures in table.items():
        print(f"| {feature} |", *(f"{figure} |" for figure in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--lines", type=int, nargs="+", help="15, 700 and 7000 unless given")
    parser.add_argument("--phrase-model", type=Path, help="the folder of a Swedish→Danish model")
    options = parser.parse_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        parser.error(f"no such section: {', '.join(unknown)}")
    with TemporaryDirectory() as home:
        os.environ["DUBEDITOR_HOME"], episodes = home, []
        application()  # Xvfb restarts whenever its last client leaves
        for lines in options.lines or (15, 700, 7000):
            (folder := Path(home, str(lines))).mkdir()
            script = write_script(folder / "episode.en.srt", lines)
            project = write_project(folder / "project.dub", script)
            episodes.append(Episode(folder, lines, script, project, options.phrase_model))
        for name in options.sections or SECTIONS:
            print_table(name, episodes[:2] if name in SLOW and not options.lines else episodes)


if __name__ == "__main__":
    main()
