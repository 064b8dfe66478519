from functools import cache

import numpy as np
import pytest

from dubeditor.engines.phrase.analysers import Forms, Lookup
from dubeditor.engines.phrase.arrays import key_of, mixed, places_of
from dubeditor.engines.phrase.decoder import read
from dubeditor.engines.phrase.extraction import APART, MONOTONE, SWAP
from dubeditor.engines.phrase.factors import Factor, Reading
from dubeditor.engines.phrase.stacks import Beam
from dubeditor.engines.phrase.system import MODELS, Feature, System
from tests.engines.phrase.toy import decoder_of, logs_of, parts_of, syllables, weights_of

# Adjectives follow their nouns in the source, and "gato rojo" is never seen.
PAIRS = [
    ("el perro rojo duerme", "the red dog sleeps"),
    ("el perro grande come", "the big dog eats"),
    ("el gato grande duerme", "the enormous cat sleeps"),
    ("el gato come", "the kitten eats"),
    ("el gato duerme", "the cat sleeps"),
    ("un perro grande", "a big dog"),
    ("perro come", "animal eats"),
]
DICTIONARY = {
    "el": "the",
    "un": "a",
    "perro": "dog animal",
    "gato": "cat kitten",
    "rojo": "red",
    "grande": "big enormous",
    "duerme": "sleeps",
    "come": "eats",
}
MORE = ["the red cat sleeps", "the red cat eats", "a red cat"]
BASELINE = System()
FACTORED = System(pos_model=True, morphology_model=True, reordering=Factor.FORM, dialogue=True)
WIDE = 2000  # more than any stack of four words can hold


@cache
def toy(system):
    return parts_of(system, PAIRS, DICTIONARY, MORE)


def translated(text, count=1, *more, system=BASELINE):
    (sentence,) = read([text], Forms(), toy(system))
    return decoder_of(system, toy(system)).translate(sentence, count, *more)


def derivations(options, sentence, left):
    """Every way to cover the words that are left, in every order."""
    if not left:
        yield []
    for start in left:
        for end in range(start + 1, len(sentence) + 1):
            if left.issuperset(stretch := range(start, end)):
                rests = list(derivations(options, sentence, left.difference(stretch)))
                for option in options.of(sentence[start:end]):
                    yield from ([(stretch, option), *rest] for rest in rests)


def lies_of(table, *phrases):
    key = 0
    for words in phrases:
        key = mixed(key, key_of(np.array([word.kind[Factor.FORM] for word in words], np.int32)))
    seen = table.rows["scores"][places_of(table.keys, key)]
    return seen[0] if len(seen) else table.rows["scores"][-1]


def features_of(parts, sentence, derivation):
    features, last, last_lies = np.zeros(len(Feature)), range(-1, 0), np.zeros(6)
    for stretch, option in derivation:
        features[list(option.features)] += list(option.features.values())
        features[Feature.DISTORTION] += abs(stretch.start - last.stop)
        if parts.reordering:
            swapped = SWAP if stretch.stop == last.start else APART
            lie = MONOTONE if stretch.start == last.stop else swapped
            features[Feature.BEFORE_NEXT] += last_lies[3 + lie]
            last_lies = lies_of(parts.reordering, [sentence[at] for at in stretch], option.words)
            features[Feature.AFTER_LAST] += last_lies[lie]
        last = stretch
    words = [word for _, option in derivation for word in option.words]
    features[Feature.PHRASES], features[Feature.WORDS] = len(derivation), len(words)
    for feature, model in parts.language_models.items():
        features[feature] = sum(logs_of(model, [word.kind[MODELS[feature][0]] for word in words]))
    return tuple(word.form for word in words), features


@cache
def enumerated(system, text):
    """Each translation's best score."""
    parts, best = toy(system), {}
    (sentence,) = read([text], Forms(), parts)
    options = decoder_of(system, parts).options
    for derivation in derivations(options, sentence, set(range(len(sentence)))):
        tokens, features = features_of(parts, sentence, derivation)
        best[tokens] = max(best.get(tokens, -np.inf), features @ weights_of(system))
    return best


@pytest.mark.parametrize("system", [BASELINE, FACTORED], ids=["baseline", "factored"])
@pytest.mark.parametrize("text", ["el gato grande come", "el perro xyz abc", "gato perro gato"])
def test_the_lists_are_those_of_exhaustive_enumeration(system, text):
    best = enumerated(system, text)
    found = translated(text, 30, Beam(WIDE, 0, 0.0), system=system)
    expected = sorted(best.values(), reverse=True)[:30]
    assert [each.score for each in found] == pytest.approx(expected, abs=1e-3)
    assert len({tuple(each.tokens) for each in found}) == len(found)
    for tokens, score, features in found:
        assert score == pytest.approx(best[tuple(tokens)], abs=1e-3)
        assert score == pytest.approx(features @ weights_of(system), abs=1e-3)
    assert translated(text, system=system)[0].score == pytest.approx(expected[0], abs=1e-3)


def test_words_are_reordered_outside_any_phrase():
    (best,) = translated("el gato rojo duerme")
    assert best.tokens == ["the", "red", "cat", "sleeps"]
    assert best.features[Feature.DISTORTION] == 4


def test_a_budget_yields_the_best_of_every_length():
    text, best = "el gato grande come", {}
    for tokens, score in sorted(enumerated(BASELINE, text).items(), key=lambda each: each[1]):
        best[syllables("".join(tokens))] = score
    found = translated(text, 1, Beam(WIDE, 6, 2.0))
    assert len(best) >= 4
    assert {syllables("".join(t)): score for t, score, _ in found} == pytest.approx(best, abs=1e-3)


def test_a_narrow_beam_keeps_the_way_to_a_far_budget():
    text = "el gato grande come el perro grande come el gato grande come"
    longest = syllables("the enormous kitten eats" * 2 + "the enormous animal eats")

    def lengths(pull):
        return {syllables("".join(t)) for t, _, _ in translated(text, 5, Beam(4, longest, pull))}

    assert max(lengths(5.0)) >= longest - 1
    assert max(lengths(0.0)) < longest - 4


def test_unknown_words_are_copied():
    (best,) = translated("el Zorro 42 duerme")
    assert best.tokens == ["the", "Zorro", "42", "sleeps"]
    assert best.features[Feature.COPIED] == 2
    (sentence,) = read(["el Zorro 42 duerme"], Forms(), toy(BASELINE))
    is_unknown = decoder_of(BASELINE, toy(BASELINE)).options.is_unknown
    assert list(map(is_unknown, sentence)) == [False, True, True, False]


@pytest.mark.parametrize(
    ("system", "more", "expected"),
    [
        (System(analytical=True), ["dogs", "doggy"], "dogs"),
        (System(analytical=True), [], "dog"),
        (BASELINE, ["dogs"], "perros"),
    ],
)
def test_analysis_generates_a_form_that_only_monolingual_text_has(system, more, expected):
    readings = {"doggy": Reading("dog", "adj", "adj")}
    for noun in ("perro", "gato", "dog", "cat"):
        readings |= {noun: Reading(noun, "n", "n.sg"), f"{noun}s": Reading(noun, "n", "n.pl")}
    pairs, analyser = [("perro", "dog"), ("gato", "cat"), ("gatos", "cats")] * 5, Lookup(readings)
    parts = parts_of(system, pairs, dict(pairs), more, analyser)
    (sentence,) = read(["perros"], analyser, parts)
    found = decoder_of(system, parts).translate(sentence, 1)
    assert found[0].tokens == [expected]
