"""Constraint Grammar analysis by Apertium's programs, where they are installed."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Self

from dubeditor.engines.phrase.factors import Reading, unread
from dubeditor.engines.phrase.tokens import JOINT
from dubeditor.errors import DubError
from dubeditor.speech.languages import language

_PROGRAMS = ("lt-proc", "cg-proc", "apertium-tagger")
_LINES_AT_ONCE = 4000
_RESERVED = re.compile(rf"[\\^$/<>@\[\]{{}}*#+~|\x00-\x09\x0b-\x1f{JOINT}]")  # in its stream format
_UNIT = re.compile(r"\^([^/$]*)/([^$]*)\$")
_TAG = re.compile(r"<([^>]*)>")


class Apertium:
    name = "Apertium's Constraint Grammar"
    has_lemmas = has_tags = True

    def __init__(self, stem: Path) -> None:
        self._commands = (
            ["lt-proc", "-w", "-e", f"{stem}.automorf.bin"],
            ["cg-proc", "-w", f"{stem}.rlx.bin"],
            ["apertium-tagger", "-g", "-p", f"{stem}.prob"],
        )

    @classmethod
    def find(cls, code: str) -> Self | None:
        """The analyser of any installed pair that translates from this language."""
        programs = [shutil.which(program) for program in _PROGRAMS]
        if not (programs[0] and all(programs)):
            return None
        data = Path(programs[0]).resolve().parents[1] / "share" / "apertium"
        for rules in sorted(data.glob(f"*/{language(code).iso3}-*.rlx.bin")):
            stem = rules.with_name(rules.name.removesuffix(".rlx.bin"))
            if all(Path(f"{stem}.{kind}").exists() for kind in ("automorf.bin", "prob")):
                return cls(stem)
        return None

    def analyse(self, lines: Sequence[Sequence[str]]) -> Iterator[list[Reading]]:
        parts = (lines[at : at + _LINES_AT_ONCE] for at in range(0, len(lines), _LINES_AT_ONCE))
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            yield from map(
                _readings, lines, chain.from_iterable(pool.map(self._run, parts)), strict=True
            )
        finally:
            pool.shutdown(cancel_futures=True)

    def _run(self, lines: Sequence[Sequence[str]]) -> list[str]:
        data = _RESERVED.sub("", "".join(" ".join(line) + " \n" for line in lines)).encode()
        for command in self._commands:
            done = subprocess.run(command, input=data, capture_output=True, check=False)
            if done.returncode:
                raise DubError(f"{command[0]} failed: {done.stderr.decode(errors='replace')[:300]}")
            data = done.stdout
        answers = data.decode().split("\n")[: len(lines)]
        if len(answers) < len(lines):
            raise DubError("Apertium left lines unanalysed.")
        return answers


def _readings(tokens: Sequence[str], answer: str) -> list[Reading]:
    """Apertium cuts words in its own way, so its units are matched to ours by their letters."""
    units = {}
    text, position = " ".join(tokens), 0
    for surface, analysis in _UNIT.findall(answer):
        if (start := text.find(surface, position)) >= 0:
            for word in surface.split():
                units[text.index(word, start), word] = analysis, word != surface
            position = start + len(surface)
    readings, position = [], 0
    for token in tokens:
        readings.append(_reading(token, *units.get((position, token), ("*", False))))
        position += len(token) + 1
    return readings


@lru_cache(2**18)
def _reading(token: str, analysis: str, in_phrase: bool) -> Reading:
    """A compound takes the tags of its last part. In a phrase, each word is its own lemma."""
    parts = analysis.split("+")
    tags = _TAG.findall(parts[-1])
    if not (tags and token[0].isalpha()):
        return unread(token)
    lemma = token if in_phrase else "".join(part.partition("<")[0] for part in parts)
    return Reading(lemma.lower(), tags[0], ".".join(tags))
