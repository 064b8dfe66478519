"""The words of a dub that a dictionary has to judge, and those that the project vouches for."""

import re
import unicodedata
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace

from dubeditor.workflow.adaptation import Adaptation

_LETTER = r"[\w\u0300-\u036f\u0900-\u0963]"  # \w lacks accents and vowel signs
_WORD = re.compile(rf"{_LETTER}+(?:['’-]{_LETTER}+)*")
_PART = re.compile(rf"{_LETTER}+")
_ELIDED = re.compile(r"(?:^|\s)['’]$")  # 'ne


@dataclass(frozen=True, slots=True)
class Place:
    word: str
    start: int
    end: int
    forms: tuple[str, ...]  # it is right if the dictionary knows one of these


def project_words(adaptation: Adaptation) -> set[str]:
    """Accepted words, the glossary's and the characters' names."""
    settings = adaptation.settings
    characters = {utterance.character for utterance in adaptation.script.utterances.values()}
    phrases = (*characters, *(term.wording for term in settings.glossary))
    return _folded((*settings.spellings, *_PART.findall(" ".join(phrases))))


def names_in(source: str) -> set[str]:
    return _folded(word for word in _PART.findall(source) if word[0].isupper())


def places_to_check(text: str, *right: Set[str]) -> list[Place]:
    """Of "Thom-Fan", only what stands beside the name."""
    places = []
    for found in _WORD.finditer(text):
        start, end = found.span()
        if _is_right(found[0], right) or _ELIDED.search(text, max(0, start - 2), start):
            continue
        parts = list(_PART.finditer(text, start, end))
        unknown = [part for part in parts if not _is_right(part[0], right)]
        if len(unknown) == len(parts):
            dotted = (f"{found[0]}.",) if text.startswith(".", end) else ()  # "Dr."
            places.append(Place(found[0], start, end, (found[0], *dotted)))
        else:
            places += (
                Place(part[0], *part.span(), (part[0],))
                for part in unknown
                if not text.startswith(("'", "’"), part.end())  # "qu'Anna"
            )
    return [place for place in places if len(place.word) > 1]


def accept_spelling(adaptation: Adaptation, word: str) -> None:
    settings = adaptation.settings
    accepted = replace(settings, spellings=(*settings.spellings, word))
    adaptation.change_settings("Accept spelling", accepted)


def _is_right(word: str, right: Iterable[Set[str]]) -> bool:
    """A name may take the s of a genitive or a plural. What has a digit in it is no word."""
    (folded,) = _folded([word])
    has_digit = any(map(str.isdigit, word)) and _PART.fullmatch(word) is not None
    forms = (folded, folded.removesuffix("s")) if word[0].isupper() else (folded,)
    return has_digit or any(form in words for words in right for form in forms)


def _folded(words: Iterable[str]) -> set[str]:
    return {unicodedata.normalize("NFC", word).lower().replace("’", "'") for word in words}
