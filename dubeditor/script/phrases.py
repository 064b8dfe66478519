"""Words and phrases that a translator points at, and where they stand in a text."""

import re
from functools import lru_cache

from dubeditor.script.candidate import Request
from dubeditor.script.wording import UNSPACED
from dubeditor.speech.words import WORD

_SPACED = rf"[^\W{UNSPACED}]"


def phrase_at(text: str, start: int, end: int) -> str:
    """The whole words that a selection touches; for a cursor, the word at it or else before it."""
    words = list(WORD.finditer(text))
    if start == end:
        chosen = [word for word in words if word.start() <= start][-1:] or words[:1]
    else:
        chosen = [word for word in words if word.start() < end and word.end() > start]
    return " ".join(text[chosen[0].start() : chosen[-1].end()].split()) if chosen else ""


def places_of(phrase: str, text: str) -> list[tuple[int, int]]:
    """Each (start, end) at which it stands as whole words, in any letter case."""
    return [found.span() for found in pattern_for(phrase.strip()).finditer(text)]


def obeys(text: str, request: Request) -> bool:
    """Whether a text has every word that is required, and none that is banned."""
    return all(places_of(phrase, text) for phrase in request.required) and not any(
        places_of(phrase, text) for phrase in request.banned
    )


@lru_cache(maxsize=1024)
def pattern_for(phrase: str, whole_words: bool = True, match_case: bool = False) -> re.Pattern[str]:
    """Any space matches any other, and a straight apostrophe a curly one."""
    words = re.sub("['’]", "['’]", r"\s+".join(map(re.escape, re.split(r"\s+", phrase))))
    edge = rf"(?:(?<!{_SPACED})|(?!{_SPACED}))" if whole_words else ""
    return re.compile(edge + words + edge, 0 if match_case else re.IGNORECASE)
