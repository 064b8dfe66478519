"""All the scores of a test set together."""

from collections.abc import Sequence
from dataclasses import dataclass

from dubeditor.evaluation.length import LengthCompliance, LengthRatio, Synchrony, WithinOne
from dubeditor.evaluation.metric import Metric
from dubeditor.evaluation.overlap import Bleu, Chrf, Nist
from dubeditor.evaluation.significance import randomisation_test
from dubeditor.fit.ranking import budget_for
from dubeditor.script.settings import Settings
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

Scores = dict[str, float]  # by the names in LABELS

LABELS = {
    "bleu": "BLEU",
    "chrf": "chrF",
    "nist": "NIST",
    "synchrony_source": "Sync source",
    "synchrony_reference": "Sync reference",
    "synchrony_budget": "Sync budget",
    "within_one": "Within 1 %",
    "length_compliance": "LC %",
    "length_ratio": "LR",
}
_DECIMALS = {"bleu": 2, "chrf": 2, "within_one": 1, "length_compliance": 1, "length_ratio": 2}


def figure(name: str, score: float) -> str:
    return f"{score:.{_DECIMALS.get(name, 3)}f}"


@dataclass(frozen=True, slots=True)
class Text:
    """The lines of a test set in one language, with "" for one that is not translated."""

    written: Sequence[str]
    spoken: Sequence[str]  # without speakers' names and directions, which have no syllables


class Scorecard:
    """The settings give the languages, the syllable counter and the pace."""

    def __init__(self, source: Text, reference: Text, settings: Settings) -> None:
        engine = settings.engine
        target = language(engine.target_language).base
        count = syllable_counter(engine.target_language, engine.counter)
        own = list(map(syllable_counter(engine.source_language, engine.counter), source.spoken))
        budgets = [budget_for(syllables, settings.pace) for syllables in own]
        self._metrics: dict[str, Metric] = {
            "bleu": Bleu(reference.written, target),
            "chrf": Chrf(reference.written),
            "nist": Nist(reference.written, target),
            "synchrony_source": Synchrony(own, count),
            "synchrony_reference": Synchrony(list(map(count, reference.spoken)), count),
            **({"synchrony_budget": Synchrony(budgets, count)} if settings.pace != 1 else {}),
            "within_one": WithinOne(budgets, count),
            "length_compliance": LengthCompliance(source.written),
            "length_ratio": LengthRatio(source.written),
        }
        self.signatures = {name: m.signature for name, m in self._metrics.items() if m.signature}

    def __call__(self, text: Text) -> Scores:
        return {name: metric(_lines(text, metric)) for name, metric in self._metrics.items()}

    def p_values(self, first: Text, second: Text, trials: int, seed: int) -> dict[str, float]:
        return {
            name: randomisation_test(m, _lines(first, m), _lines(second, m), trials, seed).p
            for name, m in self._metrics.items()
        }


def _lines(text: Text, metric: Metric) -> Sequence[str]:
    return text.spoken if isinstance(metric, Synchrony | WithinOne) else text.written
