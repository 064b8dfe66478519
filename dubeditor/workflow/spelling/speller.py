"""Hunspell in a process of its own: it holds the GIL while it loads and while it suggests."""

from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import cast

from dubeditor.children import Child
from dubeditor.errors import DubError, FileError
lazy from dubeditor.workflow.spelling.lexicon import Lexicon


class Speller:
    """Its questions wait for their answers, so ask from one thread that is not the window's."""

    def __init__(self, dictionary: Path, language: str) -> None:
        self.dictionary, self._language = dictionary, language
        self._child: Child | None = None

    def verdicts(self, words: Sequence[str]) -> dict[str, bool]:
        return cast(dict[str, bool], self._ask(list(words)))

    def suggestions(self, word: str) -> list[str]:
        return cast(list[str], self._ask(word))

    def interrupt(self) -> None:
        """From any thread. A question that is waiting fails."""
        if self._child:
            self._child.kill()

    def close(self) -> None:
        if self._child:
            self._child.close()

    def _ask(self, question: list[str] | str) -> object:
        self._child = self._child or Child("Hunspell", _serve, self.dictionary, self._language)
        try:
            return self._child.exchange(question)
        except DubError:
            raise FileError(self.dictionary, "the dictionary cannot be read") from None


def _serve(pipe: Connection, dictionary: Path, language: str) -> None:
    lexicon = Lexicon(dictionary, language)
    while True:
        question = pipe.recv()
        if isinstance(question, str):
            pipe.send(lexicon.suggestions(question))
        else:
            pipe.send({word: lexicon.knows(word) for word in question})
