"""The best distinct translations among the paths that a search has left."""

from heapq import heapify, heappop, heappush
from typing import Any

import numpy as np

from dubeditor.engines.phrase.arrays import Floats, Ints, Records, compiled, mixed
from dubeditor.engines.phrase.stacks import NOTHING
from dubeditor.engines.phrase.system import Feature

_FEATURES = len(Feature)


@compiled
def best_paths(
    pool: Records, ends: Ints, choices: Records, count: int
) -> tuple[Ints, Floats, Floats]:
    """Best first: their choices (paths, steps) padded with NOTHING, their scores and features.

    It searches backwards. A hypothesis knows the best way to it, so whole paths come out in order.
    """
    # The loss against the best, the hypothesis reached, a hash of the words after it, and a link.
    queue: list[tuple[Any, Any, int, int]] = [
        (-np.float64(pool[end]["score"]), np.int64(end), 0, NOTHING) for end in ends
    ]
    heapify(queue)
    links = [(0, NOTHING)]  # a step, and the link of the step after it
    seen, found = {(NOTHING, 0)}, [(0.0, 0)][:0]
    while queue and len(found) < count:
        loss, at, words, link = heappop(queue)
        if (at, words) in seen:
            continue
        seen.add((at, words))
        if at == 0:
            found.append((-loss, link))
            continue
        step = at
        while step != NOTHING:
            choice, longer = choices[pool[step]["choice"]], words
            for place in range(choice["length"] - 1, -1, -1):
                longer = mixed(longer, choice["spellings"][place])
            links.append((step, link))
            worse = loss + pool[at]["score"] - pool[step]["score"]
            heappush(queue, (worse, np.int64(pool[step]["previous"]), longer, len(links) - 1))
            step = pool[step]["rival"]
    return _followed(found, links, pool, choices)


@compiled
def _followed(
    found: list[tuple[float, int]], links: list[tuple[int, int]], pool: Records, choices: Records
) -> tuple[Ints, Floats, Floats]:
    paths = np.full((len(found), choices["end"].max()), NOTHING)
    scores, features = np.empty(len(found)), np.zeros((len(found), _FEATURES), np.float32)
    for at, (score, link) in enumerate(found):
        scores[at], place = score, 0
        while link != NOTHING:
            step, link = links[link]
            paths[at, place] = pool[step]["choice"]
            features[at] += choices[pool[step]["choice"]]["features"]
            features[at, : len(pool[step]["features"])] += pool[step]["features"]
            place += 1
    return paths, scores, features
