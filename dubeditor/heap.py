"""Keeps a process that runs all day from growing, or from stalling to tidy up."""

import ctypes
import gc
import platform
import sys

_NEVER = 2**30


def leave_full_collections_to_pauses() -> None:
    """One takes 50 ms with a long episode open. What is loaded by now is never scanned again."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)


def return_free_memory() -> None:
    """glibc keeps the gaps that freed blocks leave, until it is asked for them."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
