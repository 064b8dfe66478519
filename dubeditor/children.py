"""Work in a process of its own, which can be stopped at any moment, or crash."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from dubeditor.errors import DubError

_NICENESS = 3  # much more, and any busy program starves the work
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


@dataclass(frozen=True, slots=True)
class _Failure:
    message: str


class Child:
    """Runs `work(pipe, *arguments)`. `name` is what messages call it, as in "The analysis"."""

    def __init__(self, name: str, work: Callable[..., None], *arguments: object) -> None:
        self._name = name
        # A forked child would inherit Qt's threads and the project's lock.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(name, work, far_end, *arguments), name=name, daemon=True
        )
        with far_end:
            self._process.start()
        _lower_priority(self._process)

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def exchange(self, *messages: object) -> object:
        """Send these, and wait for the child's next message. Its failure is raised here."""
        try:
            for message in messages:
                self._pipe.send(message)
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise DubError(f"{self._name} stopped unexpectedly.") from error
        if isinstance(answer, _Failure):
            raise DubError(answer.message)
        return answer

    def kill(self) -> None:
        """Any thread may call this. Whoever waits for the child then gets a DubError."""
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(name: str, work: Callable[..., None], pipe: Connection, *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        work(pipe, *arguments)
    except EOFError, ConnectionError:
        return  # the parent has gone
    except DubError as error:
        pipe.send(_Failure(str(error)))
    except Exception as error:
        traceback.print_exc()
        pipe.send(_Failure(f"{name} failed: {error!r}"))


def _lower_priority(process: BaseProcess) -> None:
    """The work takes every core, from its first import on, and the window has to stay smooth."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        handle = c_void_p(process.sentinel)
        windll.kernel32.SetPriorityClass(handle, _BELOW_NORMAL_PRIORITY_CLASS)
    elif process.pid:
        with suppress(ProcessLookupError):  # it has ended already
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
