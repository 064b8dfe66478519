"""What a check finds."""

import re
from collections.abc import Iterable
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
_MOMENT = re.compile(r" at \d+(?:[:.]\d+)+")


@dataclass(frozen=True, slots=True)
class Problem:
    line_id: int
    kind: Kind
    message: str  # whole sentences

    def is_among(self, messages: Iterable[str]) -> bool:
        """It is still the same problem when the line that it points to has moved in time."""
        return any(_MOMENT.sub("", each) == _MOMENT.sub("", self.message) for each in messages)
