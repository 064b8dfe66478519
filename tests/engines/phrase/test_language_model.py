import gzip
import math
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from dubeditor.engines.phrase.arpa import read_arpa, write_arpa
from dubeditor.engines.phrase.factors import Factor
from dubeditor.engines.phrase.language_model import BEGINNING, advance, estimate
from dubeditor.engines.phrase.text import SPECIALS, START
from dubeditor.errors import FileError
from tests.engines.phrase.toy import logs_of, text_of

LMPLZ = Path(__file__).with_name("lmplz")
TEXT = text_of((LMPLZ / "text.txt").read_text().splitlines())
SYMBOLS = TEXT.symbols[Factor.FORM]

# "a b c" has lost its suffix "b c", and "c a b" its prefix "c a".
GRAMS = {
    "c": (-0.9, -0.1),
    "</s>": (-0.7, 0),
    "b": (-0.6, -0.2),
    "<s>": (-99, -0.3),
    "a": (-0.5, -0.4),
    ",": (-0.8, -0.15),
    "other": (-1.5, -0.25),
    "<unk>": (-2, -0.05),
    "b </s>": (-0.21, 0),
    "a b": (-0.22, -0.11),
    "other a": (-0.23, 0),
    ", ,": (-0.27, 0),
    "a ,": (-0.26, -0.13),
    "<unk> c": (-0.25, 0),
    "<s> a": (-0.24, 0.12),
    "c a b": (-0.03, 0),
    "a , ,": (-0.04, 0),
    "a b c": (-0.02, 0),
    "<s> a b": (-0.01, 0),
}
OURS = {"a": "a", "￭,": ",", "b": "b", "new": "<unk>", "c": "c", "￭,￭": ","}


def model_of(order, prune_from=0):
    return estimate(TEXT.factor(Factor.FORM), TEXT.starts, len(SYMBOLS), order, prune_from)


def arpa_of(grams):
    lengths = range(1, max(gram.count(" ") for gram in grams) + 2)
    sections = {n: [gram for gram in grams if gram.count(" ") == n - 1] for n in lengths}
    lines = ["\\data\\", *(f"ngram {n}={len(own)}" for n, own in sections.items())]
    for n, own in sections.items():
        lines += ["", f"\\{n}-grams:"]
        lines += [f"{grams[g][0]}\t{g}\t{grams[g][1] or ''}".strip() for g in own]
    return "\n".join([*lines, "", "\\end\\", ""])


def by_definition(grams, words):
    """Of the last word."""
    if (gram := " ".join(words)) in grams:
        return grams[gram][0]
    return grams.get(" ".join(words[:-1]), (0, 0))[1] + by_definition(grams, words[1:])


def assert_reads_as(grams, model, ours=OURS):
    symbols = [*SPECIALS, *ours]
    for line in product(ours, repeat=4):
        theirs = ["<s>", *map(ours.get, line), "</s>"]
        expected = [by_definition(grams, theirs[:end]) * math.log(10) for end in range(2, 7)]
        assert logs_of(model, map(symbols.index, line)) == pytest.approx(expected, abs=1e-5), line


def assert_same(model, other):
    for name in ("word", "children", "suffix"):
        assert model[name].tolist() == other[name].tolist()
    for name in ("log_probability", "backoff"):
        assert model[name] == pytest.approx(other[name], rel=1e-6, abs=1e-5)


@pytest.mark.parametrize(("order", "prune_from"), [(1, 0), (3, 0), (6, 0), (3, 2), (6, 4)])
def test_probabilities_sum_to_one_after_any_history(order, prune_from):
    model = model_of(order, prune_from)
    words = [word for word in range(len(SYMBOLS)) if word != START]
    states, waiting = set(), {0, BEGINNING}
    while waiting:
        states.add(state := waiting.pop())
        logs, following = zip(*(advance(model, state, word) for word in words), strict=True)
        assert np.exp(logs).sum() == pytest.approx(1, abs=1e-5)
        waiting |= set(following) - states
    assert order == 1 or len(states) > 10
    assert not prune_from or len(model) < len(model_of(order))


@pytest.mark.parametrize(("name", "prune_from"), [("whole.arpa", 0), ("pruned.arpa", 3)])
def test_the_estimate_is_that_of_lmplz(name, prune_from):
    assert_same(model_of(3, prune_from), read_arpa(LMPLZ / name, SYMBOLS))


@pytest.mark.parametrize("name", ["model.arpa", "model.arpa.gz"])
@pytest.mark.parametrize(("order", "prune_from"), [(1, 0), (4, 0), (6, 3), (12, 0)])
def test_a_written_model_reads_back(tmp_path, name, order, prune_from):
    write_arpa(tmp_path / name, model := model_of(order, prune_from), SYMBOLS)
    assert_same(model, read_arpa(tmp_path / name, SYMBOLS))


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("plain.arpa", str.encode),
        ("windows.arpa", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
        (
            "spaces.lm",
            lambda text: f"A note\n\n{text}".replace("\t", " ").replace("=", "=  ").encode(),
        ),
        ("capitals.arpa", lambda text: text.replace("<unk>", "<UNK>").encode()),
        ("packed.arpa.GZ", lambda text: gzip.compress(text.encode())),
    ],
)
def test_another_tools_file_gives_what_backing_off_defines(tmp_path, name, saved):
    (tmp_path / name).write_bytes(saved(arpa_of(GRAMS)))
    assert_reads_as(GRAMS, read_arpa(tmp_path / name, [*SPECIALS, *OURS]))


def test_without_unk_an_unknown_word_is_as_likely_as_the_rarest(tmp_path):
    closed = {gram: logs for gram, logs in GRAMS.items() if "<unk>" not in gram}
    (path := tmp_path / "closed.arpa").write_text(arpa_of(closed))
    assert_reads_as(closed | {"<unk>": (-1.5, 0)}, read_arpa(path, [*SPECIALS, *OURS]))


def test_a_mark_that_the_file_has_with_its_joint_keeps_it(tmp_path):
    grams = GRAMS | {"￭,": (-1.1, -0.3), "b ￭,": (-0.1, 0)}
    (path := tmp_path / "joints.arpa").write_text(arpa_of(grams), "utf-8")
    assert_reads_as(grams, read_arpa(path, [*SPECIALS, *OURS]), OURS | {"￭,": "￭,"})


def test_a_file_may_share_no_longer_ngram_with_us(tmp_path):
    (path := tmp_path / "foreign.arpa").write_text(arpa_of(GRAMS))
    assert_reads_as(GRAMS, read_arpa(path, [*SPECIALS, "new"]), {"new": "<unk>"})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "data", "no ARPA file"),
        ("ngram 1=8", "ngram 1=9", "line 16: only 8 of the 9 1-grams"),
        ("ngram 1=8", "ngram 1=7", "line 14: expected .2-grams:"),
        ("ngram 1=8", "ngram 1=99999999999", "line 2: more than the limit"),
        ("ngram 1=8", "8", "line 2: expected “ngram 1="),
        ("-0.6\tb", "-0,6\tb", "line 9: expected a log probability"),
        ("-0.6\tb", "nan\tb", "line 9: expected a log probability"),
        ("-0.6\tb", "-0.6\tc", "line 9: “c” is listed twice"),
        ("-0.6\tb", "-0.6\tå", "line 9: the word is not in UTF-8"),
        ("\tb </s>", "\tb", "line 17: expected a log probability"),
        ("\tb </s>", "\tb d", "line 17: one of its words"),
        ("\n\n\\end\\", "", "line 29: the file ends too early"),
        ("</s>", "end", "lacks <s> or </s>"),
    ],
)
def test_a_broken_file_is_refused_by_its_line(tmp_path, old, new, message):
    (path := tmp_path / "broken.arpa").write_text(arpa_of(GRAMS).replace(old, new), "latin-1")
    with pytest.raises(FileError, match=message):
        read_arpa(path, [*SPECIALS, *OURS])


def test_a_missing_or_cut_file_is_refused(tmp_path):
    with pytest.raises(FileError, match="cannot be read"):
        read_arpa(tmp_path / "none.arpa", SYMBOLS)
    (path := tmp_path / "cut.gz").write_bytes(gzip.compress(arpa_of(GRAMS).encode())[:80])
    with pytest.raises(FileError, match="cannot be unpacked"):
        read_arpa(path, SYMBOLS)
