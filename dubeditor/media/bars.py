"""The black bars around a letterboxed or pillarboxed picture."""

import numpy as np
from numpy.typing import NDArray

Luma = NDArray[np.uint8]  # rows × columns, from black at 0 to white at 255

BLACK = 6  # the most that compression adds to a bar
DEEPEST = 0.35  # of the frame; an upright phone video in a 16:9 frame leaves 0.34 at each side
MOST_LETTERING = 0.2  # of a bar: a burned-in timecode or subtitle


def within_bars(luma: Luma) -> tuple[slice, slice]:
    """The rows and columns of the picture itself."""
    lit = luma > BLACK
    rows = _between_bars(lit)
    return rows, _between_bars(lit[rows].T)


def _between_bars(lit: NDArray[np.bool_]) -> slice:
    """Bars come in equal pairs, which tells them from a dark sky or floor."""
    shares = lit.mean(axis=1)
    depths = int(np.argmax(shares > 0)), int(np.argmax(shares[::-1] > 0))
    for depth in sorted(depths, reverse=True):
        if 0 < depth <= DEEPEST * len(shares):
            lettering = max(shares[:depth].mean(), shares[-depth:].mean())
            if lettering <= MOST_LETTERING:
                return slice(depth, -depth)
    return slice(None)
