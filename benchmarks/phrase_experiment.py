"""The experiment of Hardmeier and Volk: python -m benchmarks.phrase_experiment WORK_DIR

Each step is stored in WORK_DIR, and is not done again by a later run.
"""

import argparse
import os
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np

from benchmarks.phrase_data import LANGUAGES, TARGET, monolingual_lines, pairs_of, training_pairs
from dubeditor.children import Child
from dubeditor.cli.terminal import Progress, notify
from dubeditor.engines.phrase.alignment import align
from dubeditor.engines.phrase.apertium import Apertium
from dubeditor.engines.phrase.arrays import Ints
from dubeditor.engines.phrase.decoder import Decoder, read
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.learning import Learner
from dubeditor.engines.phrase.system import System
from dubeditor.engines.phrase.tokens import written
from dubeditor.engines.phrase.training import BEST, Corpus, Pair, Side, tuned
from dubeditor.errors import DubError
from dubeditor.evaluation.overlap import Bleu, Nist
from dubeditor.evaluation.significance import randomisation_test
from dubeditor.formats.draft import drafting

PAPER = {
    "baseline": System(),
    "pos-model": System(pos_model=True),
    "morphology-model": System(morphology_model=True),
    "reordering-forms": System(reordering=Factor.FORM),
    "reordering-lemmas": System(reordering=Factor.LEMMA),
    "reordering-pos": System(reordering=Factor.POS),
    "analytical": System(analytical=True),
}
SYSTEMS = PAPER | {
    "dialogue": System(dialogue=True),
    "cognates": System(cognates=True),
    "default": BEST,
}
CONDITIONS = {"full": SYSTEMS, "symmetric": PAPER, "asymmetric": PAPER}
FEW_PAIRS = 9000
SEED = 1
HEADER = ("Condition", "System", "Dev BLEU", "BLEU", "Change", "p", "NIST", "Unknown")


@dataclass(frozen=True)
class Experiment:
    folder: Path
    every: int  # of the lines of each file, one in so many is used
    systems: Sequence[str]

    def stored[T](self, name: str, make: Callable[[], T]) -> T:
        path = self.folder / f"{name}.pickle"
        if path.exists():
            with path.open("rb") as file:
                return pickle.load(file)
        start, made = time.perf_counter(), make()
        with drafting(path) as file:
            pickle.dump(made, file)
        notify(f"{name}: {time.perf_counter() - start:.0f} s")
        return made

    def pairs(self, stem: str) -> list[Pair]:
        return pairs_of(stem)[:: self.every]

    def corpus(self) -> tuple[Corpus, Ints]:
        def analysed() -> Corpus:
            texts = training_pairs()[:: self.every], monolingual_lines()[:: self.every]
            with Progress() as progress:
                return Corpus.of(*texts, sides(), progress.show)

        def aligned() -> tuple[Corpus, Ints]:
            corpus = self.stored("analysed", analysed)
            return corpus, links_of(corpus)

        return self.stored("corpus", aligned)

    def learner(self, condition: str) -> Learner:
        corpus, links = self.corpus()
        if condition != "full":
            corpus = reduced(corpus, FEW_PAIRS // self.every, condition == "asymmetric")
            # Links count tokens, so they hold in both conditions.
            links = self.stored("reduced-links", partial(links_of, corpus))
        return Learner(corpus.source, corpus.target, links)

    def outcomes(self, condition: str) -> dict[str, dict]:
        learner = cache(partial(self.learner, condition))  # not made if everything is stored
        return {
            name: self.stored(f"{condition}-{name}", partial(self.trial, learner, system))
            for name, system in CONDITIONS[condition].items()
            if name in self.systems
        }

    def trial(self, learner: Callable[[], Learner], system: System) -> dict:
        """Its weights, its translations of "dev" and "test", and the latter's unknown share."""
        parts, (source, target) = learner().parts(system), sides()
        tuning = tuned(parts, system, self.pairs("dev"), source, target, lambda *_: None)
        decoder, outcome = Decoder(parts, system, tuning.vector), {"weights": tuning.weights}
        for stem in ("dev", "test"):
            texts = [text for text, _ in self.pairs(stem)]
            sentences = list(read(texts, source.analyser, parts))
            best = (decoder.translate(sentence, 1)[0].tokens for sentence in sentences)
            outcome[stem] = list(map(written, best, texts, strict=True))
        unknown = [decoder.options.is_unknown(word) for sentence in sentences for word in sentence]
        return outcome | {"unknown": sum(unknown) / len(unknown)}


def sides() -> list[Side]:
    found = [Side(code, Apertium.find(code)) for code in LANGUAGES]
    if not all(side.analyser for side in found):
        raise DubError("The experiment needs apertium, apertium-swe-dan and cg3.")
    return found


def links_of(corpus: Corpus) -> Ints:
    return align(corpus.source, corpus.target.only(np.arange(len(corpus.source))))


def reduced(corpus: Corpus, size: int, monolingual: bool) -> Corpus:
    """A sample of the pairs. Compacting keeps the others' words from the generation model."""
    pairs = len(corpus.source)
    sample = np.sort(np.random.default_rng(SEED).choice(pairs, size, replace=False))
    lines = np.concatenate([sample, np.arange(pairs, len(corpus.target) if monolingual else 0)])
    return Corpus(corpus.source.only(sample).compacted(), corpus.target.only(lines).compacted())


def work(pipe: Connection, experiment: Experiment, *conditions: str) -> None:
    pipe.send({condition: experiment.outcomes(condition) for condition in conditions})


def run(experiment: Experiment) -> dict[str, dict[str, dict]]:
    """A process for each parallel corpus, so that no part is learnt twice."""
    experiment.corpus()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ExitStack() as stack:
        full, small = (
            stack.enter_context(closing(Child("The experiment", work, experiment, *conditions)))
            for conditions in (["full"], ["symmetric", "asymmetric"])
        )
        return full.exchange() | small.exchange()


def table(experiment: Experiment, outcomes: dict[str, dict[str, dict]]) -> Iterator[str]:
    dev, test = ([pair[1] for pair in experiment.pairs(stem)] for stem in ("dev", "test"))
    dev_bleu, bleu, nist = Bleu(dev, TARGET), Bleu(test, TARGET), Nist(test, TARGET)

    def against(baseline: dict, outcome: dict) -> list[str]:
        if outcome is baseline:
            return ["", ""]
        difference = randomisation_test(bleu, baseline["test"], outcome["test"])
        return [f"{difference.second - difference.first:+.1f}", f"{difference.p:.4f}"]

    yield f"| {' | '.join(HEADER)} |"
    yield "|---" * len(HEADER) + "|"
    for condition, own in outcomes.items():
        for name, outcome in own.items():
            cells = [f"{dev_bleu(outcome['dev']):.1f}", f"{bleu(outcome['test']):.1f}"]
            cells += against(own["baseline"], outcome)
            cells += [f"{nist(outcome['test']):.2f}", f"{outcome['unknown']:.1%}"]
            yield f"| {condition} | `{name}` | {' | '.join(cells)} |"
    change, p = against(outcomes["symmetric"]["baseline"], outcomes["asymmetric"]["baseline"])
    yield f"\nThe asymmetric baseline against the symmetric: {change} BLEU, p = {p}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="WORK_DIR")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth line")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    arguments = parser.parse_args()
    if not 1 <= (every := arguments.every) <= 100:
        parser.error("--every takes 1 to 100")
    folder = arguments.folder / f"every-{every}" if every > 1 else arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    experiment = Experiment(folder, every, ["baseline", *arguments.systems])
    try:
        print(*table(experiment, run(experiment)), sep="\n")
    except DubError as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
