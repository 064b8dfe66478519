"""Dictionaries and licence texts, which the app takes from Debian 12's packages on every platform.

Run on Debian 12, whose own Python will do, this fills build/borrowed. Copy that folder to any other
system that the app is built on.
"""

import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
BORROWED = ROOT / "build" / "borrowed"
WORKS = tomllib.loads((ROOT / "packaging" / "bundled.toml").read_text("utf-8"))["work"]

_DICTIONARIES = ("de_DE", "es_ES", "fr")


def fetch() -> None:
    system = platform.freedesktop_os_release() if sys.platform == "linux" else {}
    if system.get("VERSION_CODENAME") != "bookworm":
        raise SystemExit(f"{BORROWED} is missing. Make it on Debian 12 with packaging/borrowed.py.")
    packages = [package for work in WORKS for package in work.get("debian", ())]
    with TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", "base-files", *packages], cwd=folder, check=True)
        for archive in Path(folder).glob("*.deb"):
            subprocess.run(["dpkg", "--extract", archive, folder], check=True)
        share, draft = Path(folder, "usr", "share"), Path(folder, "borrowed")
        shutil.copytree(share / "common-licenses", draft / "texts")
        (draft / "notices").mkdir()
        for package in packages:
            shutil.copy(share / "doc" / package / "copyright", draft / "notices" / package)
        (draft / "dictionaries").mkdir()
        for name in _DICTIONARIES:
            for suffix in ("aff", "dic"):
                shutil.copy(share / "hunspell" / f"{name}.{suffix}", draft / "dictionaries")
        shutil.copytree(draft, BORROWED, dirs_exist_ok=True)


if __name__ == "__main__":
    fetch()
