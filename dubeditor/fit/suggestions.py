"""Suggestions: wordings asked for on the spot, that start from a line's text and are not kept."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from dubeditor.fit.line import Line
from dubeditor.fit.ranking import rank
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.differences import sound_alike
from dubeditor.script.phrases import obeys, places_of

# How far to go, as a share of the text's syllables, when the budget does not lie that way.
STRIDE = 0.2


class Wish(Enum):
    ENDINGS = auto()
    SHORTER = auto()
    LONGER = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Suggestions:
    wish: Wish
    line: Line  # as it was when they were asked for
    request: Request
    candidates: tuple[Candidate, ...] = ()  # in the order to show
    pending: bool = True
    failure: str = ""

    def answered(self, result: Result) -> Self:
        """With only those candidates that grant the wish."""
        granted = filter(self._grants, result.candidates)
        alpha = 1 if self.wish is Wish.ENDINGS else self.line.alpha
        ranked = tuple(rank(granted, self.line.budget, alpha))
        return replace(self, candidates=ranked, pending=False, failure=result.failure)

    def _grants(self, candidate: Candidate) -> bool:
        text, prefix = candidate.text, self.request.prefix
        if not obeys(text, self.request):
            return False
        match self.wish:
            case Wish.ENDINGS:
                return text.startswith(prefix.rstrip()) and text != prefix.rstrip()
            case Wish.SHORTER:
                return candidate.syllables < self.line.syllables
            case Wish.LONGER:
                return candidate.syllables > self.line.syllables
            case Wish.OTHER:
                return not sound_alike(text, self.line.text)


def ask_for_endings(line: Line, beginning: str) -> Suggestions:
    prefix = re.sub(" +", " ", beginning.lstrip())
    # Typing a word overrules having avoided it.
    banned = tuple(phrase for phrase in line.request.banned if not places_of(phrase, prefix))
    return Suggestions(Wish.ENDINGS, line, replace(line.request, prefix=prefix, banned=banned))


def ask_for_wordings(line: Line, wish: Wish) -> Suggestions:
    direction = {Wish.SHORTER: -1, Wish.LONGER: 1, Wish.OTHER: 0}[wish]
    aim = line.syllables + direction * max(1, round(STRIDE * line.syllables))
    if direction * (line.budget - line.syllables) > 0:
        aim = line.budget
    request = replace(line.request, budget=max(1, aim), like=line.text.strip())
    return Suggestions(wish, line, request)
