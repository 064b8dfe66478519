"""From settings to a running engine: load the chosen models and join them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dubeditor.engines.catalogue import Model, Pair, is_phrase_model, suggested_name
from dubeditor.engines.choosing import (
    check_folder_pair,
    joined_models,
    obtain,
)
from dubeditor.engines.engine import Device, Engine
from dubeditor.engines.events import Loading, Ready, Report
from dubeditor.engines.extra import check_phrase_extra
from dubeditor.engines.joining import JoinedEngine
from dubeditor.engines.lip_sync import LipSyncEngine
from dubeditor.engines.unmarked import UnmarkedEngine
from dubeditor.errors import DubError, FileError
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings, Search
lazy from dubeditor.engines.neural.engine import NeuralEngine
lazy from dubeditor.engines.phrase.engine import PhraseEngine

type _Loaded = NeuralEngine | PhraseEngine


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
) -> NeuralEngine:
    return NeuralEngine(folder, settings, device, prompt)


def _phrase_engine(folder: Path, settings: EngineSettings) -> PhraseEngine:
    check_phrase_extra()
    return PhraseEngine(folder, settings)


def try_out(name: str, path: Path, pair: Pair) -> None:
    """Refuse a folder or a checkpoint that is no model for the pair."""
    if not path.exists():
        raise FileError(path, "no such file or folder")
    settings = EngineSettings(pair.source, pair.target)
    if is_phrase_model(path):
        _phrase_engine(path, settings)
    else:
        _neural_engine(path, settings, Device.CPU, pair.prompt)
        check_folder_pair(name, path, settings)
