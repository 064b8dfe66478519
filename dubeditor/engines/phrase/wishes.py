"""What a translator asks of a translation, and what any has to keep."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from dubeditor.engines.phrase.tokens import tokenise
from dubeditor.engines.text.lexicon import is_negated

_WORD = re.compile(r"[^\W_]+")


def stretches_of(phrases: Sequence[str], forms: Sequence[str]) -> list[tuple[int, int]]:
    """Where they stand in a source. A glossary puts its translations there."""
    small = [form.casefold() for form in forms]
    return [
        (start, start + len(words))
        for words in (tokenise(phrase.casefold()) for phrase in phrases)
        for start in range(len(small))
        if small[start : start + len(words)] == words
    ]


def sound(texts: Sequence[str], best: str, source: str, language: str) -> Iterator[int]:
    """Those with the best's negation, names and numbers. Of twins in all but marks, the first."""
    shared = set(_WORD.findall(source)).intersection(_WORD.findall(best))
    names = {word for word in shared if word.istitle() and not source.startswith(word)}

    def essence(text: str) -> tuple[object, ...]:
        words = _WORD.findall(text)
        numbers = list(filter(str.isdigit, words))
        return bool(words), is_negated(text, language), names.issubset(words), numbers

    wanted, seen = essence(best), set()
    for at, text in enumerate(texts):
        letters = "".join(_WORD.findall(text)).casefold()
        if letters not in seen and essence(text) == wanted:
            seen.add(letters)
            yield at


def completed(typed: str, translation: str) -> str:
    """What is typed, and the translation from where that leaves off."""
    if translation[: len(typed)].lower() == typed.lower():
        return typed + translation[len(typed) :]
    words, said = translation.split(), typed.casefold().strip()
    cut = min(
        range(len(words) + 1),
        key=lambda cut: Levenshtein.distance(said, " ".join(words[:cut]).casefold()),
    )
    gap = "" if typed[-1].isspace() or cut == len(words) else " "
    return typed + gap + " ".join(words[cut:])
