"""Keeps a process that runs all day from growing."""

import ctypes
import platform
import sys


def return_free_memory() -> None:
    """glibc keeps the gaps that freed blocks leave, until it is asked for them."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
