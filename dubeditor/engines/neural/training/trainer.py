"""The training loop. Each step follows from the recipe, the corpus and the last step alone."""

import hashlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import msgspec

from dubeditor.engines.engine import Device
from dubeditor.engines.neural.architectures import read_conv
from dubeditor.engines.neural.conv.folder import ConvModel, write_folder
from dubeditor.engines.neural.precision import fastest_backend, training_precision
from dubeditor.engines.neural.training.batches import Batch, Encoding, Pair, in_batches, stacked
from dubeditor.engines.neural.training.gradients import Learner, Loss
from dubeditor.engines.neural.training.newborn import newborn
from dubeditor.engines.neural.training.optimiser import Optimiser
from dubeditor.engines.neural.training.recipe import Recipe
from dubeditor.engines.neural.training.snapshot import Place, Snapshot
from dubeditor.engines.neural.training.varying import Variations
from dubeditor.errors import DubError

SAVE_EVERY_S = 30
_PARTS = 4  # batches in a step: each stays in a processor's cache, and their lengths differ
_FEWEST_STEPS, _FEWEST_TOKENS = 40, 200  # of an epoch; of a step
_WARM_UP, _COOL_DOWN = 0.03, 0.7  # shares of the training in which the rate rises, and falls to 0


@dataclass(frozen=True, slots=True)
class Stepped:
    epoch: int  # from 1
    step: int
    steps: int
    tokens: int  # of the targets in this step
    too_long: int  # lines that this epoch leaves out


@dataclass(frozen=True, slots=True)
class Validated:
    epoch: int
    training_perplexity: float
    perplexity: float
    is_best: bool  # and so it is the model in the folder


def train(
    pairs: Sequence[Pair], development: Sequence[Pair], recipe: Recipe, folder: Path, device: Device
) -> Iterator[Stepped | Validated]:
    """Begin, or go on where the folder's snapshot was taken. A finished training yields nothing."""
    work = hashlib.sha256(msgspec.json.encode((recipe, pairs, development))).hexdigest()
    snapshot = Snapshot(folder, work)
    if not snapshot.finished:
        yield from _Training(pairs, development, recipe, device, snapshot).run()
    snapshot.finish()


class _Training:
    def __init__(
        self,
        pairs: Sequence[Pair],
        development: Sequence[Pair],
        recipe: Recipe,
        device: Device,
        snapshot: Snapshot,
    ) -> None:
        self._recipe, self._snapshot = recipe, snapshot
        self._languages = recipe.source_language, recipe.target_language
        self._model = snapshot.model() or self._first_model(pairs)
        network = self._model.network.to(fastest_backend(device).device)
        precision = training_precision(network.output.weight.device)
        self._learner = Learner(network, precision, recipe.dropout)
        self._optimiser = Optimiser(network, precision)
        self._place = snapshot.restore(self._optimiser)
        self._encoding = Encoding(self._model, *self._languages)
        self._pairs: Callable[[Random], Iterator[Pair]] = (
            Variations(pairs, recipe.target_language).epoch
            if recipe.vary
            else lambda _: iter(pairs)
        )
        examples = self._encoding.examples(development, 0, Random(0))
        self._development = list(map(stacked, in_batches(examples, recipe.batch_tokens, Random(0))))
        if not self._development:
            raise DubError("Every development line is too long for the network.")

    def run(self) -> Iterator[Stepped | Validated]:
        while self._place.epoch < self._recipe.epochs:
            yield from self._epoch()
            yield self._validate()

    def _first_model(self, pairs: Sequence[Pair]) -> ConvModel:
        if self._recipe.start_from:
            return read_conv(Path(self._recipe.start_from), *self._languages)
        return newborn(pairs, self._recipe)

    def _epoch(self) -> Iterator[Stepped]:
        recipe, epoch = self._recipe, self._place.epoch
        random = Random(f"{recipe.seed} {epoch}")
        pairs = list(self._pairs(random))
        examples = list(self._encoding.examples(pairs, recipe.countdown, random))
        if not examples:
            raise DubError("Every line of the corpus is too long for the network.")
        share = sum(len(example.target) for example in examples) // _FEWEST_STEPS
        tokens = min(recipe.batch_tokens, max(_FEWEST_TOKENS, share))
        batches = in_batches(examples, tokens // _PARTS, random)
        steps, saved = math.ceil(len(batches) / _PARTS), time.monotonic()
        for step in range(self._place.step, steps):
            parts = [stacked(batch) for batch in batches[step * _PARTS : (step + 1) * _PARTS]]
            loss = self._step(parts, (epoch + (step + 0.5) / steps) / recipe.epochs)
            self._place = replace(self._place, step=step + 1, loss=self._place.loss.plus(loss))
            if time.monotonic() - saved > SAVE_EVERY_S:
                self._snapshot.save(self._model, self._optimiser, self._place)
                saved = time.monotonic()
            yield Stepped(epoch + 1, step + 1, steps, loss.tokens, len(pairs) - len(examples))

    def _step(self, batches: Sequence[Batch], done: float) -> Loss:
        seed = Random(f"{self._recipe.seed} {done}").getrandbits(48)
        gradients, loss = self._learner.gradients(batches, seed)
        if not math.isfinite(loss.nats):
            raise DubError("The training diverged. Train into another folder, at a lower rate.")
        rate = self._recipe.learning_rate * min(done / _WARM_UP, 1, (1 - done) / _COOL_DOWN)
        self._optimiser.step(gradients, rate)
        return loss

    def _validate(self) -> Validated:
        place, perplexity = self._place, _perplexity(self._learner.loss(self._development))
        if is_best := perplexity < place.best:
            # First the state, which claims the folder: a model alone would be somebody else's.
            self._snapshot.save(self._model, self._optimiser, place)
            write_folder(self._snapshot.folder, self._model, *self._languages)
        self._place = Place(place.epoch + 1, best=min(perplexity, place.best))
        self._snapshot.save(self._model, self._optimiser, self._place)
        return Validated(place.epoch + 1, _perplexity(place.loss), perplexity, is_best)


def _perplexity(loss: Loss) -> float:
    return math.exp(loss.nats / loss.tokens)
