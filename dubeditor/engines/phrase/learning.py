"""From analysed text to the parts of a system."""

from functools import cached_property

import numpy as np

from dubeditor.engines.phrase import cognates, language_model
from dubeditor.engines.phrase.arrays import Ints, Records
from dubeditor.engines.phrase.extraction import extract
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.lexicon import Lexicon
from dubeditor.engines.phrase.model import Parts
from dubeditor.engines.phrase.system import MODELS, Feature, System
from dubeditor.engines.phrase.tables import Table, phrase_table, reordering_table, word_table
from dubeditor.engines.phrase.text import Text

_SPOKEN_TOKENS = 12  # at most, in a line that could be dialogue
_PRUNED_TOKENS, _PRUNED_FROM = 1_000_000, 4  # in more text, longer n-grams have to occur twice
_SURE = np.log(0.2)  # of a word pair that teaches spelling, in both directions


class Learner:
    """The target's first lines translate the source's, and any others are monolingual.

    Each part is learnt once, however many systems ask for it.
    """

    def __init__(
        self, source: Text, target: Text, links: Ints, ready: dict[Feature, Records] | None = None
    ) -> None:
        self._source, self._all, self._links = source, target, links
        self._target = target.only(np.arange(len(source)))
        self._models = dict(ready or {})

    def parts(self, system: System) -> Parts:
        models = [feature for feature in MODELS if feature in system.first_weights]
        pair = self._source, self._target
        return Parts(
            Lexicon.of(self._source),
            Lexicon.of(self._all),
            self._phrases,
            {feature: self.language_model(feature) for feature in models},
            None
            if system.reordering is None
            else reordering_table(*pair, self._occurrences, system.reordering),
            self._words(Factor.LEMMA) if system.analytical else None,
            self._words(Factor.MORPHOLOGY) if system.analytical else None,
            self._spelling() if system.cognates else None,
        )

    def language_model(self, feature: Feature) -> Records:
        if feature not in self._models:
            (factor, order), text = MODELS[feature], self._all
            if feature == Feature.DIALOGUE_MODEL and (spoken := _is_spoken(text)).any():
                text = text.only(np.flatnonzero(spoken))
            prune_from = _PRUNED_FROM if len(text.words) > _PRUNED_TOKENS else 0
            self._models[feature] = language_model.estimate(
                text.factor(factor), text.starts, len(text.symbols[factor]), order, prune_from
            )
        return self._models[feature]

    @cached_property
    def _occurrences(self) -> Records:
        return extract(self._links, self._source.starts, self._target.starts)

    @cached_property
    def _phrases(self) -> Table:
        spoken = _is_spoken(self._target)
        return phrase_table(self._source, self._target, self._links, self._occurrences, spoken)

    def _words(self, factor: Factor) -> Table:
        return word_table(self._source, self._target, self._links, factor)

    def _spelling(self) -> cognates.Rules:
        table = self._words(Factor.FORM)
        sure = table.rows["scores"].min(1) > _SURE
        sources, targets = self._source.symbols[Factor.FORM], self._all.symbols[Factor.FORM]
        pairs = zip(table.keys[sure].tolist(), table.rows["word"][sure].tolist(), strict=True)
        return cognates.learn((sources[s], targets[t]) for s, t in pairs if sources[s].islower())


def _is_spoken(text: Text) -> Ints:
    """1 for a short line that ends as a sentence does. An archive also has manuals and speeches."""
    stops = np.array([form[-1] in ".!?…" for form in text.symbols[Factor.FORM]])
    lasts = text.kinds[text.words[text.starts[1:] - 1], Factor.FORM]
    spoken: Ints = (stops[lasts] & (text.lengths <= _SPOKEN_TOKENS)).astype(np.int8)
    return spoken
