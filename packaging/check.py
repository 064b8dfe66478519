"""Uses the built Linux app with no Python, no network and real key presses.

python packaging/check.py [NAME...] runs the checks whose names hold one of these, or all.
"""

import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
import traceback
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import msgspec
from desk import Desk, wait_for
from PIL import ImageChops

from dubeditor.media.findings import Findings

DIST = Path(__file__).resolve().parents[1] / "dist"
APP = DIST / "dubeditor"
PROGRAM = APP / "dubeditor"
SCENE = APP / "_internal" / "dubeditor" / "resources" / "demo"
PAIR = ("--from", "en", "--to", "es")
MODEL = ("--model", "bundled-en-es")
VIDEO_BACKDROP = 0x0B, 0x0C, 0x10
DEMO_TITLE = r"^demo\.dub"
MOST_START_S = 2
AUDIBLE = 0.05
F5 = "71"  # its key code: given the name, xdotool adds Alt on newer keyboard maps


def opens_the_demo_in_time(desk: Desk) -> str:
    times = []
    for _ in range(5):
        start = time.monotonic()
        app = desk.launch(PROGRAM, "demo")
        desk.window(DEMO_TITLE)
        wait_for("the editor to be painted", lambda: desk.shows(VIDEO_BACKDROP))
        times.append(time.monotonic() - start)
        _quit(desk, app)
    report = (
        ", ".join(f"{each:.2f} s" for each in times) + f" at a load of {os.getloadavg()[0]:.1f}"
    )
    assert statistics.median(times) <= MOST_START_S, report
    return report


def works_through_the_demo(desk: Desk) -> str:
    app = desk.launch(PROGRAM, "demo")
    desk.window(DEMO_TITLE)
    wait_for("a worker with PyTorch", lambda: any("libtorch_cpu" in m for m in _workers(app)))
    wait_for("the translation", lambda: _all_translated(desk))
    wait_for("speech to be found", lambda: _findings(desk, "sound").speech)
    wait_for("the picture's analysis", lambda: _findings(desk, "picture").picture)
    libraries = _libraries(app.pid)
    assert "libtorch_cpu" not in libraries, "The window's own process has loaded PyTorch."
    assert all("site-packages" not in each for each in (libraries, *_workers(app)))

    with desk.listening() as peak:
        still = desk.screen()
        assert peak() == 0
        desk.press(F5)
        wait_for("the scene's sound", lambda: peak() > AUDIBLE)
        wait_for("the screen to move", ImageChops.difference(still, desk.screen()).getbbox)
    desk.screen().save(DIST / "checked.png")

    subtitles = _export(desk, "dub.srt").read_text("utf-8")
    assert "jardín" in subtitles, subtitles
    with av.open(_export(desk, "preview.mp4")) as preview:
        assert next(preview.decode(audio=0)).samples and next(preview.decode(video=0)).width
    _quit(desk, app)
    return "translated in a worker, analysed, played and exported"


def opens_a_project_from_the_desktop_and_speaks(desk: Desk) -> str:
    """The project has no media, so any sound is the voice."""
    project = desk.home / "Señor's cut.dub"
    desk.run(PROGRAM, "translate", _script(desk), *PAIR, *MODEL, "-o", project)
    desk.run("env", f"PATH={os.defpath}", APP / "install.sh")
    kind = desk.run("gio", "info", "--attributes=standard::content-type", project)
    assert "application/x-dubeditor-project" in kind, kind
    desk.launch("gio", "open", project)
    desk.window(r"cut\.dub")
    try:
        with desk.listening() as peak:
            assert peak() == 0
            desk.press(f"shift+{F5}")
            wait_for("the voice", lambda: peak() > AUDIBLE)
    finally:
        desk.press("ctrl+q")
    wait_for("the project to close", lambda: not Path(f"{project}-wal").exists())
    desk.run("env", f"PATH={os.defpath}", APP / "install.sh", "--remove")
    assert not [*desk.home.rglob("dubeditor.desktop"), *desk.home.glob(".local/bin/*")]
    return "installed, opened by its type, spoke and removed"


def reads_and_writes_on_the_command_line(desk: Desk) -> str:
    assert desk.run(PROGRAM, "--version").split() == ["dubeditor", version("dubeditor")]
    for counter in ("phonetic", "pyphen"):
        options = ("--lang", "de", "--counter", counter)
        assert "4" in desk.run(PROGRAM, "syllables", *options, typed="Guten Morgen\n")
    (desk.home / "old.txt").write_text("Schöne Grüße aus Köln, für alle Mädchen.\n", "cp1252")
    assert "Grüße" in desk.run(PROGRAM, "inspect", "old.txt", "--from", "de", "--json")

    media = ("--media", SCENE / "scene.mp4")
    desk.run(PROGRAM, "translate", SCENE / "scene.en.srt", *PAIR, *MODEL, *media, "-o", "a.dub")
    formats = ("srt", "vtt", "ass", "txt", "csv", "xlsx", "docx", "pdf", "xml", "wav")
    for suffix in formats:
        desk.run(PROGRAM, "export", "a.dub", "-o", f"a.{suffix}")
        assert (desk.home / f"a.{suffix}").stat().st_size
    assert "garden" in desk.run(PROGRAM, "inspect", "a.xlsx", "--from", "en", "--json")
    return ", ".join(formats)


def translates_as_the_source_does(desk: Desk) -> str:
    """The app's PyTorch is trimmed, and that of this environment is whole."""
    command = ("translate", SCENE / "scene.en.srt", *PAIR, *MODEL)
    desk.run(PROGRAM, *command, "-o", "app.srt")
    desk.run(sys.executable, "-m", "dubeditor", *command, "--device", "cpu", "-o", "source.srt")
    assert (desk.home / "app.srt").read_bytes() == (desk.home / "source.srt").read_bytes()
    refusal = desk.run(PROGRAM, *command, "--device", "cuda", "-o", "cuda.srt", status=1)
    assert "CUDA" in refusal, refusal
    return f"the same subtitles, and for CUDA: {refusal.strip().splitlines()[-1]}"


def spells_with_its_own_dictionaries(desk: Desk) -> str:
    bundled = sorted(path.stem for path in (SCENE.parent / "dictionaries").glob("*.dic"))
    assert bundled == ["de_DE", "es_ES", "fr"]
    dub = ("--translation", _script(desk, "es.srt", "Estoy en la bibliotteca."))
    desk.run(PROGRAM, "translate", _script(desk), *PAIR, *MODEL, *dub, "-o", "a.dub")

    def corrected() -> bool:
        return any(b"biblioteca" in file.read_bytes() for file in desk.home.glob("a.dub*"))

    def take_a_suggestion() -> bool:
        desk.press("ctrl+semicolon")
        time.sleep(3)
        desk.press("Return")
        time.sleep(1)
        return corrected()

    assert not corrected()
    app = desk.launch(PROGRAM, "a.dub")
    desk.window(r"^a\.dub")
    wait_for("a worker with Hunspell", lambda: any("libhunspell" in m for m in _workers(app)))
    wait_for("the correction", take_a_suggestion)
    _quit(desk, app)
    return ", ".join(bundled)


def evaluates_and_trains(desk: Desk) -> str:
    words = {"house": "casa", "door": "puerta", "table": "mesa", "moon": "luna", "bed": "cama"}
    pairs = [(a, b) for a in words for b in words]
    (desk.home / "c.en").write_text("".join(f"The {a} and the {b}.\n" for a, b in pairs))
    (desk.home / "c.es").write_text("".join(f"La {words[a]} y la {words[b]}.\n" for a, b in pairs))
    assert "BLEU" in desk.run(PROGRAM, "evaluate", "c.en", "c.es", *PAIR, *MODEL, "--plot", "p.png")
    corpus = ("--corpus", "c.en", "c.es")
    desk.run(PROGRAM, "train", "conv", *PAIR, *corpus, "--epochs", "1", "-o", "conv")
    assert (desk.home / "conv" / "model.safetensors").exists()
    refusal = desk.run(PROGRAM, "train", "phrase", *PAIR, *corpus, "-o", "phrase", status=1)
    assert "installed from its source" in refusal, refusal
    return "BLEU, a plot, one epoch, and the refusal of a house engine"


def _script(desk: Desk, name: str = "en.srt", text: str = "I am in the garden.") -> Path:
    path = desk.home / name
    path.write_text(f"1\n00:00:01,000 --> 00:00:03,000\n{text}\n", "utf-8")
    return path


def _export(desk: Desk, name: str) -> Path:
    path = desk.home / name
    desk.press("ctrl+e")
    desk.window("^Export$")
    desk.press("ctrl+a")
    desk.write(str(path))
    desk.press("Return")
    wait_for(name, path.exists)
    desk.window(DEMO_TITLE)
    return path


def _quit(desk: Desk, app: subprocess.Popen[bytes]) -> None:
    desk.press("ctrl+q")
    assert app.wait(30) == 0
    assert "Traceback" not in desk.errors.read_text()


def _libraries(process: int | str) -> str:
    with suppress(OSError):  # it may just have ended
        return Path(f"/proc/{process}/maps").read_text()
    return ""


def _workers(app: subprocess.Popen[bytes]) -> list[str]:
    """The libraries of each."""
    listing = subprocess.run(["pgrep", "--parent", str(app.pid)], capture_output=True, text=True)
    return [_libraries(process) for process in listing.stdout.split()]


def _all_translated(desk: Desk) -> bool:
    """Read from a copy, as the app locks its project."""
    time.sleep(0.5)
    with TemporaryDirectory() as folder:
        for file in desk.home.glob(".local/share/dubeditor/demo.dub*"):
            shutil.copy(file, folder)
        with closing(sqlite3.connect(Path(folder, "demo.dub"))) as project:
            waiting = "SELECT id FROM utterances EXCEPT SELECT id FROM results"
            return not project.execute(waiting).fetchall()


def _findings(desk: Desk, part: str) -> Findings:
    for file in desk.home.glob(f".cache/dubeditor/**/*.{part}.findings"):
        with suppress(msgspec.DecodeError):  # it is being written
            return msgspec.msgpack.decode(file.read_bytes(), type=Findings)
    return Findings()


CHECKS = (
    opens_the_demo_in_time,
    works_through_the_demo,
    opens_a_project_from_the_desktop_and_speaks,
    reads_and_writes_on_the_command_line,
    translates_as_the_source_does,
    spells_with_its_own_dictionaries,
    evaluates_and_trains,
)


def main(names: list[str]) -> int:
    chosen = [each for each in CHECKS if any(name in each.__name__ for name in names or [""])]
    failures = 0
    for check in chosen:
        with TemporaryDirectory() as home, Desk(Path(home)) as desk:
            desk.set_up()
            try:
                print(f"passed {check.__name__}: {check(desk)}", flush=True)
            except AssertionError, subprocess.TimeoutExpired:
                failures += 1
                desk.screen().save(DIST / f"{check.__name__}.png")
                said = desk.errors.read_text() if desk.errors.exists() else ""
                print(f"FAILED {check.__name__}\n{traceback.format_exc()}{said}", flush=True)
    return 1 if failures or not chosen else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
