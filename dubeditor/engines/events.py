"""What an engine running in the background reports. Plain values, so they cross processes."""

from collections.abc import Callable
from dataclasses import dataclass

from dubeditor.script.candidate import Result
from dubeditor.script.settings import EngineSettings


@dataclass(frozen=True, slots=True)
class Loading:
    """A model is being fetched or read. The total is 0 when there is nothing to count."""

    message: str
    done_bytes: int = 0
    total_bytes: int = 0


@dataclass(frozen=True, slots=True)
class Ready:
    model: str
    device: str
    notice: str = ""  # why this model and not a better one


@dataclass(frozen=True, slots=True)
class Translated:
    engine: EngineSettings
    results: tuple[Result, ...]


@dataclass(frozen=True, slots=True)
class Failed:
    """The engine could not start, or died. What it was asked stays pending."""

    message: str


Event = Loading | Ready | Translated | Failed
Report = Callable[[Event], None]
