"""Everything needed to go on with a training, in its output folder."""

import math
import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import torch

from dubeditor.engines.neural.conv.folder import ConvModel, Subwords
from dubeditor.engines.neural.conv.network import ConvNetwork
from dubeditor.engines.neural.conv.shape import Shape
from dubeditor.engines.neural.training.gradients import Loss
from dubeditor.engines.neural.training.optimiser import Optimiser
from dubeditor.errors import FileError
from dubeditor.formats.draft import drafting, write_atomically

_STATE, _FINISHED = "training.state", "training.done"


@dataclass(frozen=True, slots=True)
class Place:
    epoch: int = 0  # how many are done
    step: int = 0  # and how many of the next one's steps
    loss: Loss = field(default_factory=Loss)  # of those steps
    best: float = math.inf  # perplexity on the development set


class Snapshot:
    """`work` identifies the corpus and recipe. A folder that holds anything else is refused."""

    def __init__(self, folder: Path, work: str) -> None:
        self.folder, self._work = folder, work
        self._state: dict[str, Any] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.finished = (folder / _FINISHED).exists()
            if self.finished:
                found = (folder / _FINISHED).read_text("utf-8").strip()
            elif (folder / _STATE).exists():
                self._state = torch.load(folder / _STATE, map_location="cpu", weights_only=True)
                found = self._state["work"]
            else:
                found = "" if any(folder.glob("[!.]*")) else work
        except OSError as error:
            raise FileError(folder, f"cannot be used ({error.strerror})") from error
        except (RuntimeError, EOFError, pickle.UnpicklingError) as error:
            raise FileError(folder / _STATE, "damaged; train into another folder") from error
        if found != work:
            holds = "a training with another corpus or other options" if found else "other files"
            raise FileError(folder, f"it holds {holds}; choose another folder")

    def model(self) -> ConvModel | None:
        if not self._state:
            return None
        network = ConvNetwork(msgspec.convert(self._state["shape"], Shape))
        network.load_state_dict(self._state["network"])
        return ConvModel(network, msgspec.convert(self._state["subwords"], Subwords))

    def restore(self, optimiser: Optimiser) -> Place:
        state, self._state = self._state, {}
        if not state:
            return Place()
        optimiser.load_state_dict(state["optimiser"])
        return msgspec.convert(state["place"], Place)

    def save(self, model: ConvModel, optimiser: Optimiser, place: Place) -> None:
        plain = {"shape": model.network.shape, "subwords": model.subwords, "place": place}
        tensors = {"network": model.network.state_dict(), "optimiser": optimiser.state_dict()}
        with drafting(self.folder / _STATE) as file:
            torch.save({"work": self._work, **msgspec.to_builtins(plain), **tensors}, file)

    def finish(self) -> None:
        if not self.finished:
            write_atomically(self.folder / _FINISHED, f"{self._work}\n".encode())
        for leftover in (self.folder / _STATE, *self.folder.glob(".*.part")):
            leftover.unlink(missing_ok=True)
