"""From a studio's files to a model's folder."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Protocol

from filelock import FileLock, Timeout

from dubeditor.engines.choosing import choices
from dubeditor.engines.engine import Device
from dubeditor.engines.fetching import fetch
from dubeditor.engines.neural.training.recipe import Recipe
from dubeditor.errors import DubError, FileError
from dubeditor.formats.tmx import Pair
from dubeditor.script.settings import EngineSettings
from dubeditor.speech.languages import language
from dubeditor.workflow.corpus.pairs import read_corpus
from dubeditor.workflow.corpus.tuning import held_out_count
lazy from dubeditor.engines.neural.precision import fastest_backend
lazy from dubeditor.engines.neural.training.trainer import Stepped, Validated, train

REPORT_EVERY_S = 60
_LOCK = ".training.lock"


class Follower(Protocol):
    def notify(self, message: str) -> None: ...
    def show(self, stage: str, done: int, total: int) -> None: ...


def train_conv(
    corpus: Sequence[Path],
    dev: Sequence[Path],
    recipe: Recipe,
    folder: Path,
    device: Device,
    observer: Follower,
) -> bool:
    """Begin or resume. False if the folder's training was finished before.

    The recipe's languages may have regions, and its model to start from may be a name.
    """
    source, target = recipe.source_language, recipe.target_language
    recipe = _resolved(recipe, folder)
    with noticing(observer) as notices:
        pairs = read_corpus(corpus, source, target, notices)
        if dev:
            development = read_corpus(dev, source, target, notices)
        else:
            pairs, development = hold_out(pairs, recipe.seed)
    observer.notify(f"Lines: {len(pairs):,} to train on, {len(development):,} to validate with")
    if (seen := len(set(development).intersection(pairs))) > len(development) / 2:
        observer.notify(f"{seen:,} validation lines are in the corpus too, and flatter the model.")

    hardware = fastest_backend(device).device.type.upper()
    with alone_in(folder):
        observer.show(f"Preparing to train on the {hardware}", 0, 0)
        return _follow(train(pairs, development, recipe, folder, device), recipe.epochs, observer)


def hold_out(pairs: Sequence[Pair], seed: int) -> tuple[list[Pair], list[Pair]]:
    """Pairs to train on and to validate with. Dialogue repeats itself, so no source is in both."""
    sources = sorted({source.casefold() for source, _ in pairs})
    count = held_out_count(len(sources), "validate with")
    held = set(Random(seed).sample(sources, count))
    return (
        [pair for pair in pairs if pair[0].casefold() not in held],
        [pair for pair in pairs if pair[0].casefold() in held],
    )


@contextmanager
def noticing(observer: Follower) -> Iterator[list[str]]:
    """Collects what reading has to remark, and passes it on."""
    notices: list[str] = []
    try:
        yield notices
    finally:  # they may be why nothing was left
        for notice in notices:
            observer.notify(notice)


def base_languages(source_code: str, target_code: str) -> tuple[str, str]:
    """A model serves every variety of its languages."""
    source, target = language(source_code), language(target_code)
    if source.base == target.base:
        raise DubError(f"{source.code} and {target.code} are one language; a model needs two.")
    return source.base, target.base


def _resolved(recipe: Recipe, folder: Path) -> Recipe:
    codes = recipe.source_language, recipe.target_language
    source, target = base_languages(*codes)
    if recipe.start_from:
        (model,) = choices(EngineSettings(*codes, recipe.start_from))
        if model.repository:
            raise DubError(f"{recipe.start_from}: only a convolutional model can be fine-tuned")
        path = fetch(model, lambda event: None)
        if folder.exists() and folder.samefile(path if path.is_dir() else path.parent):
            raise FileError(folder, "this is the model to fine-tune; choose another folder")
        recipe = replace(recipe, start_from=str(path))
    return replace(recipe, source_language=source, target_language=target)


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when a process is killed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise FileError(folder, "another training is running in it") from error
    except OSError as error:
        raise FileError(folder, f"cannot be used as a folder ({error.strerror})") from error
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows deletes no open file
                (folder / _LOCK).unlink()


class _Speed:
    """Since the end of the first step that it was told of."""

    def __init__(self) -> None:
        self._start = self._end = 0.0
        self._tokens = 0

    def add(self, tokens: int) -> None:
        self._end = time.perf_counter()
        if self._start:
            self._tokens += tokens
        else:
            self._start = self._end

    def remark(self) -> str:
        seconds = self._end - self._start
        return f", {self._tokens / seconds:,.0f} tokens a second" if seconds else ""


def _follow(events: Iterable[Stepped | Validated], epochs: int, observer: Follower) -> bool:
    """Whether there were any."""
    begun, speed, reported = False, _Speed(), time.monotonic()
    for event in events:
        epoch = f"Epoch {event.epoch} of {epochs}"
        if isinstance(event, Stepped):
            if not begun and (event.epoch, event.step) != (1, 1):
                observer.notify(f"Resuming at step {event.step} of epoch {event.epoch}")
            if not begun and event.too_long:
                observer.notify(f"Lines left out as too long for the network: {event.too_long:,}")
            speed.add(event.tokens)
            observer.show(epoch, event.step, event.steps)
            if time.monotonic() - reported > REPORT_EVERY_S:
                observer.notify(f"{epoch}: step {event.step} of {event.steps}{speed.remark()}")
                reported = time.monotonic()
        else:
            observer.notify(
                f"{epoch}: perplexity {event.training_perplexity:.2f} in training, "
                f"{event.perplexity:.2f} in validation{' (best)' if event.is_best else ''}"
                f"{speed.remark()}"
            )
            speed, reported = _Speed(), time.monotonic()
        begun = True
    return begun
