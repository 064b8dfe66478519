"""Asks the dictionary in the background, and remembers its answers."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, Signal

from dubeditor.errors import DubError
from dubeditor.workflow.spelling.speller import Speller


class Proofreader(QObject):
    answered = Signal()
    failed = Signal(str)

    def __init__(self, speller: Speller, parent: QObject) -> None:
        super().__init__(parent)
        self._speller = speller
        self._thread = ThreadPoolExecutor(1, "spelling")
        self._asked: set[str] = set()
        self.verdicts: dict[str, bool] = {}
        self.suggestions: dict[str, list[str]] = {}

    def check(self, words: Iterable[str]) -> None:
        if new := sorted(set(words) - self._asked):
            self._asked.update(new)
            self._ask(lambda: self.verdicts.update(self._speller.verdicts(new)))

    def suggest(self, word: str) -> None:
        self._ask(lambda: self.suggestions.update({word: self._speller.suggestions(word)}))

    def close(self) -> None:
        self.blockSignals(True)
        self._speller.interrupt()  # a dictionary can take seconds to load
        self._thread.shutdown(cancel_futures=True)
        self._speller.close()
        self.deleteLater()

    def _ask(self, question: Callable[[], None]) -> None:
        def run() -> None:
            try:
                question()
            except DubError as error:
                self.failed.emit(str(error))
            else:
                self.answered.emit()

        self._thread.submit(run)
