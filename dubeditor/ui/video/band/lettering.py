"""When each word of a line is said, and when its lips close and its stresses fall."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from dubeditor.fit.delivery import Phrase, delivery_of
from dubeditor.fit.line import Line
from dubeditor.fit.lips import Mark, MarkKind, marks_of
from dubeditor.script.settings import EngineSettings
from dubeditor.script.utterance import Word
from dubeditor.script.wording import UNSPACED
from dubeditor.speech.articulation import articulation
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import blank_unspoken
from dubeditor.speech.words import WORD

MEETS_MS = 100  # between two closures that look like one: two or three frames
_UNSAID_LETTER = 0.5  # of a sound's time, to leave room for a direction or a dash
# A Chinese character, or a word with any punctuation that French sets apart from it.
_TOKEN = re.compile(rf"[{UNSPACED}][^\w\s]*|[^\s{UNSPACED}]+(?:\s+[?!:;»…]+(?!\S))*")


@dataclass(frozen=True, slots=True)
class Run:
    """A word, stretched over its time."""

    text: str
    start_ms: float
    end_ms: float
    marks: tuple[Mark, ...] = ()
    spoken: bool = True

    def time_of(self, mark: Mark) -> float:
        return self.start_ms + mark.at * (self.end_ms - self.start_ms)


@dataclass(frozen=True, slots=True)
class Passage:
    """A phrase in both languages."""

    phrase: Phrase
    source: tuple[Run, ...]
    dub: tuple[Run, ...]


def passages_of(line: Line, engine: EngineSettings) -> list[Passage]:
    passages = []
    for phrase in delivery_of(line, engine).phrases:
        start, end = phrase.start_ms, phrase.end_ms
        words = [word for word in line.utterance.words if start <= word.start_ms < end]
        source = (
            _aligned(phrase.source, words, engine.source_language)
            if words
            else _stretched(phrase.source, start, end, engine.source_language)
        )
        dub = _stretched(phrase.text, start, end, engine.target_language)
        passages.append(Passage(phrase, tuple(source), tuple(dub)))
    return passages


def closures(runs: Iterable[Run]) -> list[float]:
    return [
        run.time_of(mark) for run in runs for mark in run.marks if mark.kind is MarkKind.CLOSURE
    ]


def is_met(ms: float, others: Iterable[float]) -> bool:
    return any(abs(ms - other) <= MEETS_MS for other in others)


def runs_backwards(text: str) -> bool:
    """Whether most of its letters are of a script that is written from right to left."""
    classes = [unicodedata.bidirectional(letter) for letter in text]
    return classes.count("R") + classes.count("AL") > classes.count("L")


def _aligned(text: str, words: Sequence[Word], code: str) -> Iterator[Run]:
    """In the script's spelling where it has the same words as the aligner, in number."""
    written = _TOKEN.findall(text)
    texts = written if len(written) == len(words) else [word.text for word in words]
    for shown, word in zip(texts, words, strict=True):
        yield Run(shown, word.start_ms, word.end_ms, marks_of(shown, code))


def _stretched(text: str, start_ms: int, end_ms: int, code: str) -> Iterator[Run]:
    """Each word takes the share of the time that its sounds have."""
    voice, spoken = language(code), blank_unspoken(text)
    tokens = [(found[0], spoken[found.start() : found.end()]) for found in _TOKEN.finditer(text)]
    sounds = [sum(articulation(w, voice).length for w in WORD.findall(said)) for _, said in tokens]
    shares = [
        length or _UNSAID_LETTER * len(token)
        for (token, _), length in zip(tokens, sounds, strict=True)
    ]
    total = sum(shares) or 1
    edges = [start_ms + (end_ms - start_ms) * s / total for s in accumulate(shares, initial=0)]
    for index, (token, said) in enumerate(tokens):
        start, end = edges[index : index + 2]
        yield Run(token, start, end, marks_of(said, code), spoken=bool(sounds[index]))
