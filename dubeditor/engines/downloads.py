"""Models from the Hugging Face hub, kept in the hub's own cache."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import huggingface_hub as hub  # its parts load on first use
lazy import httpx2
lazy from huggingface_hub import constants

from dubeditor.engines.model_files import CONFIG, model_type
from dubeditor.errors import DubError

TOKENIZER_CONFIG = "tokenizer_config.json"
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")  # the first that the repository has
_VOCABULARIES = {"t5": ("spiece.model",), "marian": ("source.spm", "target.spm", "vocab.json")}
_OPTIONAL = {"t5": (), "marian": ("target_vocab.json", TOKENIZER_CONFIG)}
_ANSWER_TIMEOUT_S = 5

Progress = Callable[[int, int], None]  # bytes done, bytes in all


class DownloadError(DubError):
    def __init__(self, repository: str, cause: str) -> None:
        super().__init__(f"{repository} could not be downloaded: {cause}")
        self.cause = cause


def cached_folder(repository: str) -> Path | None:
    """The newest complete download of a model. Asks nothing of the network."""
    snapshots = (config.parent for config in _storage(repository).glob(f"snapshots/*/{CONFIG}"))
    complete = filter(_is_complete, snapshots)
    return max(complete, key=lambda folder: folder.stat().st_mtime, default=None)


def download(repository: str, progress: Progress) -> Path:
    """Fetch the files that an engine reads, and no others."""
    constants.HF_HUB_DISABLE_TELEMETRY = True
    # People set it huge to mean "never", and the system cannot wait for more than 24 days.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 24 * 60 * 60)
    hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        return _download(repository, progress)
    except (OSError, httpx2.HTTPError, hub.errors.HFValidationError) as error:
        raise DownloadError(repository, _cause(error)) from error


def delete_download(repository: str) -> bool:
    """Whether there was anything to delete."""
    storage = _storage(repository)
    if not storage.is_dir():
        return False
    # The hub's own deletion also frees the files that repositories share. It goes by commit,
    # and a fork has the same commits, so it is shown this repository alone.
    cache = hub.scan_cache_dir()
    repos = frozenset(repo for repo in cache.repos if repo.repo_path == storage.resolve())
    commits = [revision.commit_hash for repo in repos for revision in repo.revisions]
    replace(cache, repos=repos).delete_revisions(*commits).execute()
    shutil.rmtree(storage, ignore_errors=True)  # what an interrupted download left
    return True


def _download(repository: str, progress: Progress) -> Path:
    def fetch(name: str, progress: Progress = lambda done, total: None) -> Path:
        return Path(hub.hf_hub_download(repository, name, tqdm_class=_bar_class(progress)))

    # A download retries for half a minute when the hub is out of reach; this asks only once.
    if not _metadata(repository, CONFIG):
        raise DownloadError(repository, "the hub has no such model")
    kind = model_type(fetch(CONFIG).parent)
    if kind not in _VOCABULARIES:
        raise DownloadError(repository, "it is neither a Marian (OPUS-MT) nor a T5 model")
    for name in (*_VOCABULARIES[kind], *_OPTIONAL[kind]):
        if _metadata(repository, name):
            fetch(name)
        elif name in _VOCABULARIES[kind]:
            raise DownloadError(repository, f"it has no {name}")
    # The weights come last, so that a folder which has them has everything.
    for name in _WEIGHTS:
        if metadata := _metadata(repository, name):
            folder = fetch(name, progress).parent
            for abandoned in _storage(repository).glob(f"blobs/{metadata.etag}.*.incomplete"):
                abandoned.unlink(missing_ok=True)
            return folder
    raise DownloadError(repository, f"it has neither {' nor '.join(_WEIGHTS)}")


def _metadata(repository: str, name: str) -> hub.HfFileMetadata | None:
    try:
        return hub.get_hf_file_metadata(hub.hf_hub_url(repository, name), timeout=_ANSWER_TIMEOUT_S)
    except hub.errors.RemoteEntryNotFoundError:
        return None
    except hub.errors.HfHubHTTPError as error:
        if error.response.status_code == 404:  # mirrors do not say what it is that they lack
            return None
        raise


def _cause(error: BaseException) -> str:
    errors = hub.errors
    match error:
        case errors.LocalEntryNotFoundError() if error.__cause__:
            return _cause(error.__cause__)
        case errors.OfflineModeIsEnabled():
            return "HF_HUB_OFFLINE is set"
        case errors.GatedRepoError():
            return "the hub gives it only to those who have logged in and accepted its terms"
        case errors.RepositoryNotFoundError() | errors.HFValidationError():
            return "the hub has no such model"
        case errors.HfHubHTTPError(response=response):
            return f"the hub answered {response.status_code} {response.reason_phrase}"
        case httpx2.HTTPError():
            return f"the connection to the hub failed ({error})"
        case OSError(strerror=str(reason)):
            return reason
    return str(error)


def _storage(repository: str) -> Path:
    return Path(constants.HF_HUB_CACHE).expanduser() / f"models--{repository.replace('/', '--')}"


def _is_complete(folder: Path) -> bool:
    # The hub gives a file its name only once all of it has arrived.
    vocabulary = _VOCABULARIES.get(model_type(folder))
    return (
        vocabulary is not None
        and all((folder / name).is_file() for name in vocabulary)
        and any((folder / name).is_file() for name in _WEIGHTS)
    )


def _bar_class(progress: Progress) -> Any:
    class Bar:
        """As much of tqdm as the hub calls. Xet counts bytes received beside bytes written."""

        def __init__(self, total: int | None = None, initial: int = 0, **_: object) -> None:
            self.total = total or 0
            self._written = initial
            self._received = 0

        def __enter__(self) -> Self:
            return self

        def update(self, size: int) -> None:
            self._written += size
            self.update_transfer(0)

        def update_transfer(self, size: int) -> None:
            self._received += size
            progress(min(max(self._written, self._received), self.total), self.total)

        def _ignore(self, *_: object, **__: object) -> None:
            pass

        __exit__ = set_postfix_str = set_transfer_postfix_str = _ignore

    return Bar
