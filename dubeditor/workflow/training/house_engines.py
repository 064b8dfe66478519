"""A phrase-based model for the editor: trained by another process, and kept in the data folder."""

import os
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from dubeditor.engines.catalogue import Model, Pair, add_model, all_models
from dubeditor.engines.extra import check_phrase_extra
from dubeditor.errors import DubError, FileError
from dubeditor.paths import data_folder
from dubeditor.workflow.training.conv import alone_in, base_languages
from dubeditor.workflow.training.phrase import Material, train_phrase

_LONGEST_FOLDER_NAME = 60


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    done: int
    total: int  # 0 where that is unknown


@dataclass(frozen=True, slots=True)
class Begun:
    group: int  # of the processes that do the work


Report = Callable[[Begun | Stage | str], None]  # a text is a notice


class Training:
    """Everything that it writes lies in one scratch folder, so it can be killed at any moment."""

    def __init__(self, name: str, material: Material) -> None:
        check_phrase_extra(training=True)
        self._pair = Pair(*base_languages(material.source_language, material.target_language))
        self._name = name
        if _is_listed(name):
            raise DubError(f"Another model is called {name}. Choose another name.")
        self._models = data_folder() / "models"
        self.scratch = self._models / ".training" / "scratch"
        self.group: int | None = None
        self._lock = ExitStack()
        self._lock.enter_context(alone_in(self.scratch.parent))
        shutil.rmtree(self.scratch, ignore_errors=True)  # what a power cut left

    def keep(self) -> Model:
        """Once the work is done: put the model in its place, and on the list."""
        stem = re.sub(r"[^\w-]+", "-", self._name)[:_LONGEST_FOLDER_NAME]
        folder = self._models / _first_free(stem, lambda name: (self._models / name).exists())
        try:
            (self.scratch / "model").rename(folder)
        except OSError as error:
            raise FileError(folder, f"cannot be written ({error.strerror})") from error
        try:
            return add_model(self._name, folder, self._pair)
        except DubError as error:
            raise DubError(f"The model is in {folder}, but not on the list: {error}") from error

    def close(self) -> None:
        """The aligner and the analysers are programs that would outlive their killed parent."""
        if self.group and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.group, signal.SIGKILL)
        shutil.rmtree(self.scratch, ignore_errors=True)
        self._lock.close()


def work(material: Material, scratch: Path, report: Report) -> None:
    """It takes over the process that it runs in."""
    if sys.platform != "win32":
        os.setsid()
        report(Begun(os.getpid()))
    scratch.mkdir()
    tempfile.tempdir = str(scratch)  # the aligner's files hold the studio's text
    train_phrase(material, scratch / "model", _Reporter(report))


def suggest_name(source: str, target: str) -> str:
    return _first_free(f"house-{source}-{target}", _is_listed)


def _is_listed(name: str) -> bool:
    names = (each for model in all_models() for each in (model.name, model.repository))
    return name.lower() in map(str.lower, names)


def _first_free(stem: str, is_taken: Callable[[str], bool]) -> str:
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if not is_taken(name))


@dataclass(frozen=True, slots=True)
class _Reporter:
    report: Report

    def notify(self, message: str) -> None:
        self.report(message)

    def show(self, stage: str, done: int, total: int) -> None:
        self.report(Stage(stage, done, total))
