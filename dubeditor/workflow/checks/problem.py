"""What a check finds."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    UNTRANSLATED = "untranslated"
    OVER = "over"
    UNDER = "under"
    FAST = "fast"
    GLOSSARY = "glossary"
    NUMBER = "number"
    ADDRESS = "address"
    OVERLAP = "overlap"


# Approving a line accepts its length. What it says, and when, can still be wrong.
ACCEPTED_BY_APPROVAL = frozenset([Kind.OVER, Kind.UNDER, Kind.FAST])


@dataclass(frozen=True, slots=True)
class Problem:
    line_id: int
    kind: Kind
    message: str  # whole sentences
