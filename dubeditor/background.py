"""Work in a process of its own, so that it can be stopped at any moment, or crash."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

_NICENESS = 3  # much more, and any busy program starves the work
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def start_child(
    name: str, work: Callable[..., None], *arguments: object
) -> tuple[BaseProcess, Connection]:
    """`work` gets the far end of the pipe, and then the arguments."""
    # A forked child would inherit Qt's threads and the project's lock.
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=_run, args=(work, far_end, *arguments), name=name, daemon=True)
    with far_end:
        process.start()
    return process, pipe


def _run(work: Callable[..., None], *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    _lower_priority()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    work(*arguments)


def _lower_priority() -> None:
    """The work takes every core, and the window has to stay smooth."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
