"""What an engine is asked, and what it answers."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    budget: int  # syllables
    prefix: str = ""  # every candidate begins with this
    required: tuple[str, ...] = ()  # words or phrases
    banned: tuple[str, ...] = ()
    like: str = ""  # a translation whose wording the search should stay near


class Candidate(Struct, frozen=True, gc=False):
    """An episode has tens of thousands, and none is in a cycle, so the collector skips them."""

    text: str
    syllables: int
    translation_score: float  # higher is better; on the scale of a mean log probability per token
    omitted: tuple[str, ...] = ()  # words of the source that it leaves out
    origin: tuple[str, ...] = ()  # the engines that offered it


def of_several_engines(candidates: Iterable[Candidate]) -> bool:
    return len({origin for candidate in candidates for origin in candidate.origin}) > 1


@dataclass(frozen=True, slots=True)
class Result:
    request: Request
    candidates: tuple[Candidate, ...]  # best translation score first
    failure: str = ""  # why there are none
    notice: str = ""  # why they come from a lesser model than the best listed
