"""Runs the checks, and remembers what they found so that only changed lines are checked again."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from dubeditor.fit.delivery import is_timed
from dubeditor.fit.line import Line
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.checks.cast import Speech, overlaps, speech_of, switches
from dubeditor.workflow.checks.lines import problems_of
from dubeditor.workflow.checks.problem import Problem


@dataclass(slots=True)
class _Record:
    line: Line
    speech: Speech
    problems: list[Problem] | None = None  # of the line alone; None until it is checked


def _alike(old: Line, new: Line) -> bool:
    """Moving α makes every line anew, and changes the text of few."""
    return old is new or (
        old.utterance is new.utterance
        and (old.dub, old.budget, old.failure) == (new.dub, new.budget, new.failure)
    )


class Checker:
    """`compare` comes first, then `check` for each line. Both start again after any change."""

    def __init__(self, adaptation: Adaptation) -> None:
        self._adaptation = adaptation
        self._settings = adaptation.settings
        self._records: dict[int, _Record] = {}
        self._speeches: list[Speech] = []
        self._between: dict[int, list[Problem]] = {}

    def compare(self) -> Iterator[None]:
        """Hold the lines against one another, in steps between which the caller can pause."""
        old, new = self._settings, self._adaptation.settings
        if (old.engine, old.glossary) != (new.engine, new.glossary):
            self._records.clear()
        self._settings = new
        speeches = []
        for line_id, line in self._adaptation.lines.items():
            record = self._records.get(line_id)
            if record is None or not _alike(record.line, line):
                timed = is_timed(self._adaptation.script, line.utterance)
                record = self._records[line_id] = _Record(line, speech_of(line, new.engine, timed))
            record.line = line
            speeches.append(record.speech)
            yield
        if speeches != self._speeches:
            between = defaultdict(list)
            for check in (switches, overlaps):
                for problem in check(speeches):
                    between[problem.line_id].append(problem)
                yield
            self._speeches, self._between = speeches, between

    def check(self, line_id: int) -> list[Problem]:
        record = self._records[line_id]
        if record.problems is None:
            record.problems = problems_of(record.line, self._settings, record.speech.timed)
        found = record.problems + self._between.get(line_id, [])
        return [each for each in found if not each.is_among(record.line.utterance.waived)]

    def check_now(self, *line_ids: int) -> list[Problem]:
        for _ in self.compare():
            pass
        return [problem for line_id in line_ids for problem in self.check(line_id)]


def all_problems(adaptation: Adaptation) -> list[Problem]:
    """In script order."""
    return Checker(adaptation).check_now(*adaptation.lines)
