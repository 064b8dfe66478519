"""Dictionaries and licence texts, which the app takes from Debian 12's packages on every platform.

Run on Debian, this fills build/borrowed. Copy that folder to where another platform is built.
"""

import shutil
import subprocess
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
BORROWED = ROOT / "build" / "borrowed"
WORKS = tomllib.loads((ROOT / "packaging" / "bundled.toml").read_text("utf-8"))["work"]

_DICTIONARIES = ("de_DE", "es_ES", "fr")


def fetch() -> None:
    if not shutil.which("apt-get"):
        raise SystemExit(f"{BORROWED} is missing. Make it on Debian with packaging/borrowed.py.")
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
