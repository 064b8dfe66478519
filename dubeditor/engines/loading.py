"""From settings to a running engine: choose the models, fetch them if need be, and load them."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import msgspec

from dubeditor.engines.catalogue import (
    Model,
    Pair,
    find_model,
    is_phrase_model,
    models_for,
    suggested_name,
)
from dubeditor.engines.downloads import TOKENIZER_CONFIG, DownloadError, cached_folder, download
from dubeditor.engines.engine import Device, Engine
from dubeditor.engines.events import Event, Loading, Ready
from dubeditor.engines.joining import JoinedEngine
from dubeditor.engines.lip_sync import LipSyncEngine
from dubeditor.engines.unmarked import UnmarkedEngine
from dubeditor.errors import DubError, FileError
from dubeditor.paths import data_folder
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings, Search
from dubeditor.speech.languages import language

if TYPE_CHECKING:
    from dubeditor.engines.neural.engine import NeuralEngine
    from dubeditor.engines.phrase.engine import PhraseEngine

Report = Callable[[Event], None]
_Loaded: TypeAlias = "NeuralEngine | PhraseEngine"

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
    engines, notice = _load_all(settings, device, report)
    devices = dict.fromkeys(each.device_name for each in engines.values())
    report(Ready(" + ".join(model.name for model in engines), " and ".join(devices), notice))
    origins = dict(zip(_origins([*engines]), engines, strict=True))
    engine: Engine = JoinedEngine(
        {origin: engines[model] for origin, model in origins.items()},
        [origin for origin, model in origins.items() if model.phrase],
    )
    if settings.search == Search.FIT:
        engine = LipSyncEngine(engine, settings)
    engine = UnmarkedEngine(engine)
    return _LesserEngine(engine, notice) if notice else engine


def _load_all(
    settings: EngineSettings, device: Device, report: Report
) -> tuple[dict[Model, _Loaded], str]:
    """And why they are not all that was hoped for. Only a model nobody named may be left out."""

    def load(model: Model, folder: Path) -> _Loaded:
        report(Loading(f"Loading {model.name}"))
        if model.phrase:
            return _phrase_engine(folder, settings)
        pair = model.pair_for(settings.source_language, settings.target_language)
        return _neural_engine(folder, settings, device, pair.prompt if pair else "")

    joined: dict[Model, _Loaded] = {}
    absence = ""
    for model in joined_models(settings):
        try:
            folder = obtain(replace(settings, model=model.name, joined=()), report)[1]
            joined[model] = load(model, folder)
        except DubError as error:
            if settings.joined:
                raise
            absence = f"{model.name} is left out: {error}"
    try:
        model, folder, notice = obtain(settings, report, spare=bool(joined) and not settings.model)
    except DubError as error:
        if settings.model or not joined:
            raise DubError(f"{error}; {absence}" if absence else str(error)) from error
        return joined, f"Using {' + '.join(each.name for each in joined)} alone, because {error}."
    first = joined.get(model) or load(model, folder)
    return {model: first} | joined, f"{notice} {absence}".strip()


def _origins(models: Sequence[Model]) -> list[str]:
    """A path is cut to its last part, where that tells the models apart."""
    short = [suggested_name(Path(m.folder)) if m.name == m.folder else m.name for m in models]
    return short if len(set(short)) == len(short) else [model.name for model in models]


def _neural_engine(
    folder: Path, settings: EngineSettings, device: Device, prompt: str
) -> "NeuralEngine":
    from dubeditor.engines.neural.engine import NeuralEngine  # imports torch, which takes seconds

    return NeuralEngine(folder, settings, device, prompt)


def _phrase_engine(folder: Path, settings: EngineSettings) -> "PhraseEngine":
    check_phrase_extra()
    from dubeditor.engines.phrase.engine import PhraseEngine

    return PhraseEngine(folder, settings)


def check_phrase_extra(training: bool = False) -> None:
    """Call it before importing anything from engines.phrase."""
    if not all(map(find_spec, ["numba", "simplemma", *(["eflomal"] if training else [])])):
        raise DubError('a phrase model needs more packages: pip install "dubeditor[phrase]"')


def choices(settings: EngineSettings) -> list[Model]:
    """The first models that the settings allow, best first. Without any, another has to join."""
    joined = joined_models(settings)
    if settings.model is not None:
        return [_named(settings.model, settings)]
    source, target = settings.source_language, settings.target_language
    models = [model for model in models_for(source, target) if not model.phrase]
    if models or joined:
        return models
    raise DubError(
        f"no listed model translates {source}→{target}; name a Marian (OPUS-MT) model on the hub "
        "or in a folder with --model, or add one with `dubeditor models add`"
    )


def joined_models(settings: EngineSettings) -> list[Model]:
    """Those that join the first. Where none is named at all, the house engine added last."""
    if settings.model is not None or settings.joined:
        return list(dict.fromkeys(_named(name, settings) for name in settings.joined))
    models = models_for(settings.source_language, settings.target_language)
    return [model for model in models if model.phrase][:1]


def _named(name: str, settings: EngineSettings) -> Model:
    model = find_model(name)
    _check_pair(model, settings)
    return model


def obtain(
    settings: EngineSettings, report: Report, spare: bool = False
) -> tuple[Model, Path, str]:
    """The best first model to be had, its folder, and why it is not a better one.

    Where a bundled model serves, nothing is downloaded until the user asks for it.
    `spare` says that a joined model can serve alone.
    """
    models = choices(settings)
    if not models:
        pair = Pair(settings.source_language, settings.target_language)
        raise DubError(f"no listed neural model translates {pair}")
    at_hand = list(filter(local_folder, models))
    failures: list[str] = []
    for model in models:
        if model.repository and model not in at_hand and any(each.bundled for each in at_hand):
            advice = f"`dubeditor models get {model.name}` fetches it"
            failures.append(f"the stronger {model.name} is not downloaded ({advice})")
            continue
        try:
            folder = fetch(model, report, retry=not (at_hand or spare))
        except DubError as error:
            failures.append(str(error))
            continue
        if not model.pairs:
            _check_folder_pair(model.name, folder, settings)
        notice = f"{_using(model)} {'; '.join(failures)}." if failures else ""
        return model, folder, notice
    raise DubError("; ".join(failures))


def _using(model: Model) -> str:
    return f"Using {model.name}, because"


def stronger_model(settings: EngineSettings, notice: str) -> Model | None:
    """What to offer in place of a bundled model that is in use, or that signed `notice`."""
    models = models_for(settings.source_language, settings.target_language)
    bundled = next((model for model in models if model.bundled), None)
    if bundled is None:
        return None
    in_use = next(filter(local_folder, choices(settings)), None)
    if in_use != bundled and (settings.model or not notice.startswith(_using(bundled))):
        return None
    return next((model for model in models[: models.index(bundled)] if model.repository), None)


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


def try_out(name: str, path: Path, pair: Pair) -> None:
    """Refuse a folder or a checkpoint that is no model for the pair."""
    if not path.exists():
        raise FileError(path, "no such file or folder")
    settings = EngineSettings(pair.source, pair.target)
    if is_phrase_model(path):
        _phrase_engine(path, settings)
    else:
        _neural_engine(path, settings, Device.CPU, pair.prompt)
        _check_folder_pair(name, path, settings)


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
