"""From settings to a running engine: choose a model, fetch it if need be, and load it."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from dubeditor.engines.catalogue import Model, Pair, add_model, find_model, models_for
from dubeditor.engines.downloads import TOKENIZER_CONFIG, DownloadError, cached_folder, download
from dubeditor.engines.engine import Device, Engine
from dubeditor.engines.events import Event, Loading, Ready
from dubeditor.engines.lip_sync import LipSyncEngine
from dubeditor.engines.unmarked import UnmarkedEngine
from dubeditor.errors import DubError, FileError
from dubeditor.paths import data_folder
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings, Search
from dubeditor.speech.languages import language

if TYPE_CHECKING:
    from dubeditor.engines.neural.engine import NeuralEngine

Report = Callable[[Event], None]

# While a lesser model is at hand, a failed download is not tried again for this long.
RETRY_AFTER_S = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class _LesserEngine:
    """Signs its results, so that a project still tells where they came from when reopened."""

    engine: Engine
    notice: str

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        for results in self.engine.translate(requests):
            yield [replace(result, notice=self.notice) for result in results]


def load_engine(settings: EngineSettings, device: Device, report: Report) -> Engine:
    model, folder, notice = obtain(settings, report)
    report(Loading(f"Loading {model.name}"))
    pair = model.pair_for(settings.source_language, settings.target_language)
    neural = _neural_engine(folder, settings, device, pair.prompt if pair else "")
    report(Ready(model.name, neural.device_name, notice))
    engine: Engine = (
        neural if settings.search == Search.RESCORE else LipSyncEngine(neural, settings)
    )
    engine = UnmarkedEngine(engine)
    return _LesserEngine(engine, notice) if notice else engine


def _neural_engine(
    folder: Path, settings: EngineSettings, device: Device, prompt: str
) -> "NeuralEngine":
    # torch's threads spin while they wait for each other. When another program holds a core, the
    # default spin burns their share of the rest. OpenMP reads this as torch is imported.
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    from dubeditor.engines.neural.engine import NeuralEngine  # imports torch, which takes seconds

    return NeuralEngine(folder, settings, device, prompt)


def choices(settings: EngineSettings) -> list[Model]:
    """The models that the settings allow, best first. There is at least one."""
    source, target = settings.source_language, settings.target_language
    if settings.model is not None:
        model = find_model(settings.model)
        _check_pair(model, settings)
        return [model]
    if models := models_for(source, target):
        return models
    raise DubError(
        f"no listed model translates {source}→{target}; name a Marian (OPUS-MT) model on the hub "
        "or in a folder with --model, or add one with `dubeditor models add`"
    )


def obtain(settings: EngineSettings, report: Report) -> tuple[Model, Path, str]:
    """The best model to be had, its folder, and why it is not a better one."""
    models = choices(settings)
    one_at_hand = any(map(local_folder, models))
    failures: list[str] = []
    for model in models:
        try:
            folder = fetch(model, report, retry=not one_at_hand)
        except DubError as error:
            failures.append(str(error))
            continue
        if not model.pairs:
            _check_folder_pair(model.name, folder, settings)
        notice = f"Using {model.name}, because {'; '.join(failures)}." if failures else ""
        return model, folder, notice
    raise DubError("; ".join(failures))


def local_folder(model: Model) -> Path | None:
    if model.repository:
        return cached_folder(model.repository)
    return Path(model.folder) if Path(model.folder).is_dir() else None


def fetch(model: Model, report: Report, retry: bool = True) -> Path:
    """A model's folder. Without `retry`, a download that failed lately fails again at once."""
    if folder := local_folder(model):
        return folder
    if not model.repository:
        raise FileError(Path(model.folder), f"the folder of {model.name} is gone")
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


def add_folder(name: str, folder: Path, pair: Pair) -> Model:
    """List a folder as a model for a pair, if it can be one."""
    settings = EngineSettings(pair.source, pair.target)
    _neural_engine(folder, settings, Device.CPU, pair.prompt)
    _check_folder_pair(name, folder, settings)
    return add_model(name, folder, pair)


def _check_pair(model: Model, settings: EngineSettings) -> None:
    source, target = settings.source_language, settings.target_language
    if model.pairs and not model.pair_for(source, target):
        served = ", ".join(map(str, model.pairs))
        raise DubError(f"{model.name} translates {served}, not {source}→{target}")


def _check_folder_pair(name: str, folder: Path, settings: EngineSettings) -> None:
    """Hold a Marian model to the languages it names. A group such as ROMANCE is taken on trust."""
    try:
        config = msgspec.json.decode((folder / TOKENIZER_CONFIG).read_bytes(), type=dict)
    except (OSError, msgspec.DecodeError):
        return

    def declared(key: str, otherwise: str) -> str:
        with suppress(DubError):
            return language(str(config.get(key))).base
        return otherwise

    source = declared("source_lang", settings.source_language)
    target = declared("target_lang", settings.target_language)
    _check_pair(Model(name, (Pair(source, target),)), settings)
