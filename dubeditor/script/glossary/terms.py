"""Names and terms that a show always translates the same way, and where a source has them."""

import re
from dataclasses import dataclass

from dubeditor.script.glossary.words import WORD, has_form_of, is_everyday_use, plurals

MAX_TERMS = 10_000
MAX_TERM_CHARACTERS = 200

_INITIALISM = 3  # letters; "US" is meant as written, while "ANNA" is a list's way with names
_JOINT = re.compile(r"[\s.\-‐‑]+")
_POSSESSIVE = re.compile(r"['’]s?(?!\w)", re.IGNORECASE)
_NEGATION = re.compile(r"['’]t(?!\w)", re.IGNORECASE)
_REMEMBERED = 100_000  # sources


@dataclass(frozen=True, slots=True)
class Term:
    source: str
    target: str  # empty keeps the source's word
    note: str = ""

    @property
    def wording(self) -> str:
        """What a dub says for it."""
        return self.target or self.source


Glossary = tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Mention:
    term: Term
    start: int
    end: int
    plural: bool
    possessive: bool

    @property
    def inflected(self) -> bool:
        return self.plural or self.possessive


def mentions(glossary: Glossary, source: str) -> tuple[Mention, ...]:
    """In the order of the source. Of terms that overlap, the longer counts."""
    return _Index.of(glossary).mentions(source) if glossary else ()


def terms_in(glossary: Glossary, source: str) -> list[Term]:
    return list(dict.fromkeys(mention.term for mention in mentions(glossary, source)))


def missed_terms(glossary: Glossary, source: str, dub: str) -> list[Term]:
    """The terms of the source that the dub has in no form."""
    return [term for term in terms_in(glossary, source) if not has_form_of(term.wording, dub)]


class _Index:
    """Terms by their words, so that a line costs the same whatever the glossary's size."""

    _recent: tuple[_Index, ...] = ()  # the latest first; an edit compares two glossaries

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._terms: dict[tuple[str, ...], list[Term]] = {}
        self._lengths: dict[str, set[int]] = {}  # in words, by first word
        self._found: dict[str, tuple[tuple[str, ...], tuple[Mention, ...]]] = {}  # with its words
        # Where "Rose" and "rose" both fit, the one that asks for more capitals is meant.
        ordered = sorted(glossary, key=lambda term: term.source)
        spelt = [(words, term) for term in ordered if (words := _words(term.source))]
        in_plural = [((*w[:-1], plural), term) for w, term in spelt for plural in plurals(w[-1])]
        for words, term in spelt + in_plural:
            self._terms.setdefault(words, []).append(term)
            self._lengths.setdefault(words[0], set()).add(len(words))

    @classmethod
    def of(cls, glossary: Glossary) -> _Index:
        """Known by identity, since hashing a glossary takes longer than searching a line."""
        for index in (recent := cls._recent):
            if index._glossary is glossary:
                return index
        index = recent[0]._edited(glossary) if recent else cls(glossary)
        cls._recent = index, *recent[:1]
        return index

    def _edited(self, glossary: Glossary) -> _Index:
        """Only the sources that have a word of a changed term are searched again."""
        index = _Index(glossary)
        changed = _Index(tuple(set(glossary).symmetric_difference(self._glossary)))._lengths.keys()
        known = self._found.copy()  # a thread that opens a project may be adding to it
        index._found = {s: found for s, found in known.items() if changed.isdisjoint(found[0])}
        return index

    def mentions(self, source: str) -> tuple[Mention, ...]:
        if (found := self._found.get(source)) is None:
            if len(self._found) >= _REMEMBERED:
                self._found.clear()
            words = _words(source)
            found = self._found[source] = words, self._search(source, words)
        return found[1]

    def _search(self, source: str, words: tuple[str, ...]) -> tuple[Mention, ...]:
        if self._lengths.keys().isdisjoint(words):
            return ()
        hits = [
            (term, first, first + length - 1)
            for first, word in enumerate(words)
            for length in self._lengths.get(word, ())
            if first + length <= len(words)
            for term in self._terms.get(words[first : first + length], ())
        ]
        places = list(WORD.finditer(source)) if hits else []
        kept: list[Mention] = []
        for term, first, last in sorted(hits, key=lambda hit: hit[1] - hit[2]):
            start, end = places[first].start(), places[last].end()
            if all(end <= other.start or other.end <= start for other in kept) and (
                mention := _mention(term, source, start, end)
            ):
                kept.append(mention)
        return tuple(sorted(kept, key=lambda mention: mention.start))


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(str.casefold, WORD.findall(text)))


def _mention(term: Term, source: str, start: int, end: int) -> Mention | None:
    """The words are the term's. Their capitals and the signs around them have to be too."""
    said, plural = source[start:end], False
    if said != term.source:
        before, *joints, after = WORD.split(term.source)
        own, words = WORD.findall(term.source), WORD.findall(said)
        if not (
            list(map(_signs, joints)) == list(map(_signs, WORD.split(said)[1:-1]))
            and source.endswith(before.strip("¿¡\"'“„«"), 0, start)
            and source.startswith(after.strip(".!?\"'”“»"), end)
            and _has_capitals(own, words)
        ):
            return None
        plural = own[-1].casefold() != words[-1].casefold()
        start -= len(before) * source.endswith(before, 0, start)
        end += len(after) * source.startswith(after, end)
    if _NEGATION.match(source, end):  # "Don't" has no Don in it
        return None
    if term.source[0].isupper() and is_everyday_use(source, start, end):
        return None
    return Mention(term, start, end, plural, bool(_POSSESSIVE.match(source, end)))


def _signs(joint: str) -> str:
    return _JOINT.sub("", joint).replace("’", "'")


def _has_capitals(own: list[str], said: list[str]) -> bool:
    """The first of several words may have its capital only for being first: "The Wall"."""
    if len(own) == 1 and own[0].isupper() and len(own[0]) <= _INITIALISM:
        return said[0].startswith(own[0])
    pairs = list(zip(own, said, strict=True))
    return all(word[0].isupper() for mine, word in pairs[1:] or pairs if mine[0].isupper())
