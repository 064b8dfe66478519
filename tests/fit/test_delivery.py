import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.fit.delivery import delivery_of
from dubeditor.fit.line import line_of
from dubeditor.script.cue import Span
from dubeditor.script.pause_marks import without_marks
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance, Word
from dubeditor.speech.durations import spoken_ms
from dubeditor.speech.syllables import Counter, syllable_counter

SOURCE = "I don’t know. “Maybe” he comes tomorrow."
VOICED = ((0, 700), (1200, 1600), (2000, 3000))


def deliver(dub, source=SOURCE, ms=3000, target="de", correction=0, timed=True, **heard):
    engine = EngineSettings("en", target)
    syllables = syllable_counter("en")(source)
    text = Dub(dub, syllable_counter(target)(dub) + correction, True)
    utterance = Utterance(1, source, syllables, (Span(0, 0, ms, syllables),), dub=text, **heard)
    return delivery_of(line_of(Script(Settings(engine), (), ()), utterance), engine, timed)


def aligned(text):
    """A word every 200 ms, and a pause at each bar."""
    slots = enumerate(text.replace("|", "| |").split())
    return tuple(Word(word, 200 * at, 200 * at + 200) for at, word in slots if word != "|")


def texts(delivery):
    return [phrase.text for phrase in delivery.phrases]


def test_the_time_available_leaves_out_the_pauses():
    delivery = deliver("Ich weiß nicht. Vielleicht kommt er morgen früh.", voiced=VOICED)
    assert delivery.available_ms == 2100
    assert delivery.rate == pytest.approx(10 / 2.1)
    assert not delivery.too_fast


def test_the_phrases_take_as_long_as_the_line():
    delivery = deliver("Ich weiß nicht. / Vielleicht / kommt er morgen früh.", voiced=VOICED)
    assert sum(p.spoken_ms for p in delivery.phrases) == pytest.approx(delivery.spoken_ms, abs=2)


def test_a_long_dub_is_too_fast_only_where_time_is_short():
    dub = "Wo um alles in der Welt ist er geblieben?"
    assert deliver(dub, "Where is he?", ms=700).too_fast
    assert not deliver(dub, "Where is he?", ms=2500).too_fast
    untimed = deliver(dub, "Where is he?", ms=700, timed=False)
    assert (untimed.too_fast, untimed.available_ms, untimed.rate) == (False, 0, 0)


def test_a_dub_as_fast_as_a_fast_original_passes():
    source = "I told you already that I never saw him"
    assert not deliver("Ich sprach schon längst davon, ich sah ihn nicht", source, ms=900).too_fast
    assert not deliver("Ya te dije que yo no lo he visto en mi vida", source, 900, "es").too_fast


def test_a_marked_phrase_may_be_too_fast_in_a_line_that_is_not():
    dub = "Nein, / vielleicht kommt er morgen früh ja / doch."
    assert [p.too_fast for p in deliver(dub, voiced=VOICED).phrases] == [False, True, False]
    assert deliver(dub, voiced=VOICED).too_fast
    assert not deliver(without_marks(dub), voiced=VOICED).too_fast


@pytest.mark.parametrize(
    ("source", "heard", "expected"),
    [
        (SOURCE, "i don't know | maybe | he comes tomorrow",
         ["I don’t know.", "“Maybe”", "he comes tomorrow."]),
        ("Take 25 of them. Go.", "uh take twenty five | of them | go",
         ["Take 25", "of them.", "Go."]),
        ("Well, it is an ad-lib, really.", "it is an ad lib | really",
         ["Well, it is an ad-lib,", "really."]),
    ],
)  # fmt: skip
def test_the_source_is_cut_at_its_aligned_words(source, heard, expected):
    assert [p.source for p in deliver("", source, words=aligned(heard)).phrases] == expected


@pytest.mark.parametrize(
    ("dub", "proposal"),
    [
        ("Ich weiß es nicht, vielleicht kommt er morgen früh.",
         "Ich weiß es nicht, / vielleicht / kommt er morgen früh."),
        ("Ich weiß nicht, // vielleicht kommt er morgen früh.",
         "Ich weiß nicht, // vielleicht / kommt er morgen früh."),
        ("Ich weiß nicht, vielleicht / kommt er mit 9 km/h.",
         "Ich weiß nicht, / vielleicht / kommt er mit 9 km/h."),
        ("Ich weiß nicht, / vielleicht / kommt er.", ""),
        ("Nein.", ""),
        ("", ""),
    ],
)  # fmt: skip
def test_the_proposal_adds_only_the_marks_that_are_missing(dub, proposal):
    assert deliver(dub, voiced=VOICED).proposal == proposal


def test_an_article_stays_with_its_noun():
    words = aligned("I saw it | last night")
    delivery = deliver("Ich sah den Mann dort", "I saw it last night", words=words)
    assert texts(delivery) in (["Ich sah", "den Mann dort"], ["Ich sah den Mann", "dort"])


def test_marks_that_are_left_over_stay_inside_their_phrases():
    delivery = deliver("Ich / weiß nicht, / vielleicht / kommt er / morgen früh.", voiced=VOICED)
    assert texts(delivery) == ["Ich weiß nicht,", "vielleicht", "kommt er morgen früh."]
    assert delivery.proposal == ""


def test_the_first_mark_typed_stands_for_the_first_pause():
    assert texts(deliver("Ich weiß nicht / ", voiced=VOICED)) == ["Ich weiß nicht", "", ""]


PIECES = [
    "Haus",
    "der",
    "morgen,",
    "/",
    "//",
    "km/h",
    "…",
    "«",
    "?",
    "(lacht leise)",
    "你好",
    "😀",
    "",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9), st.integers(1, 6), st.booleans())
def test_phrases_lose_nothing_and_a_proposal_is_final(pieces, phrases, by_words):
    dub = " ".join(pieces)
    heard = {"voiced": tuple((1000 * n, 1000 * n + 500) for n in range(phrases))}
    if by_words:
        heard = {"words": aligned(" | ".join(["i", "uh", "know", "[noise]", "he", "x"][:phrases]))}
    delivery = deliver(dub, correction=1, **heard)

    def letters(*parts):
        return "".join(" ".join(map(without_marks, parts)).split())

    assert len(delivery.phrases) == phrases
    assert letters(*texts(delivery)) == letters(dub)
    assert letters(*(p.source for p in delivery.phrases)) == letters(SOURCE)
    assert sum(p.budget for p in delivery.phrases) == delivery.line.budget
    assert sum(p.syllables for p in delivery.phrases) == delivery.line.syllables
    if delivery.proposal:
        assert letters(delivery.proposal) == letters(dub)
    if delivery.proposal and all(texts(delivery)):
        marked = deliver(delivery.proposal, **heard)
        assert marked.proposal == ""
        assert texts(marked) == texts(delivery)


@pytest.mark.parametrize("counter", Counter)
@pytest.mark.parametrize("code", ["de", "en", "es", "fr", "ru"])
def test_a_pause_mark_is_no_syllable(code, counter):
    count = syllable_counter(code, counter)
    assert count("/ Anna / Maria // 3 / 4 /") == count("Anna Maria 3 4")


def test_a_break_takes_time_but_a_title_or_a_direction_does_not():
    plain = spoken_ms("Ask Dr Smith now", 5, "en")
    assert spoken_ms("Ask Dr. Smith (laughs, loudly) now!", 5, "en") == plain
    assert spoken_ms("Ask Dr Smith, now", 5, "en") > plain
    assert spoken_ms("Ask Dr Smith, / now", 5, "en") == spoken_ms("Ask Dr Smith / now", 5, "en")
