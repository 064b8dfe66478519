"""Hunspell in a process of its own: it holds the GIL while it loads and while it suggests."""

import multiprocessing
import signal
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import cast

from dubeditor.errors import FileError


class Speller:
    """Its questions wait for their answers, so ask from one thread that is not the window's."""

    def __init__(self, dictionary: Path, language: str) -> None:
        self.dictionary = dictionary
        context = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(self._far_end, dictionary, language), name="speller", daemon=True
        )

    def verdicts(self, words: Sequence[str]) -> dict[str, bool]:
        return cast(dict[str, bool], self._ask(list(words)))

    def suggestions(self, word: str) -> list[str]:
        return cast(list[str], self._ask(word))

    def close(self) -> None:
        if self._process.pid:
            self._process.kill()
            self._process.join()
        self._far_end.close()
        self._pipe.close()

    def _ask(self, question: list[str] | str) -> object:
        try:
            if not self._process.pid:
                with self._far_end:
                    self._process.start()
            self._pipe.send(question)
            return self._pipe.recv()
        except (EOFError, OSError):
            raise FileError(self.dictionary, "the dictionary cannot be read") from None


def _serve(pipe: Connection, dictionary: Path, language: str) -> None:
    from dubeditor.workflow.spelling.lexicon import Lexicon

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the window has gone, or it will hear that this has
        lexicon = Lexicon(dictionary, language)
        while True:
            question = pipe.recv()
            if isinstance(question, str):
                pipe.send(lexicon.suggestions(question))
            else:
                pipe.send({word: lexicon.knows(word) for word in question})
