"""Notices and progress go to standard error, and leave standard output to results."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Self

lazy from rich import progress
lazy from rich.console import Console

from dubeditor.engines.events import Event, Loading, Ready

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def notify(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """One row a line, never wrapped, so that it can be piped."""
    table = [header, *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(str.ljust, row, widths, strict=True)).rstrip())


class Progress:
    """A bar on a terminal; in a log, one line for each stage."""

    def __init__(self) -> None:
        console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not sys.stderr.isatty(),
        )
        self._stage: tuple[str, int] = ("", 0)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def notify(self, message: str) -> None:
        self._bar.console.out(printable(message))

    def show(self, stage: str, done: int, total: int) -> None:
        if self._bar.disable and stage != self._stage[0]:
            self.notify(stage)
        if (stage, total) != self._stage:
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task(printable(stage), total=total or None)
            self._stage = (stage, total)
        self._bar.update(self._bar.task_ids[0], completed=done)

    def report(self, event: Event) -> None:
        match event:
            case Loading(message, done, total):
                self.show(message, done, total)
            case Ready(notice=notice) if notice:
                self.notify(notice)
