"""Score the translations of one sentence for meaning."""

import numpy as np

from dubeditor.engines.text.combining import Wording
from dubeditor.engines.text.consensus import agreement
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.rendering import beliefs

_SHARPNESS = 0.4


def by_probability(draft: Draft) -> list[Wording]:
    """The paper's score: the mean log probability of a token."""
    return [
        Wording(draft.restore(r.text), r.syllables, r.mean_log_probability, r.tokens, omitted)
        for r, omitted in zip(draft.usable, draft.omissions(), strict=True)
    ]


def by_consensus(draft: Draft) -> list[Wording]:
    renderings = draft.usable
    if not renderings:
        return []
    weights = beliefs(renderings, _SHARPNESS)
    precision, recall = agreement([r.text for r in renderings], weights)
    fluency = np.array([r.mean_log_probability for r in renderings])
    scores = 0.4 * fluency + 2.2 * (precision - precision.max()) + 1.8 * (recall - recall.max())
    tokens = float(weights @ [r.tokens for r in renderings])
    return [
        wording._replace(score=score, tokens=tokens)
        for wording, score in zip(by_probability(draft), scores.tolist(), strict=True)
    ]
