"""From a sentence to its best translations."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dubeditor.engines.phrase.arrays import Floats, Ints, Records, compiled, key_of, mixed
from dubeditor.engines.phrase.extraction import LONGEST
from dubeditor.engines.phrase.factors import Analyser
from dubeditor.engines.phrase.language_model import NODE, log_probability
from dubeditor.engines.phrase.lattice import best_paths
from dubeditor.engines.phrase.model import Parts
from dubeditor.engines.phrase.options import Options, Word
from dubeditor.engines.phrase.stacks import CHOICE, MOST_WORDS, NOTHING, Beam, search
from dubeditor.engines.phrase.system import MODELS, Feature, System
from dubeditor.engines.phrase.tokens import JOINT, opening, tokenise, true_case

BEAM = 20
_CHOICES = 12  # for a stretch, beside the best of each other length
_FACTORS = tuple(int(factor) for factor, _ in MODELS.values())

Sentence = tuple[Word, ...]


class Translation(NamedTuple):
    tokens: list[str]
    score: float
    features: Floats


class _Offer(NamedTuple):
    """For one stretch of source words."""

    choices: Records
    tokens: list[list[str]]


def read(lines: Sequence[str], analyser: Analyser, parts: Parts) -> Iterator[Sentence]:
    lexicon, tokens = parts.source, list(map(tokenise, lines))
    for line, readings in zip(tokens, analyser.analyse(tokens), strict=True):
        words = zip(line, opening(line), strict=True)
        forms = [true_case(form, lexicon.count) if opens else form for form, opens in words]
        yield tuple(map(Word, forms, map(lexicon.kind, forms, readings, strict=True), strict=True))


class Decoder:
    def __init__(
        self, parts: Parts, system: System, weights: Floats, count: Callable[[str], int] = len
    ) -> None:
        """`count` gives the syllables of a word."""
        self.options = Options(parts)
        self._parts, self._system, self._count = parts, system, count
        self._models = tuple(parts.language_models.get(f, np.zeros(0, NODE)) for f in MODELS)
        self._unweighed = lru_cache(2**15)(self._offer)
        self.weigh(weights)

    def weigh(self, weights: Floats) -> None:
        self._weights = weights
        self._weighed = lru_cache(2**15)(self._best_offer)

    def translate(
        self,
        sentence: Sentence,
        count: int,
        beam: Beam = Beam(BEAM, 0, 0.0),  # noqa: B008
        fixed: Sequence[tuple[int, int]] = (),
        allowed: Callable[[list[str]], bool] | None = None,
    ) -> list[Translation]:
        """Distinct ones, best first. With a budget, also the best of each length and more that fit.

        The stretches in `fixed` are copied, and only phrases that are `allowed` are used.
        """
        if not 0 < len(sentence) <= MOST_WORDS:
            raise ValueError(f"a sentence has 1 to {MOST_WORDS} words, not {len(sentence)}")
        choices, tokens = self._choices(sentence, fixed, allowed)
        pool, ends = search(choices, len(sentence), self._models, self._weights, beam)
        wishes = [(ends, count)]
        if beam.budget:
            lengths = pool["syllables"][ends]
            wishes.append((ends[lengths == beam.budget], count // 5))
            wishes += [(ends[at : at + 1], 1) for at in np.unique(lengths, return_index=True)[1]]
        found: dict[tuple[str, ...], Translation] = {}
        for some, most in wishes:
            paths, scores, features = best_paths(pool, some, choices, most)
            for path, score, own in zip(paths.tolist(), scores.tolist(), features, strict=True):
                words = [token for at in path if at != NOTHING for token in tokens[at]]
                found.setdefault(tuple(words), Translation(words, score, own))
        return sorted(found.values(), key=lambda each: -each.score)

    def _choices(
        self,
        sentence: Sentence,
        fixed: Sequence[tuple[int, int]],
        allowed: Callable[[list[str]], bool] | None,
    ) -> tuple[Records, list[list[str]]]:
        copied = {at for start, end in fixed for at in range(start, end)}
        parts, tokens, stretches = [], [], []
        for start in range(len(sentence)):
            for end in range(start + 1, min(start + LONGEST, len(sentence)) + 1):
                free = copied.isdisjoint(range(start, end))
                offer = self._weighed(sentence[start:end], False) if free else _NO_OFFER
                if allowed:
                    kept = [at for at, words in enumerate(offer.tokens) if allowed(words)]
                    offer = _Offer(offer.choices[kept], [offer.tokens[at] for at in kept])
                if end == start + 1 and not offer.tokens:
                    offer = self._weighed(sentence[start:end], True)
                parts.append(offer.choices.view(np.uint8))  # records join slowly, field by field
                tokens += offer.tokens
                stretches += [(start, end)] * len(offer.tokens)
        choices = np.concatenate(parts).view(CHOICE)
        choices["start"], choices["end"] = np.array(stretches).T
        return choices, tokens

    def _best_offer(self, source: Sentence, copy: bool) -> _Offer:
        offer = self._unweighed(source, copy)
        if not offer.tokens:
            return offer
        kept = _weigh(offer.choices, self._models, self._weights)
        return _Offer(offer.choices[kept], [offer.tokens[at] for at in kept])

    def _offer(self, source: Sentence, copy: bool) -> _Offer:
        options = [self.options.copy([source[0].form])] if copy else self.options.of(source)
        if not options:
            return _NO_OFFER
        tokens = [[word.form for word in option.words] for option in options]
        choices = np.zeros(len(options), CHOICE)
        kinds, spellings, features = choices["kinds"], choices["spellings"], choices["features"]
        for at, (words, scores) in enumerate(options):
            kinds[at, : len(words)] = [word.kind for word in words]
            spellings[at, : len(words)] = list(map(hash, tokens[at]))
            features[at, list(scores)] = list(scores.values())
        choices["length"] = features[:, Feature.WORDS] = list(map(len, tokens))
        features[:, Feature.PHRASES] = 1
        choices["syllables"] = [sum(self._count(t.strip(JOINT)) for t in own) for own in tokens]
        if (table := self._parts.reordering) and (factor := self._system.reordering) is not None:
            key = key_of(np.array([word.kind[factor] for word in source], np.int32))
            choices["lies"] = table.rows["scores"][_places(table.keys, key, choices, int(factor))]
        return _Offer(choices, tokens)


_NO_OFFER = _Offer(np.zeros(0, CHOICE), [])


@compiled
def _places(keys: Ints, source_key: int, choices: Records, factor: int) -> Ints:
    """In a reordering table."""
    places = np.full(len(choices), len(keys))
    for at, choice in enumerate(choices):
        key = mixed(mixed(0, source_key), key_of(choice["kinds"][: choice["length"], factor]))
        place = np.searchsorted(keys, key)
        if place < len(keys) and keys[place] == key:
            places[at] = place
    return places


@compiled
def _weigh(choices: Records, models: tuple[Records, ...], weights: Floats) -> list[int]:
    """Score them, and tell which are worth a search: the best, and the best of each length."""
    for choice in choices:
        choice["score"] = choice["guess"] = (choice["features"] * weights).sum()
        for at, factor in enumerate(_FACTORS):
            if len(models[at]):
                words = choice["kinds"][: choice["length"], factor]
                choice["guess"] += weights[at] * log_probability(models[at], 0, words)
    kept, lengths = [0][:0], {-1}
    for at in np.argsort(-choices["guess"]):
        if len(kept) < _CHOICES or choices[at]["syllables"] not in lengths:
            kept.append(at)
            lengths.add(choices[at]["syllables"])
    return kept
