"""What is known of a word beside its form, and who can tell."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol


class Factor(IntEnum):
    FORM = 0
    LEMMA = 1
    POS = 2
    MORPHOLOGY = 3


class Reading(NamedTuple):
    lemma: str
    pos: str
    morphology: str  # with the part of speech in front, as "n.ut.pl.def"


def unread(token: str) -> Reading:
    """A mark is its own part of speech; of a word, only the shape shows."""
    if not token[0].isalnum():
        return Reading(token, token, token)
    shape = "num" if token[0].isdigit() else "name" if token[0].isupper() else "unknown"
    return Reading(token.lower(), shape, shape)


class Analyser(Protocol):
    name: str  # for the user
    has_lemmas: bool
    has_tags: bool

    def analyse(self, lines: Sequence[Sequence[str]]) -> Iterator[list[Reading]]:
        """A reading for each token of each line."""
