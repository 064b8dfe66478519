"""A model's folder on this computer, downloaded if need be."""

import time
from contextlib import suppress
from pathlib import Path

from dubeditor.engines.catalogue import Model
from dubeditor.engines.downloads import DownloadError, cached_folder, download
from dubeditor.engines.events import Loading, Report
from dubeditor.errors import FileError
from dubeditor.paths import data_folder

# While a lesser model is at hand, a failed download is not tried again for this long.
RETRY_AFTER_S = 24 * 60 * 60


def local_folder(model: Model) -> Path | None:
    if model.repository:
        return cached_folder(model.repository)
    return Path(model.folder) if Path(model.folder).exists() else None


def fetch(model: Model, report: Report, retry: bool = True) -> Path:
    """A model's folder. Without `retry`, a download that failed lately fails again at once."""
    if folder := local_folder(model):
        return folder
    if not model.repository:
        path = Path(model.folder)
        kind = "checkpoint" if path.suffix.lower() == ".pt" else "folder"
        raise FileError(path, f"the {kind} of {model.name} is gone")
    failure = data_folder() / "failed-downloads" / model.repository.replace("/", "--")
    if not retry and failure.exists() and time.time() - failure.stat().st_mtime < RETRY_AFTER_S:
        cause = failure.read_text(encoding="utf-8")
        advice = f"at the last try; `dubeditor models get {model.name}` tries again"
        raise DownloadError(model.repository, f"{cause} ({advice})")
    message = f"Downloading {model.name}"
    report(Loading(message))
    try:
        return download(model.repository, lambda done, size: report(Loading(message, done, size)))
    except DownloadError as error:
        with suppress(OSError):  # forgetting costs only another try
            failure.parent.mkdir(parents=True, exist_ok=True)
            failure.write_text(error.cause, encoding="utf-8")
        raise
