"""What the modules here share to work on arrays."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Records = NDArray[Any]  # of a structured type
Record = Any  # one of those


_ODD = 0x2545F4914F6CDD1D


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """To machine code, which is kept on disk and lets other threads run."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


@compiled
def mixed(key: int, value: int) -> int:
    """One more value into a 64-bit hash."""
    key = (key + value + 1) * _ODD
    return key ^ (key >> 29)


@compiled
def key_of(values: Ints) -> int:
    key = 0
    for value in values:
        key = mixed(key, value)
    return key


def places_of(keys: Ints, key: int) -> slice:
    """Where it stands among sorted keys."""
    return slice(keys.searchsorted(key, "left"), keys.searchsorted(key, "right"))
