"""Which models there are, and which languages each one serves."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

from dubeditor.engines.model_files import model_type
from dubeditor.errors import DubError, FileError
from dubeditor.paths import PACKAGE, data_folder

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_MODELS = PACKAGE / "models"


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str
    prompt: str = ""  # goes before the source text, to name the target language

    def __str__(self) -> str:
        return f"{self.source}→{self.target}"


@dataclass(frozen=True, slots=True)
class Model:
    """A model lies either in a hub repository or in a folder."""

    name: str  # what `--model` and `EngineSettings.model` take
    pairs: tuple[Pair, ...] = ()  # empty when only the model's own files can tell
    repository: str = ""
    folder: str = ""  # or the file of a fairseq checkpoint
    licence: str = ""
    size_mb: int = 0
    bundled: bool = False  # its folder is part of the program
    phrase: bool = False  # a house engine, and no neural network

    def pair_for(self, source_language: str, target_language: str) -> Pair | None:
        for pair in self.pairs:
            if _covers(pair.source, source_language) and _covers(pair.target, target_language):
                return pair
        return None


def _covers(tag: str, language: str) -> bool:
    """Whether `language` is `tag` or a variety of it, as pt-BR is of pt."""
    return f"{language}-".replace("_", "-").lower().startswith(f"{tag}-".lower())


def all_models() -> list[Model]:
    """Best first. Whoever added a model wants it, so those lead."""
    return [*added_models(), *_catalogue()]


def models_for(source_language: str, target_language: str) -> list[Model]:
    """The models that serve a pair, best first."""
    return [model for model in all_models() if model.pair_for(source_language, target_language)]


def find_model(name: str) -> Model:
    """The model meant by a catalogue name, an added name, a path or a hub name."""
    if listed := _listed(name):
        return listed
    path = Path(name).expanduser()
    if path.exists():
        return Model(_location(path), folder=_location(path), phrase=is_phrase_model(path))
    if _HUB_NAME.fullmatch(name) and path.suffix.lower() != ".pt":
        return Model(name, repository=name)
    raise DubError(
        f"{name}: no model has that name and it is no folder or file; see `dubeditor models list`"
    )


def is_phrase_model(path: Path) -> bool:
    """Told without the packages that it takes to read one."""
    return model_type(path) == "phrase"


def _location(path: Path) -> str:
    """A checkpoint may be a link, and its dictionaries then lie beside the link."""
    return str(path.parent.resolve() / path.name if path.is_file() else path.resolve())


def added_models() -> list[Model]:
    path = _added_path()
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[Model]) if path.exists() else []
    except (OSError, msgspec.DecodeError) as error:
        raise FileError(path, f"the list of added models cannot be read ({error})") from error


def suggested_name(path: Path) -> str:
    """The names that fairseq gives its checkpoints tell no two models apart."""
    path = Path(_location(path))
    if not path.is_file():
        return path.name
    return path.parent.name if re.match(r"checkpoint|model\d*$", path.stem) else path.stem


def add_model(name: str, path: Path, pair: Pair) -> Model:
    """Give a folder or a checkpoint a name. Adding it again under that name adds a pair."""
    location = _location(path)
    known = _listed(name) or Model(name, folder=location)
    if known.bundled or known.folder != location:
        raise DubError(f"another model is called {name}; choose a name with --name")
    pairs = tuple(dict.fromkeys((*known.pairs, pair)))
    model = Model(known.name, pairs, folder=location, phrase=is_phrase_model(path))
    _store_added([model, *(other for other in added_models() if other != known)])
    return model


def forget_model(model: Model) -> None:
    """Take an added model off the list. Its folder stays."""
    _store_added([other for other in added_models() if other != model])


def _listed(name: str) -> Model | None:
    for model in all_models():
        if name and name.lower() in (model.name.lower(), model.repository.lower()):
            return model
    return None


@cache
def _catalogue() -> list[Model]:
    text = (_MODELS / "catalogue.toml").read_bytes()
    return [
        replace(model, folder=str(_MODELS / model.name)) if model.bundled else model
        for model in msgspec.toml.decode(text, type=dict[str, list[Model]])["models"]
    ]


def _added_path() -> Path:
    return data_folder() / "models.json"


def _store_added(models: list[Model]) -> None:
    path = _added_path()
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(models)))
        draft.replace(path)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
