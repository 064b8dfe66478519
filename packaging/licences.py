"""Gathers the licence of each thing that went into the app."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from borrowed import BORROWED, ROOT, WORKS

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_INTRODUCTION = """\
dubeditor is free software under the GNU General Public License, version 3 or later. This app also
holds the works below. Their notices are in the folders named, and texts/ has the GNU, Apache and
Mozilla licences in full.
"""


@dataclass(frozen=True)
class Work:
    name: str
    licence: str
    source: str
    notices: list[Path]


def write_licences(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the files that were bundled, where they lie on this machine."""
    files = set(map(os.path.normpath, sources))
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(BORROWED / "texts", folder / "texts")
    index = [_INTRODUCTION]
    for work in (_python(), *_listed(), *_distributions(files), *_system_libraries(files)):
        lines = [work.name, f"Licence: {work.licence}", f"Source: {work.source}"]
        if work.notices:
            own = folder / re.sub(r"[^\w.+]+", "-", work.name.partition(",")[0])
            own.mkdir()
            for number, notice in enumerate(work.notices, 1):
                shutil.copyfile(notice, own / f"{number}-{notice.name}")
            lines.append(f"Notices: {own.name}/")
        index.append("\n    ".join(lines) + "\n")
    (folder / "README.txt").write_text("\n".join(index), "utf-8")


def _python() -> Work:
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    name = f"Python {sysconfig.get_python_version()}"
    return Work(name, "PSF-2.0", "https://www.python.org", [Path(home, "LICENSE.txt")])


def _listed() -> Iterator[Work]:
    for work in WORKS:
        notices = [BORROWED / "notices" / package for package in work.get("debian", ())]
        own = [ROOT / work["own"]] if "own" in work else []
        yield Work(work["name"], work["licence"], work["source"], notices + own)


def _distributions(bundled: set[str]) -> Iterator[Work]:
    for distribution in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = {os.path.normpath(file.locate()): file for file in distribution.files or ()}
        if distribution.name == "dubeditor" or bundled.isdisjoint(files):
            continue
        notices = [
            Path(path)
            for path, file in files.items()
            if _LICENCE_FILE.search(file.name) and file.suffix not in (".py", ".pyc")
        ]
        source = f"https://pypi.org/project/{distribution.name}"
        name = f"{distribution.name} {distribution.version}"
        yield Work(name, _stated_licence(distribution.metadata), source, notices)


def _stated_licence(fields: metadata.PackageMetadata) -> str:
    classified = [
        classifier.rpartition(" :: ")[2]
        for classifier in fields.get_all("Classifier", [])
        if classifier.startswith("License")
    ]
    stated = fields.get("License-Expression") or ", ".join(classified) or fields.get("License")
    return stated.strip().splitlines()[0] if stated else "Not stated in its metadata"


def _system_libraries(bundled: set[str]) -> Iterator[Work]:
    """Those that a Linux build took from the machine it was made on."""
    libraries = [
        path for path in bundled if path.startswith(("/lib", "/usr/lib")) and ".so" in path
    ]
    if sys.platform != "linux" or not libraries:
        return
    # dpkg knows a file under either /lib or /usr/lib.
    patterns = [f"*{path.removeprefix('/usr')}" for path in libraries]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        notice = Path("/usr/share/doc", package, "copyright")
        yield Work(package, "See its notice", f"apt-get source {package}", [notice])
