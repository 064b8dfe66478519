import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.engines.text.combining import Wording, combine
from dubeditor.engines.text.sentences import MAX_CHARACTERS, split_sentences


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Go!|Move it!|Now."),
        ("en", "Ask Mr. Hale or Dr. J. Watt.|They know."),
        ("en", "It was 1984.|We were young."),
        ("en", "No.|So do I.|Fine."),
        ("en", "It costs 2.50 in the U.S. today."),
        ("en", "Well... maybe...|No."),
        ("en", '"Stop!" she said.|"Now."'),
        ("en", "...and action!|go on"),
        ("de", "Am 3. Mai, z. B. abends.|Gut."),
        ("es", "Hola.|¿Qué tal?|¡Bien!"),
        ("fr", "Il dit : « Non. »|Tu viens ?|Oui."),
    ],
)
def test_sentences(language, marked):
    assert split_sentences(marked.replace("|", " "), language) == marked.split("|")


@given(st.text('aB .,!?…"«»-1。好', max_size=60), st.integers(1, 40))
def test_splitting_loses_nothing_and_bounds_length(text, times):
    sentences = split_sentences(text * times, "en")
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "") * times
    assert all(0 < len(sentence) <= MAX_CHARACTERS for sentence in sentences)


WORDINGS = st.tuples(st.integers(1, 6), st.floats(-9, 0)).map(lambda a: Wording("x", *a, 4))


@given(st.lists(st.lists(WORDINGS, min_size=1, max_size=5), min_size=1, max_size=3))
def test_every_syllable_total_gets_its_best_combination(sentences):
    best = {}
    for parts in itertools.product(*sentences):
        total = sum(part.syllables for part in parts)
        score = sum(part.score * part.tokens for part in parts) / sum(part.tokens for part in parts)
        best[total] = max(score, best.get(total, score))
    found = {c.syllables: c.score for c in reversed(combine(sentences, limit=20))}
    assert found == pytest.approx(best, abs=1e-4)
