"""Everything that a phrase-based system has learnt."""

from dataclasses import dataclass

import numpy as np

from dubeditor.engines.phrase.arrays import Floats, Records
from dubeditor.engines.phrase.cognates import Rules
from dubeditor.engines.phrase.lexicon import Lexicon
from dubeditor.engines.phrase.system import Feature, System
from dubeditor.engines.phrase.tables import Table


@dataclass(frozen=True, slots=True)
class Tuning:
    weights: dict[str, float]  # by the name of the feature
    # These put a score on the scale of a log probability.
    sharpness: float = 1.0
    word_log_probability: float = -0.3  # that a word of the best translation is right

    @property
    def vector(self) -> Floats:
        return np.array([self.weights.get(feature.name.lower(), 0.0) for feature in Feature])


@dataclass(frozen=True)
class Parts:
    """Those that the system does not use are None, or left out."""

    source: Lexicon
    target: Lexicon
    phrases: Table
    language_models: dict[Feature, Records]
    reordering: Table | None
    lemmas: Table | None
    morphology: Table | None
    spelling: Rules | None


@dataclass(frozen=True)
class PhraseModel:
    source_language: str
    target_language: str
    analyser: str  # the name of the source's
    system: System
    parts: Parts
    tuning: Tuning
