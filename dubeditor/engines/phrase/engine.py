"""Translate requests with a phrase-based model."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import log
from pathlib import Path

import numpy as np

from dubeditor.engines.phrase.analysers import Lookup, best_analyser
from dubeditor.engines.phrase.decoder import BEAM, Decoder, Sentence, Translation, read
from dubeditor.engines.phrase.factors import Analyser
from dubeditor.engines.phrase.folder import read_model
from dubeditor.engines.phrase.model import PhraseModel
from dubeditor.engines.phrase.stacks import MOST_WORDS, Beam
from dubeditor.engines.phrase.system import Feature
from dubeditor.engines.phrase.tokens import tokenise, written
from dubeditor.engines.phrase.wishes import completed, sound, stretches_of
from dubeditor.engines.text.combining import Wording, combine
from dubeditor.engines.text.sentences import split_sentences
from dubeditor.engines.text.spelling import in_normal_case
from dubeditor.errors import FileError
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.phrases import obeys, places_of
from dubeditor.script.settings import EngineSettings, Search
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

CANDIDATES = 50
_ANALYSED, _ANSWERED = 500, 25  # requests at once
_PULL = 2.0  # nats for each syllable off the budget
_UNTRANSLATED = 3.0  # nats for a copied word that is no name, which tuning cannot weigh against
_SPLICED = 1.0  # off the score of a wording whose beginning gave way to what was typed
_INSISTING = 10  # times as many are listed, to find those with a kept word


class PhraseEngine:
    device_name = "CPU"

    def __init__(self, folder: Path, settings: EngineSettings) -> None:
        self._model = model = read_model(folder)
        self._languages = model.source_language, model.target_language
        asked = language(settings.source_language).base, language(settings.target_language).base
        if asked != self._languages:
            served = "→".join(self._languages)
            raise FileError(folder, f"the model translates {served}, not {'→'.join(asked)}")
        self._count_source = syllable_counter(settings.source_language, settings.counter)
        self._count = syllable_counter(settings.target_language, settings.counter)
        self._analyser = _analyser_for(model)
        count = lru_cache(2**16)(self._count)
        self._decoder = Decoder(model.parts, model.system, model.tuning.vector, count)
        self._width, self._fits = settings.beam or BEAM, settings.search == Search.FIT

    def translate(self, requests: Sequence[Request]) -> Iterator[list[Result]]:
        for start in range(0, len(requests), _ANALYSED):
            answers = self._answers(requests[start : start + _ANALYSED])
            while results := list(islice(answers, _ANSWERED)):
                yield results

    def _answers(self, requests: Sequence[Request]) -> Iterator[Result]:
        texts = [self._sentences(request.text) for request in requests]
        sentences = read([text for own in texts for text in own], self._analyser, self._model.parts)
        for request, own in zip(requests, texts, strict=True):
            yield self._answer(request, own, list(islice(sentences, len(own))))

    def _sentences(self, text: str) -> list[str]:
        source, count = self._languages[0], self._model.parts.source.count
        text = in_normal_case(text, source, lambda word: log(1 + count(word)))
        return [part for sentence in split_sentences(text, source) for part in _within(sentence)]

    def _answer(self, request: Request, texts: list[str], sentences: list[Sentence]) -> Result:
        ends = np.cumsum([0, *(max(1, self._count_source(text)) for text in texts)])
        budgets = np.diff(np.round(ends * request.budget / max(1, ends[-1]))).clip(min=1)
        limit = CANDIDATES * (_INSISTING if request.required else 1)
        lists = [
            self._wordings(request, text, sentence, int(budget), limit)
            for text, sentence, budget in zip(texts, sentences, budgets, strict=True)
        ]
        wordings = combine(lists, limit) if lists else []
        found: dict[str, Candidate] = {}
        for wording in [w for w in wordings if w.text.startswith(request.prefix)] or wordings:
            text = completed(request.prefix, wording.text)
            if text not in found and obeys(text, request):
                syllables = self._count(text) if request.prefix else wording.syllables
                score = wording.score - _SPLICED * (text.lower() != wording.text.lower())
                found[text] = Candidate(text, syllables, round(score, 4))
        if not found:
            return Result(request, (), f"The model has no usable translation of “{request.text}”")
        ranked = sorted(found.values(), key=lambda each: -each.translation_score)
        return Result(request, tuple(ranked[: 2 * CANDIDATES]))

    def _wordings(
        self, request: Request, text: str, sentence: Sentence, budget: int, limit: int
    ) -> list[Wording]:
        def allowed(tokens: list[str]) -> bool:
            return not any(places_of(phrase, " ".join(tokens)) for phrase in request.banned)

        tuning = self._model.tuning
        beam = Beam(self._width, budget if self._fits else 0, _PULL / tuning.sharpness)
        fixed = stretches_of(request.required, [word.form for word in sentence])
        free = self._decoder.translate(sentence, limit, beam, fixed)
        found = (
            self._decoder.translate(sentence, limit, beam, fixed, allowed)
            if request.banned
            else free
        )
        # All is measured against the free search: a ban makes no other wording more right.
        tokens = len(free[0].tokens) + 1  # with the end, as a network counts them
        total = np.logaddexp.reduce([tuning.sharpness * each.score for each in free])
        unknown = _left_alone(free[0], sentence)
        shares = np.array([tuning.sharpness * each.score - total for each in found]).clip(max=0)
        shares -= [_UNTRANSLATED * max(unknown, _left_alone(each, sentence)) for each in found]
        scores = (tuning.word_log_probability + shares / tokens).tolist()
        best, *texts = (written(each.tokens, text) for each in (free[0], *found))
        return [
            Wording(texts[at], self._count(texts[at]), scores[at], tokens)
            for at in sound(texts, best, text, self._languages[1])
        ]


def _analyser_for(model: PhraseModel) -> Analyser:
    """Where the one that it was trained with is not at hand, what that said in training."""
    analyser = best_analyser(model.source_language)
    if analyser.name == model.analyser:
        return analyser
    return Lookup(dict(model.parts.source.likeliest_readings()))


def _within(text: str) -> list[str]:
    """In parts that the decoder can take. Only a run of marks has too many tokens by now."""
    if (size := len(tokenise(text))) <= MOST_WORDS:
        return [text] if size else []
    cut = text.rfind(" ", 1, len(text) // 2) + 1 or len(text) // 2
    return [*_within(text[:cut].strip()), *_within(text[cut:].strip())]


def _left_alone(translation: Translation, sentence: Sentence) -> float:
    """How many words it copies because they are unknown. A capital marks a name."""
    forms = (word.form for word in sentence if word.form in translation.tokens)
    unknown = sum(form[0].isalpha() and not form[0].isupper() for form in forms)
    return min(unknown, float(translation.features[Feature.COPIED]))
