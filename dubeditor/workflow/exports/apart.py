"""A long document is put together in a process of its own, as a thread would share the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from multiprocessing.connection import Connection
from typing import cast

from dubeditor.children import Child

_PULSE_S = 0.1


def made_apart(make: Callable[[], bytes], pulse: Callable[[], None]) -> bytes:
    """`make` is pickled. `pulse` is called until it is done, and cancels by raising."""
    with closing(Child("The export", _serve)) as child:
        data = child.exchange(make)
        while data is None:
            pulse()
            data = child.exchange()
    pulse()
    return cast(bytes, data)


def _serve(pipe: Connection) -> None:
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(pipe.recv())
        while not wait([outcome], _PULSE_S).done:
            pipe.send(None)
    pipe.send(outcome.result())
