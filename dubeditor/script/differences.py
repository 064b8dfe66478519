"""Which words set one wording apart from another."""

import re
from difflib import SequenceMatcher

_WORD = re.compile(r"[^\s.,;:!?¡¿…\"„“”«»()/]+")


def differing_words(text: str, reference: str) -> list[tuple[int, int]]:
    """The (start, end) of each run of words in `text` that `reference` lacks in that place.

    Case and punctuation are not heard, so they make no difference.
    """
    words = list(_WORD.finditer(text))
    matcher = SequenceMatcher(
        a=_WORD.findall(reference.casefold()),
        b=[word[0].casefold() for word in words],
        autojunk=False,
    )
    return [
        (words[first].start(), words[last - 1].end())
        for kind, _, _, first, last in matcher.get_opcodes()
        if kind in ("insert", "replace")
    ]


def sound_alike(text: str, other: str) -> bool:
    return _WORD.findall(text.casefold()) == _WORD.findall(other.casefold())
