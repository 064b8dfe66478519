from hypothesis import given
from hypothesis import strategies as st

from dubeditor.script.cue import Span
from dubeditor.script.cue_text.alignment import match_words
from dubeditor.script.utterance import Utterance, Word


def line(text, start=0, end=0):
    return Utterance(start, text, 1, (Span(0, start, end, 1),))


def said(text, start):
    """A word every 200 ms; "_" is silence."""
    times = enumerate(text.split())
    return [Word(w, start + 200 * i, start + 200 * i + 200) for i, w in times if w != "_"]


def heard(utterances):
    return [" ".join(word.text for word in utterance.words) for utterance in utterances]


def test_words_match_despite_case_punctuation_and_spelling():
    lines = [
        line("I’m at Café Nord—ad-lib!", 1000, 3000),
        line("The ferry leaves at 9.", 3000, 5000),
    ]
    words = said("i'm at uh cafe _ _ nord ad-lib _ _ _ <unk> ferry leaves at nine", 1100)
    first, second = match_words(lines, {"": words}, timed=True)
    assert (first.start_ms, first.end_ms, first.pauses) == (1100, 2700, [(1900, 2300)])
    assert heard([second]) == ["<unk> ferry leaves at nine"]


def test_a_missing_word_is_not_taken_from_the_next_line():
    lines = [
        line("We will wait for you.", 0, 1000),
        line("Then they all saw you leave.", 1000, 2400),
    ]
    words = said("we will wait for _ then they all saw you leave", 0)
    assert heard(match_words(lines, {"": words}, timed=True)) == [
        "we will wait for",
        "then they all saw you leave",
    ]


def test_a_line_that_was_not_heard_leaves_its_neighbour_whole():
    lines = [line("Yes.", 0, 500), line("Yes, we leave at nine.", 1000, 2000)]
    aligned = match_words(lines, {"": said("yes we leave at nine", 1000)}, timed=True)
    assert heard(aligned) == ["", "yes we leave at nine"]


def test_a_repeated_line_gets_its_own_time():
    lines = [line("I know.", 2000, 3000), line("I know.", 3000, 4000)]
    words = said("i know _ _ _ i know _ _ _ i know", 1100)
    assert [u.start_ms for u in match_words(lines, {"": words}, timed=True)] == [2100, 3100]


def test_speakers_who_talk_at_once_keep_their_words_and_give_their_names():
    lines = [line("We leave at nine.", 0, 2000), line("We do not.", 0, 2000)]
    tiers = {"Ana": said("we leave at nine", 0), "Ben": said("we do not", 100)}
    aligned = match_words(lines, tiers, timed=True)
    assert [(u.character, u.start_ms) for u in aligned] == [("Ana", 0), ("Ben", 100)]


def test_chinese_matches_however_the_aligner_cut_the_words():
    aligned = match_words([line("渡轮九点出发。")], {"": said("渡轮 九点 出发", 500)}, timed=False)
    assert (aligned[0].start_ms, aligned[0].end_ms) == (500, 1100)


def test_other_speech_is_not_matched():
    lines = [line("The ferry leaves at nine.", 0, 2000), line("No.", 2000, 3000)]
    words = said("the cat sat on the mat and had no milk at all", 0)
    assert match_words(lines, {"": words}, timed=True) is None
    assert match_words(lines, {"": words}, timed=False) is None


def test_an_untimed_script_gets_past_speech_that_it_lacks():
    texts = [" ".join(f"w{n}x{i}" for i in range(5)) for n in range(20)]
    words = said(" ".join([*texts[:5], "la " * 150, *texts[5:]]), 0)
    assert heard(match_words(list(map(line, texts)), {"": words}, timed=False))[-10:] == texts[-10:]


SENTENCES = st.lists(st.sampled_from(["no", "I", "know", "the", "boat"]), min_size=1, max_size=6)


@given(st.lists(SENTENCES.map(" ".join), min_size=1, max_size=8), st.booleans())
def test_an_exact_alignment_is_matched_exactly(texts, timed):
    lines = [line(text, 1500 * n, 1500 * n + 1400) for n, text in enumerate(texts)]
    words = [word for n, text in enumerate(texts) for word in said(text, 1500 * n)]
    aligned = match_words(lines, {"": words}, timed)
    assert heard(aligned) == texts
    assert [u.start_ms for u in aligned] == [u.start_ms for u in lines]
