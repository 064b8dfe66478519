"""How far each translation agrees with the others (DeNero et al. 2009, with chrF's n-grams)."""

from collections.abc import Sequence

import numpy as np

from dubeditor.engines.text.rendering import Floats

_ORDERS = 6
_HASH_BASE = np.uint64(1_000_003)


def agreement(texts: Sequence[str], weights: Floats) -> tuple[Floats, Floats]:
    """Each text's precision and recall of the character n-grams expected under `weights`."""
    bare = [text.replace(" ", "") for text in texts]
    owner = np.repeat(np.arange(len(bare)), [len(text) for text in bare])
    letters = np.frombuffer("".join(bare).encode("utf-32-le"), np.uint32).astype(np.uint64)
    precision, recall = np.zeros((2, len(bare)))
    hashes = np.zeros(len(letters) + 1, np.uint64)
    orders = min(_ORDERS, len(letters))
    for order in range(orders):
        hashes = hashes[:-1] * _HASH_BASE + letters[order:]
        whole = owner[: len(hashes)] == owner[order:]  # not across two texts
        kinds, kind = np.unique(hashes[whole], return_inverse=True)
        cells = owner[order:][whole] * len(kinds) + kind
        counts = np.bincount(cells, minlength=len(bare) * len(kinds)).reshape(len(bare), len(kinds))
        expected = weights @ counts
        shared = np.minimum(counts, expected).sum(1)
        precision += shared / np.maximum(counts.sum(1), 1)
        recall += shared / max(expected.sum(), 1)
    return precision / orders, recall / orders
