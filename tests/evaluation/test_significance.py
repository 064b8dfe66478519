from itertools import product

import pytest
import sacrebleu

from dubeditor.evaluation import significance
from dubeditor.evaluation.length import Synchrony
from dubeditor.evaluation.overlap import Bleu, Chrf, Nist
from dubeditor.evaluation.significance import randomisation_test

REFERENCES, FIRST, SECOND = zip(
    ("the dog is in the house", "the dog is in the house", "a dog is at the house"),
    ("we leave at six in the morning", "we leave at six tomorrow", "we go at six in the morning"),
    ("she never told me her name", "she never told me her name", "she did not say"),
    ("it was too late to call", "it was too late to ring", ""),
    ("nobody knows where he went", "no one knows where he went", "nobody knows"),
    ("close the door behind you", "shut the door", "close the door behind you now"),
    strict=True,
)
METRICS = [Bleu(REFERENCES), Chrf(REFERENCES), Nist(REFERENCES), Synchrony([24] * 6, len)]


@pytest.mark.parametrize("metric", METRICS, ids=lambda metric: type(metric).__name__)
def test_p_is_near_that_of_all_possible_swaps(metric):
    observed = abs(metric(FIRST) - metric(SECOND))
    ways = product(*(((a, b), (b, a)) for a, b in zip(FIRST, SECOND, strict=True)))
    systems = (zip(*way, strict=True) for way in ways)
    exact = sum(abs(metric(a) - metric(b)) >= observed - 1e-9 for a, b in systems) / 64

    difference = randomisation_test(metric, FIRST, SECOND, trials=4000)
    assert (difference.first, difference.second) == (metric(FIRST), metric(SECOND))
    assert difference.p == pytest.approx(exact, abs=0.025)
    assert randomisation_test(metric, SECOND, FIRST, trials=4000).p == difference.p


@pytest.mark.parametrize("metric", METRICS, ids=lambda metric: type(metric).__name__)
def test_one_differing_line_or_none_proves_nothing(metric):
    assert randomisation_test(metric, FIRST, FIRST, trials=99).p == 1
    assert randomisation_test(metric, FIRST, (*FIRST[:5], SECOND[5]), trials=99).p == 1


def test_the_seed_alone_decides_the_trials(monkeypatch):
    first, other = (randomisation_test(METRICS[2], FIRST, SECOND, 999, seed).p for seed in (1, 2))
    monkeypatch.setattr(significance, "_SWAPS_AT_ONCE", 100)
    assert first == randomisation_test(METRICS[2], FIRST, SECOND, 999, 1).p != other


def test_a_clear_lead_gets_the_least_p(shared_data):
    references, strong, weak = (
        (shared_data / "dialogue" / name).read_text("utf-8").splitlines()
        for name in (
            "isometric.fr",
            "isometric_systems/strong-baseline-unconstrained.fr",
            "isometric_systems/weak-baseline.fr",
        )
    )
    difference = randomisation_test(Bleu(references), strong, weak, trials=999)
    assert difference.second == sacrebleu.corpus_bleu(weak, [references]).score
    assert difference.p == 1 / 1000
