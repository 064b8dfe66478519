import numpy as np
import pytest

from dubeditor.engines.phrase.tuning import best_step
from dubeditor.evaluation.overlap import Bleu

LINES, LISTED = 12, 8
STARTS = np.arange(LINES + 1) * LISTED


def lists(random):
    """Translations are references with some words changed and the end cut."""
    references = random.integers(50, size=(LINES, 20))
    bleu, statistics = Bleu([" ".join(map(str, words)) for words in references]), []
    for line, words in enumerate(references):
        for share in random.uniform(0, 0.5, LISTED):
            own = np.where(random.random(20) < share, 99, words)[: random.integers(15, 21)]
            statistics.append(bleu.line_statistics(line, " ".join(map(str, own))))
    return bleu, np.array(statistics, float)


@pytest.mark.parametrize("seed", range(10))
def test_no_point_of_a_grid_beats_the_step(seed):
    random = np.random.default_rng(seed)
    bleu, statistics = lists(random)
    scores, sample = random.normal(size=LINES * LISTED), random.integers(1, 4, LINES).astype(float)
    # Counts, as many features are, give parallel lines.
    slopes = random.normal(0, 3, len(scores)).round(0 if seed % 2 else 6)

    def merits(steps):
        picks = (scores + steps[:, None] * slopes).reshape(-1, LINES, LISTED).argmax(2)
        return bleu.scores(sample @ statistics[STARTS[:-1] + picks])

    step = best_step(STARTS, scores, slopes, statistics, sample)
    # It gives up a tenth of a point for a step that is shorter by 1.
    assert merits(np.array([step]))[0] >= merits(np.linspace(-1, 1, 1001)).max() - 0.11


def test_a_weight_that_changes_nothing_stays():
    random = np.random.default_rng(0)
    statistics, scores = lists(random)[1], random.normal(size=LINES * LISTED)
    assert best_step(STARTS, scores, np.ones(len(scores)), statistics, np.ones(LINES)) == 0
