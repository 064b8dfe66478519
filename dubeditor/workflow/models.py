"""Looking after the models on this computer, for both faces."""

from dataclasses import replace
from pathlib import Path

from dubeditor.engines import catalogue
from dubeditor.engines.catalogue import Model, Pair
from dubeditor.engines.choosing import choices, joined_models
from dubeditor.engines.downloads import delete_download
from dubeditor.engines.events import Loading, Report
from dubeditor.engines.fetching import fetch, local_folder
from dubeditor.engines.loading import try_out
from dubeditor.errors import DubError
from dubeditor.script.settings import EngineSettings
from dubeditor.workflow.adaptation import Adaptation

HEADINGS = ("Name", "Translates", "State", "Size", "Licence", "From")


def facts_about(model: Model) -> list[str]:
    """In the order of HEADINGS."""
    state = "ready" if local_folder(model) else "missing" if model.folder else "not downloaded"
    size = f"{model.size_mb} MB" if model.size_mb else ""
    pairs = " ".join(map(str, model.pairs)) + (" (house engine)" if model.phrase else "")
    origin = "built in" if model.bundled else model.repository or model.folder
    return [model.name, pairs, state, size, model.licence, origin]


def download(model: Model, report: Report) -> str:
    """Like `add` and `remove`, it returns what to tell the user."""
    fetch(model, report)
    return f"{model.name} is on this computer, and works without a network."


def prepare(model: Model, pair: Pair, report: Report) -> Model:
    """Download a model and see that it loads, before a project gives up another for it."""
    folder = fetch(model, report)
    report(Loading(f"Trying {model.name}"))
    try_out(model.name, folder, model.pair_for(pair.source, pair.target) or pair)
    return model


def add(name: str, path: Path, pair: Pair, report: Report) -> str:
    """It loads the model to try it, and so imports torch or numba."""
    name = name or catalogue.suggested_name(path)
    report(Loading(f"Trying {name}"))
    try_out(name, path, pair)
    model = catalogue.add_model(name, path, pair)
    if model.phrase:
        return f"{model.name} is now the house engine for {pair}, and joins the best neural model."
    return f"{model.name} is now the first choice for {pair}."


def join_engine(adaptation: Adaptation, name: str) -> None:
    """Add a model's candidates to a project's, in one undo step.

    Every line then waits to be translated again, and a person's text stays.
    """
    engine, model = adaptation.settings.engine, catalogue.find_model(name)
    if model.name not in (engine.model, *engine.joined):
        engine = replace(engine, joined=(*engine.joined, model.name))
        choices(engine)  # refuses a model for other languages
        adaptation.change_settings("Join engine", replace(adaptation.settings, engine=engine))


def with_first_model(engine: EngineSettings, name: str) -> EngineSettings:
    """A house engine that had joined unasked is named too, or it would drop out."""
    joined = engine.joined or tuple(model.name for model in joined_models(engine))
    return replace(engine, model=name, joined=joined)


def is_removable(model: Model) -> bool:
    return model in catalogue.added_models() or bool(model.repository and local_folder(model))


def remove(model: Model) -> str:
    if model in catalogue.added_models():
        catalogue.forget_model(model)
        return f"{model.name} is off the list. Its files are still at {model.folder}."
    if model.bundled:
        raise DubError(f"{model.name} is part of dubeditor, and cannot be removed")
    if model.repository and delete_download(model.repository):
        return f"Deleted the download of {model.name}."
    raise DubError(f"{model.name} is neither downloaded nor added")
