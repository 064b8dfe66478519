"""Long work in another process, whose reports arrive as signals."""

import threading
from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import Connection
from typing import cast

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance

from dubeditor.children import Child
from dubeditor.errors import DubError

# Takes a function to report to. It is pickled, so it is a module's function or a partial of one.
Work = Callable[[Callable[[object], None]], object]


class Errand(QObject):
    """One at a time: starting another cancels it. A cancelled one is not heard from again."""

    reported = Signal(object)
    finished = Signal(object)  # what the work returned
    failed = Signal(str)
    _arrived = Signal(object, object, object)  # the child, the signal to emit, and its value

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._child: Child | None = None
        self._arrived.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> bool:
        return self._child is not None

    def start(self, name: str, work: Work) -> None:
        self.cancel()
        self._child = Child(name, _run, work)
        self._listener = threading.Thread(target=self._listen, args=(self._child,), daemon=True)
        self._listener.start()

    def cancel(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            self._listener.join()

    def _listen(self, child: Child) -> None:
        with closing(child):
            try:
                done = False
                while not done:
                    done, value = cast(tuple[bool, object], child.exchange())
                    self._arrived.emit(child, self.finished if done else self.reported, value)
            except DubError as error:
                self._arrived.emit(child, self.failed, str(error))

    def _pass_on(self, child: Child, signal: SignalInstance, value: object) -> None:
        if child is self._child:
            if signal != self.reported:
                self.cancel()
            signal.emit(value)


def _run(pipe: Connection, work: Work) -> None:
    pipe.send((True, work(lambda report: pipe.send((False, report)))))
