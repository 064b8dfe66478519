"""From sentence pairs and target text to a tuned model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

import numpy as np

from dubeditor.engines.phrase.alignment import align
from dubeditor.engines.phrase.arrays import Records
from dubeditor.engines.phrase.decoder import Decoder, read
from dubeditor.engines.phrase.factors import Analyser, Factor
from dubeditor.engines.phrase.learning import Learner
from dubeditor.engines.phrase.model import Parts, PhraseModel, Tuning
from dubeditor.engines.phrase.stacks import MOST_WORDS
from dubeditor.engines.phrase.system import Feature, System
from dubeditor.engines.phrase.text import Text
from dubeditor.engines.phrase.tuning import ROUNDS, Line, tune
from dubeditor.errors import DubError

Pair = tuple[str, str]
Show = Callable[[str, int, int], None]  # a stage, how much of it is done, and of how much

BEST = System(
    pos_model=True,
    morphology_model=True,
    reordering=Factor.FORM,
    analytical=True,
    dialogue=True,
    cognates=True,
)

_LONGEST_LINE = 100  # tokens of a pair that is aligned
_LOPSIDED = 3  # a side with more than this many times the other's tokens, and 4, is no translation


@dataclass(frozen=True)
class Side:
    language: str
    analyser: Analyser


@dataclass(frozen=True)
class Corpus:
    """The target's first lines translate the source's, and any others are monolingual."""

    source: Text
    target: Text

    @classmethod
    def of(
        cls, pairs: Sequence[Pair], more: Sequence[str], sides: Sequence[Side], show: Show
    ) -> Self:
        """Of a pair that cannot be aligned, only the target is kept."""
        lines = [pair[0] for pair in pairs], [*(pair[1] for pair in pairs), *more]
        source, target = (_analysed(*each, show) for each in zip(lines, sides, strict=True))
        shorter, longer = np.sort([source.lengths, target.lengths[: len(source)]], 0)
        fit = (shorter > 0) & (longer <= np.minimum(_LONGEST_LINE, _LOPSIDED * shorter + 4))
        if not len(paired := np.flatnonzero(fit)):
            raise DubError("No pair of the corpus is short and even enough to be aligned.")
        alone = np.setdiff1d(np.flatnonzero(target.lengths), paired)
        return cls(source.only(paired).compacted(), target.only(np.concatenate([paired, alone])))


def best_system(source: Analyser, target: Analyser) -> System:
    """As much of it as the analysers allow."""
    return replace(
        BEST,
        pos_model=BEST.pos_model and target.has_tags,
        morphology_model=BEST.morphology_model and target.has_tags,
        analytical=BEST.analytical and source.has_lemmas and target.has_lemmas,
    )


def train(
    pairs: Sequence[Pair],
    monolingual: Sequence[str],
    development: Sequence[Pair],
    source: Side,
    target: Side,
    show: Show,
    form_model: Callable[[list[str]], Records] | None = None,
) -> PhraseModel:
    """`form_model` reads a ready language model for these forms, in place of learning one."""
    # A language model that had seen the references would be trusted far too much.
    references = {reference for _, reference in development}
    more = [line for line in monolingual if line not in references]
    corpus = Corpus.of(pairs, more, (source, target), show)
    ready = {Feature.FORM_MODEL: form_model(corpus.target.symbols[0])} if form_model else {}
    show("Aligning words", 0, 0)
    links = align(corpus.source, corpus.target.only(np.arange(len(corpus.source))))
    show("Learning phrases and language models", 0, 0)
    system = best_system(source.analyser, target.analyser)
    parts = Learner(corpus.source, corpus.target, links, ready).parts(system)
    tuning = tuned(parts, system, development, source, target, show)
    return PhraseModel(
        source.language, target.language, source.analyser.name, system, parts, tuning
    )


def tuned(
    parts: Parts,
    system: System,
    development: Sequence[Pair],
    source: Side,
    target: Side,
    show: Show,
) -> Tuning:
    sentences = read([text for text, _ in development], source.analyser, parts)
    lines = [
        Line(text, sentence, reference)
        for (text, reference), sentence in zip(development, sentences, strict=True)
        if 0 < len(sentence) <= MOST_WORDS
    ]
    if not lines:
        raise DubError(f"Every development line is longer than {MOST_WORDS} words.")
    rounds = count(1)
    show("Tuning", 0, ROUNDS)
    decoder = Decoder(parts, system, np.zeros(len(Feature)))
    return tune(
        decoder, system, lines, target.language, lambda: show("Tuning", next(rounds), ROUNDS)
    )


def _analysed(lines: Sequence[str], side: Side, show: Show) -> Text:
    stage = f"Analysing {len(lines):,} lines of {side.language}"
    return Text.of(lines, side.analyser, lambda done: show(stage, done, len(lines)))
