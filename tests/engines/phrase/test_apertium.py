import pytest

from dubeditor.engines.phrase.apertium import Apertium
from dubeditor.engines.phrase.factors import unread
from dubeditor.engines.phrase.tokens import tokenise

pytestmark = pytest.mark.skipif(not Apertium.find("sv"), reason="apertium-swe-dan is not installed")


def readings(code, *lines):
    tokens = list(map(tokenise, lines))
    found = zip(tokens, Apertium.find(code).analyse(tokens), strict=True)
    return [dict(zip(*line, strict=True)) for line in found]


@pytest.mark.parametrize(
    ("code", "line", "noun", "verb"),
    [("sv", "Hundarna sover.", "Hundarna", "sova"), ("da", "Hundene sover.", "Hundene", "sove")],
)
def test_words_get_lemmas_and_tags(code, line, noun, verb):
    (words,) = readings(code, line)
    assert words[noun][:2] == ("hund", "n")
    assert {"pl", "def"} <= set(words[noun].morphology.split("."))
    assert words["sover"][:2] == (verb, "vblex")
    assert words["￭."] == unread("￭.")


def test_context_tells_a_noun_from_a_verb():
    noun, verb = readings("sv", "Det var en lång resa.", "Vi ska resa till Lund.")
    assert (noun["resa"].pos, verb["resa"].pos) == ("n", "vblex")


def test_lines_stay_in_step_whatever_they_hold():
    lines = ["[katter] ^a/b$ <i> \\ @ {x} *", "", "qxzrt i", "dag kommer katterna", "\0 bilar"]
    marks, empty, unknown, after, last = readings("sv", *lines)
    assert marks["katter"].lemma == after["katterna"].lemma == "katt"
    assert not empty
    assert unknown["qxzrt"] == unread("qxzrt")
    assert last["bilar"].lemma == "bil"
