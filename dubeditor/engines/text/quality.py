"""Score the translations of one sentence for meaning."""

from collections.abc import Sequence

import numpy as np

from dubeditor.engines.text.address import Address, address_in, leans_informal
from dubeditor.engines.text.combining import Wording
from dubeditor.engines.text.consensus import agreement
from dubeditor.engines.text.draft import Draft
from dubeditor.engines.text.omissions import omissions
from dubeditor.engines.text.rendering import Floats, Rendering, beliefs

# All fitted on the development sets; docs/search.md says how.
_SHARPNESS = 0.35
_FLUENCY, _FAVOURITE, _FAVOURITE_FADE = 0.4, 0.2, 4.0
_PRECISION, _RECALL = 2.1, 2.4
_TRIMMED = (0.15, 0.3, 0.6)  # by roughness
_INFORMAL = 0.35
_SLOPE, _STEEPNESS = 0.1, 2.4


def by_probability(draft: Draft) -> list[Wording]:
    """The paper's score: the mean log probability of a token."""
    if not draft.usable:
        return []
    restore, lost = draft.spelling.restore, draft.spelling.lost
    left_out = [words + lost for words in omissions(list(map(restore, draft.words)), draft.usable)]
    return [
        Wording(restore(r.text), r.syllables, r.mean_log_probability, len(r.gains), omitted)
        for r, omitted in zip(draft.usable, left_out, strict=True)
    ]


def by_consensus(draft: Draft) -> list[Wording]:
    """The model's best mean log probability, less what each translation falls short by.

    Probability alone does not notice a lost word. Agreement with the other translations does.
    """
    renderings = draft.usable
    if not renderings:
        return []
    weights = beliefs(renderings, _SHARPNESS)
    fluency = np.array([r.mean_log_probability for r in renderings])
    trimmed = np.array([r.trimmed for r in renderings])
    best = fluency[trimmed == trimmed[0]].max()  # a shorter source makes any model surer
    forms = [address_in(r.text, draft.target.base) for r in renderings]

    merit = _merit(renderings, weights, np.minimum(0, fluency - best))
    merit -= [_TRIMMED[r.trim.roughness] * r.trimmed for r in renderings]
    if leans_informal(draft.text, draft.target.base):
        merit += [_INFORMAL * ((f == Address.INFORMAL) - (f == Address.FORMAL)) for f in forms]
    shortfall = merit.max() - merit
    # Slight differences are nearly free. Past 1, only the end of the slider buys fit with sense.
    scores = best - _SLOPE * shortfall - _STEEPNESS * np.minimum(shortfall**3, shortfall)
    tokens = float(weights @ [len(r.gains) for r in renderings])
    wordings = [
        wording._replace(score=score, tokens=tokens, address=form)
        for wording, score, form in zip(by_probability(draft), scores.tolist(), forms, strict=True)
    ]
    # A rough trim is a last resort, and offered only where its length has nothing better.
    top = {w.syllables: w for w in sorted(wordings, key=lambda wording: wording.score)}
    pairs = zip(wordings, renderings, strict=True)
    return [w for w, rendering in pairs if not rendering.trim.roughness or top[w.syllables] is w]


def _merit(renderings: Sequence[Rendering], weights: Floats, lag: Floats) -> Floats:
    """`lag` is each one's mean log probability behind the best."""
    precision, recall = agreement([rendering.text for rendering in renderings], weights)
    favourite: Floats = np.exp(_FAVOURITE_FADE * lag)
    return _FLUENCY * lag + _FAVOURITE * favourite + _PRECISION * precision + _RECALL * recall
