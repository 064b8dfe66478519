"""Each score against its published definition, or against someone else's program."""

import math

import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate.nist_score import corpus_nist
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from dubeditor.evaluation.length import LengthCompliance, LengthRatio, Synchrony, WithinOne
from dubeditor.evaluation.overlap import Bleu, Chrf, Nist

# BLEU, chrF, length ratio and length compliance of the entries to IWSLT 2022's isometric task.
IWSLT = {
    "strong-baseline-unconstrained.de": (21.6, 46.9, 1.03, 68.0),
    "hw-tsc-unconstrained.de": (20.2, 46.6, 1.03, 96.5),
    "apptek-constrained.de": (18.7, 45.5, 1.11, 86.5),
    "hw-tsc-constrained.de": (17.9, 43.7, 1.28, 98.0),
    "apv-unconstrained.de": (16.5, 43.9, 1.68, 39.0),
    "weak-baseline.de": (15.5, 43.8, 1.29, 43.0),
    "strong-baseline-unconstrained.fr": (36.2, 58.9, 1.02, 75.5),
    "apv-unconstrained.fr": (32.9, 57.7, 1.21, 45.0),
    "hw-tsc-constrained.fr": (31.5, 55.3, 1.19, 96.0),
    "nuv-unconstrained.fr": (27.1, 54.0, 1.10, 47.5),
    "weak-baseline.fr": (25.2, 55.2, 1.48, 37.0),
    "strong-baseline-unconstrained.es": (36.0, 59.1, 1.00, 80.5),
    "apv-unconstrained.es": (35.3, 59.7, 1.05, 49.5),
    "hw-tsc-constrained.es": (29.9, 55.7, 1.18, 96.5),
    "weak-baseline.es": (27.7, 56.2, 1.38, 51.0),
}
IWSLT_REFERENCES = {"de": (1.07, 62.0), "fr": (1.1, 70.5), "es": (0.99, 64.0), "it": (0.96, 71.5)}

LINES = st.lists(st.sampled_from(["a", "b", "c", "d", ",", "e."]), max_size=8).map(" ".join)


@pytest.fixture
def dialogue(shared_data):
    return lambda name: (shared_data / "dialogue" / name).read_text("utf-8").splitlines()


def lengths(sources, translations):
    # The task's script prints three decimals, and the table rounds those again.
    ratio = pytest.approx(LengthRatio(sources)(translations), abs=0.0055)
    return ratio, LengthCompliance(sources)(translations)


@pytest.mark.parametrize("system", IWSLT)
def test_the_isometric_tasks_table(dialogue, system):
    references, output = (
        dialogue(f"isometric.{system[-2:]}"),
        dialogue(f"isometric_systems/{system}"),
    )
    overlap = (round(metric(references)(output), 1) for metric in (Bleu, Chrf))
    assert (*overlap, *lengths(dialogue("isometric.en"), output)) == IWSLT[system]


@pytest.mark.parametrize("code", IWSLT_REFERENCES)
def test_the_isometric_tasks_references(dialogue, code):
    scores = lengths(dialogue("isometric.en"), dialogue(f"isometric.{code}"))
    assert scores == IWSLT_REFERENCES[code]


@pytest.mark.parametrize(
    ("source", "translation", "complies"),
    [
        (20, 22, True),
        (20, 18, True),
        (20, 23, False),
        (20, 0, False),
        (10, 40, True),
        (11, 9, False),
    ],
)
def test_the_edges_of_length_compliance(source, translation, complies):
    assert LengthCompliance(["x " * source])(["y" * translation]) == 100 * complies


@settings(max_examples=30)
@given(st.lists(st.tuples(LINES, LINES), min_size=1, max_size=5))
def test_bleu_and_chrf_are_sacrebleus(pairs):
    references, translations = map(list, zip(*pairs, strict=True))
    for ours, theirs in ((Bleu, sacrebleu.BLEU()), (Chrf, sacrebleu.CHRF())):
        metric = ours(references)
        assert metric(translations) == theirs.corpus_score(translations, [references]).score
        assert metric.signature == str(theirs.get_signature())


def test_chinese_is_scored_by_characters():
    assert Bleu(["我们明天去北京"], "zh")(["我们明天去上海"]) > 50


@pytest.mark.parametrize("metric", [Bleu, Chrf, Nist, LengthRatio])
def test_a_missing_line_is_not_passed_over(metric):
    with pytest.raises(ValueError):
        metric(["one", "two"])(["one"])


@pytest.mark.parametrize("system", ["weak-baseline.es", "hw-tsc-constrained.de"])
def test_nist_agrees_with_nltk(dialogue, system):
    """NLTK neither tokenises nor lowers the case, so it is handed what mteval-v13a would make."""

    def words(line):
        return Tokenizer13a()(line).encode().lower().decode().split()  # bytes lower only A to Z

    references = dialogue(f"isometric.{system[-2:]}")
    output = ["", *dialogue(f"isometric_systems/{system}")[1:]]
    expected = corpus_nist([[words(line)] for line in references], list(map(words, output)))
    assert Nist(references)(output) == pytest.approx(expected, rel=1e-12)


def test_nist_counts_an_order_without_ngrams_as_nothing():
    """As mteval-v13a does. NLTK divides by zero here."""
    # "a" is half of the words, 1 bit. "b" is a quarter, 2 bits, and follows "a" in 1 of 2, 1 bit.
    score = Nist(["a b", "a c"])(["A b", "x y"])
    assert score == pytest.approx((1 + 2) / 4 + 1 / 2)


def test_nist_halves_at_two_thirds_of_the_length():
    assert Nist(["a b c"])(["a b"]) == pytest.approx(math.log2(3) / 2)
    assert Nist(["a b c"])([""]) == 0


def test_synchrony_is_a_ratio_of_sums_in_which_an_empty_line_misses_by_all():
    aims, translations = [10, 4, 1], ["x" * 11, "x" * 2, ""]
    assert Synchrony(aims, len)(translations) == (1 + 2 + 1) / 15
    assert WithinOne(aims, len)(translations) == pytest.approx(100 / 3)
