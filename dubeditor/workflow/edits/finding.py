"""Finding lines by their text, character, status or fit, and replacing text in their dubs."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from dubeditor.errors import DubError
from dubeditor.fit.line import NEAR, Line, Status
from dubeditor.formats.files import MAX_CUE_CHARACTERS
from dubeditor.script.phrases import pattern_for
from dubeditor.script.utterance import Utterance
from dubeditor.workflow.adaptation import Adaptation


class Place(StrEnum):
    ANYWHERE = "Anywhere"
    SOURCE = "In the source"
    DUB = "In the dub"
    NOTE = "In notes"

    def texts(self, line: Line) -> Iterable[str]:
        utterance = line.utterance
        texts = {Place.SOURCE: utterance.source, Place.DUB: line.text, Place.NOTE: utterance.note}
        return texts.values() if self is Place.ANYWHERE else [texts[self]]


STATUSES: dict[str, Callable[[Line], bool]] = {
    "Any status": lambda line: True,
    "Not approved": lambda line: line.status is not Status.APPROVED,
    "Untranslated": lambda line: line.misfit is None,
    "Machine": lambda line: line.status is Status.MACHINE,
    "Picked or edited": lambda line: line.status in (Status.PICKED, Status.EDITED),
    "Approved": lambda line: line.status is Status.APPROVED,
    "Revised": lambda line: bool(line.utterance.revised_from),
    "With a note": lambda line: bool(line.utterance.note),
}
FITS: dict[str, Callable[[Line], bool]] = {
    "Any fit": lambda line: True,
    "Misfit": lambda line: abs(line.misfit or 0) > NEAR,
    "Too long": lambda line: (line.misfit or 0) > NEAR,
    "Too short": lambda line: (line.misfit or 0) < -NEAR,
    "Fitting": lambda line: line.misfit is not None and abs(line.misfit) <= NEAR,
}


@dataclass(frozen=True, slots=True)
class Query:
    text: str = ""
    place: Place = Place.ANYWHERE
    whole_words: bool = False
    match_case: bool = False
    character: str | None = None
    status: str = "Any status"
    fit: str = "Any fit"

    @property
    def pattern(self) -> re.Pattern[str]:
        text = unicodedata.normalize("NFC", self.text)
        return pattern_for(text, self.whole_words, self.match_case)

    def admits(self, line: Line) -> bool:
        return (
            self.character in (None, line.utterance.character)
            and STATUSES[self.status](line)
            and FITS[self.fit](line)
            and (not self.text or any(map(self.pattern.search, self.place.texts(line))))
        )


@dataclass(frozen=True, slots=True)
class Replaced:
    lines: int
    withdrawn: int  # approvals


def replace_in_dubs(
    adaptation: Adaptation, lines: Iterable[Line], query: Query, replacement: str
) -> Replaced:
    """One undo step. An approval accepts a length, so it stands while the length does."""
    edited, withdrawn = adaptation.wait_for(
        partial(_replaced, adaptation, lines, query, replacement)
    )
    adaptation.edit("Replace", *edited)
    return Replaced(len(edited), withdrawn)


def _replaced(
    adaptation: Adaptation, lines: Iterable[Line], query: Query, replacement: str
) -> tuple[list[Utterance], int]:
    def in_its_case(found: re.Match[str]) -> str:
        capitalised = found[0][:1].isupper() and query.text[:1].islower()
        return replacement[:1].upper() + replacement[1:] if capitalised else replacement

    edited, withdrawn, pattern = [], 0, query.pattern
    for line in lines:
        text = pattern.sub(in_its_case, line.text) if query.text else line.text
        if text == line.text:
            continue
        if len(text) > max(len(line.text), limit := MAX_CUE_CHARACTERS * len(line.utterance.spans)):
            raise DubError(f"A dub would be longer than the limit of {limit:,} characters.")
        dub = adaptation.typed(line.utterance, re.sub("  +", " ", text).strip(" "))
        approved = line.utterance.approved and dub.syllables == line.syllables
        withdrawn += line.utterance.approved and not approved
        edited.append(replace(line.utterance, dub=dub, approved=approved))
    return edited, withdrawn
