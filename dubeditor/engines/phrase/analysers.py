"""Choosing an analyser, and the simpler ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from dubeditor.engines.phrase.apertium import Apertium
from dubeditor.engines.phrase.factors import Analyser, Reading, unread

Treebank = Sequence[Sequence[tuple[str, Reading]]]  # sentences of words with their readings

_ENDING = 4  # letters, at most, from which an unknown word's tags are guessed


def best_analyser(language: str, treebank: Treebank = ()) -> Analyser:
    if treebank:
        return TreebankAnalyser(treebank)
    if apertium := Apertium.find(language):
        return apertium
    return Lemmas(language) if language in SUPPORTED_LANGUAGES else Forms()


class Forms:
    name = "word forms alone"
    has_lemmas = has_tags = False

    def analyse(self, lines: Sequence[Sequence[str]]) -> Iterator[list[Reading]]:
        return (list(map(self.reading, line)) for line in lines)

    def reading(self, token: str) -> Reading:
        return unread(token)


class Lemmas(Forms):
    name = "lemmas from simplemma, and no tags"
    has_lemmas = True

    def __init__(self, language: str) -> None:
        self._lemma = partial(simplemma.Lemmatizer().lemmatize, lang=language)

    def reading(self, token: str) -> Reading:
        plain = unread(token)
        return plain._replace(lemma=self._lemma(token).lower()) if token.isalpha() else plain


class Lookup(Forms):
    """Each form's likeliest reading. An unknown one is read like others with its ending."""

    name = "the readings seen in training"
    has_lemmas = has_tags = True

    def __init__(self, readings: Mapping[str, Reading]) -> None:
        self._readings = readings
        endings: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for form, (lemma, *tags) in readings.items():
            for size in range(2, _ENDING + 1) if form.islower() else ():
                if len(form) > size and lemma.startswith(form[:-size]):
                    endings[form[-size:]][lemma[len(form) - size :], *tags] += 1
        self._endings = {ending: seen.most_common(1)[0][0] for ending, seen in endings.items()}

    def reading(self, token: str) -> Reading:
        if known := self._readings.get(token) or self._readings.get(token.lower()):
            return known
        for size in range(min(_ENDING, len(token) - 2), 1, -1) if token.islower() else ():
            if guess := self._endings.get(token[-size:]):
                return Reading(token[:-size] + guess[0], *guess[1:])
        return unread(token)


class TreebankAnalyser(Lookup):
    """A line that the treebank has keeps its readings there."""

    name = "the CoNLL-U files"

    def __init__(self, treebank: Treebank) -> None:
        super().__init__(likeliest(word for sentence in treebank for word in sentence))
        self._sentences = {_letters(form for form, _ in words): words for words in treebank}

    def analyse(self, lines: Sequence[Sequence[str]]) -> Iterator[list[Reading]]:
        for line in lines:
            own = defaultdict(list)
            for form, reading in self._sentences.get(_letters(line), ()):
                own[form].append(reading)
            yield [
                own[token].pop(0) if token[0].isalpha() and own[token] else self.reading(token)
                for token in line
            ]


def likeliest(words: Iterable[tuple[str, Reading]]) -> dict[str, Reading]:
    seen = Counter(word for word in words if word[0][0].isalpha())
    return dict(word for word, _ in reversed(seen.most_common()))


def _letters(words: Iterable[str]) -> str:
    return "".join(filter(str.isalnum, "".join(words)))
