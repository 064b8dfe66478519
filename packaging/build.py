"""Builds the desktop app into dist/, for the platform that this runs on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import borrowed
import PyInstaller.__main__
from borrowed import BORROWED, ROOT
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

MOST_BYTES = 800_000_000

PACKAGING = ROOT / "packaging"
WORK = ROOT / "build"
APP = ROOT / "dist" / ("dubeditor.app" if sys.platform == "darwin" else "dubeditor")
PROGRAM = APP / {"darwin": "Contents/MacOS/dubeditor", "win32": "dubeditor-cli.exe"}.get(
    sys.platform, "dubeditor"
)
SCRIPT = ROOT / "dubeditor" / "resources" / "demo" / "scene.en.srt"
LOGO = ROOT / "dubeditor" / "resources" / "icons" / "dubeditor.svg"


def draw_icons() -> None:
    reader = QImageReader(str(LOGO))
    reader.setScaledSize(QSize(1024, 1024))
    drawn = WORK / "dubeditor.png"
    reader.read().save(str(drawn))
    with Image.open(drawn) as image:
        image.save(drawn.with_suffix(".ico"))
        image.save(drawn.with_suffix(".icns"))


def add_loose_files() -> None:
    """Beside the program, where a user looks. A macOS bundle is sealed, and has them inside."""
    shutil.copytree(WORK / "licences", APP / "licences")
    shutil.copy(ROOT / "LICENSE", APP)
    if sys.platform == "linux":
        shutil.copytree(PACKAGING / "linux", APP, dirs_exist_ok=True)
        shutil.copy(LOGO, APP)


def try_out() -> None:
    """A new release of a library may need something that is trimmed."""
    with TemporaryDirectory() as home:
        options = ["--from", "en", "--to", "es", "--model", "bundled-en-es", "-o", "scene.es.srt"]
        variables = os.environ | {"DUBEDITOR_HOME": home}
        if subprocess.call([PROGRAM, "translate", SCRIPT, *options], cwd=home, env=variables):
            raise SystemExit("The app that was built cannot translate.")


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def main() -> None:
    if not BORROWED.exists():
        borrowed.fetch()
    draw_icons()
    folders = [f"--workpath={WORK}", f"--distpath={APP.parent}"]
    PyInstaller.__main__.run(["--noconfirm", *folders, str(PACKAGING / "dubeditor.spec")])
    if sys.platform != "darwin":
        add_loose_files()
    size = size_of(APP)
    print(f"{APP}: {size:,} bytes")
    if size > MOST_BYTES:
        raise SystemExit(f"That is over the limit of {MOST_BYTES:,} bytes.")
    try_out()


if __name__ == "__main__":
    main()
