"""Which models serve a project's settings, and which of them can be had."""

from contextlib import suppress
from pathlib import Path

import msgspec

from dubeditor.engines.catalogue import Model, Pair, find_model, models_for
from dubeditor.engines.downloads import TOKENIZER_CONFIG
from dubeditor.engines.events import Report
from dubeditor.engines.fetching import fetch, local_folder
from dubeditor.errors import DubError
from dubeditor.script.settings import EngineSettings
from dubeditor.speech.languages import language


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
            check_folder_pair(model.name, folder, settings)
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


def _check_pair(model: Model, settings: EngineSettings) -> None:
    source, target = settings.source_language, settings.target_language
    if model.pairs and not model.pair_for(source, target):
        served = ", ".join(map(str, model.pairs))
        raise DubError(f"{model.name} translates {served}, not {source}→{target}")


def check_folder_pair(name: str, folder: Path, settings: EngineSettings) -> None:
    """Hold a Marian model to the languages it names. A group such as ROMANCE is taken on trust."""
    try:
        config = msgspec.json.decode((folder / TOKENIZER_CONFIG).read_bytes(), type=dict)
    except OSError, msgspec.DecodeError:
        return

    def declared(key: str, otherwise: str) -> str:
        with suppress(DubError):
            return language(str(config.get(key))).base
        return otherwise

    source = declared("source_lang", settings.source_language)
    target = declared("target_lang", settings.target_language)
    _check_pair(Model(name, (Pair(source, target),)), settings)
