"""Findings are kept, so that a file is analysed once. They hold no sound and no picture."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from dubeditor.errors import FileError
from dubeditor.media.findings import Findings

VERSION = 1  # goes up whenever an analysis would find something else
MAX_BYTES = 100 << 20

_SAMPLES = 16
_SAMPLE_BYTES = 1 << 16


class CachedFindings:
    """Those of one part of a file. The cache only saves time, so its failures are passed over."""

    def __init__(self, folder: Path, media: Path, part: str) -> None:
        self._path = folder / f"{_fingerprint(media)}.{part}.findings"

    def load(self) -> Findings:
        try:
            findings = msgspec.msgpack.decode(self._path.read_bytes(), type=Findings)
        except OSError, msgspec.DecodeError:  # which a file that was cut short gives too
            return Findings()
        with suppress(OSError):
            self._path.touch()
        return findings

    def store(self, findings: Findings) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(msgspec.msgpack.encode(findings))
            _drop_least_used(self._path.parent)


def _fingerprint(media: Path) -> str:
    """It outlasts a move or a new name. Reading all of a video would take too long."""
    try:
        with media.open("rb") as file:
            status = os.fstat(file.fileno())
            digest = hashlib.sha256(f"{VERSION} {status.st_size} {status.st_mtime_ns}".encode())
            for sample in range(_SAMPLES):
                file.seek(status.st_size * sample // _SAMPLES)
                digest.update(file.read(_SAMPLE_BYTES))
    except OSError as error:
        raise FileError(media, f"cannot be read ({error.strerror})") from error
    return digest.hexdigest()[:32]


def _drop_least_used(folder: Path) -> None:
    files = {path: path.stat() for path in folder.glob("*.findings")}
    size = 0
    for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
        size += files[path].st_size
        if size > MAX_BYTES:
            path.unlink()
