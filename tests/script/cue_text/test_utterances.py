import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.formats.subtitles.tags import cue_markup
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.building import build_utterances


def build(*texts, gap=100, language="en"):
    step = 2000 + gap
    cues = [Cue(i * step, i * step + 2000, cue_markup(text)) for i, text in enumerate(texts)]
    return build_utterances(cues, language, lambda text: len(text.split()))


def sources(*texts, **options):
    return [utterance.source for utterance in build(*texts, **options)]


def cast(*texts):
    return [(utterance.character, utterance.source) for utterance in build(*texts)]


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("- Are you coming?\n- In a minute.", ["Are you coming?", "In a minute."]),
        ("–Who is it?\n–Only me,\nthe cook.", ["Who is it?", "Only me, the cook."]),
        ("<i>- Now!</i>\n<i>- Fine.</i>", ["Now!", "Fine."]),
        ("Are you coming?\n-In a minute.", ["Are you coming?", "In a minute."]),
        ("- Ready? - Yes.", ["Ready?", "Yes."]),
        ("- How many?\n-5, I think.", ["How many?", "5, I think."]),
        (">> Ready?\n>> Yes.", ["Ready?", "Yes."]),
        ("- [gasps]\n- What?", ["What?"]),
        ("-你来吗？-马上。", ["你来吗？", "马上。"]),
        ("Yes, he's in - in a bad humor", ["Yes, he's in - in a bad humor"]),
        ("He left\n- and never wrote.", ["He left - and never wrote."]),
        ("-5 degrees, they say.", ["-5 degrees, they say."]),
        ("It was\n-5 outside.", ["It was -5 outside."]),
    ],
)
def test_dashes_part_speakers_and_nothing_else(text, spoken):
    assert sources(text) == spoken


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("[horn sounds]", []),
        ("[♪♪]", []),
        ("♪ ♪", []),
        ("(door\nslams)", []),
        ("* Musik *", []),
        ("...", []),
        ("CAPTAIN: (sighs)", []),
        ("(OFF) Hold on.", ["Hold on."]),
        ("Hold on. (laughs softly to himself)", ["Hold on."]),
        ("I (sighs) give up [thud].", ["I give up."]),
        ("♪ Row me over ♪\n♪ the water ♪", ["Row me over the water"]),
        ("# Row me over #", ["Row me over"]),
        ("We're #1.", ["We're #1."]),
        ("My brother (the tall one) came.", ["My brother (the tall one) came."]),
        ("(I don't trust him.)", ["(I don't trust him.)"]),
        ("GET OFF THE BOAT", ["GET OFF THE BOAT"]),
    ],
)
def test_only_speech_is_translated(text, spoken):
    assert sources(text) == spoken


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CAPTAIN: (whispers) Hold on.", [("CAPTAIN", "Hold on.")]),
        ("DR. ÅBERG (V.O.):\nHold on.", [("DR. ÅBERG", "Hold on.")]),
        ("GUARD #2: 5 minutes.", [("GUARD #2", "5 minutes.")]),
        ("McCOY: Hold on.", [("McCOY", "Hold on.")]),
        ("- ANA: Ready?\n- BEN: Yes.", [("ANA", "Ready?"), ("BEN", "Yes.")]),
        ("ANA: Ready?\nBEN: OK.", [("ANA", "Ready?"), ("BEN", "OK.")]),
        ("Ana: Ready?\nBen: Yes.", [("Ana", "Ready?"), ("Ben", "Yes.")]),
        ("<v Ana>Ready?\n<v.loud Ben>Yes.", [("Ana", "Ready?"), ("Ben", "Yes.")]),
        ("<v Ana>Ready?</v> <v Ben>Yes.</v>", [("Ana", "Ready?"), ("Ben", "Yes.")]),
        ("<v Ana>Are you\nready?", [("Ana", "Are you ready?")]),
        ("MAN: GET DOWN!", [("MAN", "GET DOWN!")]),
    ],
)
def test_speakers_are_named(text, expected):
    assert cast(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Listen: We leave now.",
        "LISTEN: WE LEAVE NOW.",
        "HERE'S THE THING: WE LEAVE.",
        "10:30 is too late.",
        "At 10:30 we leave.",
        "BY 10:30 WE LEAVE.",
        "Dinner: fish again.",
        "他说：我们走吧。",
        "WARNING: Mind the gap.",
        "HTTP://example.org is down.",
    ],
)
def test_a_colon_in_speech_names_nobody(text):
    assert cast(text, "Fine.", text) == [("", text), ("", "Fine."), ("", text)]


def test_capitals_throughout_still_name_a_speaker_who_recurs():
    filler = ["NO."] * 10
    lines = cast("ANA: READY?", *filler, "BAD IDEA: THE FERRY.", *filler, "ANA: GO.")
    assert [line for line in lines if line[1] != "NO."] == [
        ("ANA", "READY?"),
        ("", "BAD IDEA: THE FERRY."),
        ("ANA", "GO."),
    ]


@pytest.mark.parametrize(
    ("texts", "joined"),
    [
        (["If it drops,", "we cross...", "...and sleep."], "If it drops, we cross and sleep."),
        (["<i>We can</i>", "<i>cross tonight.</i>"], "We can cross tonight."),
        (["Ask Mr.", "Holm."], "Ask Mr. Holm."),
        (["Give it to the", "Captain"], "Give it to the Captain"),
        (["You know that", "I tried."], "You know that I tried."),
        (["Jeg tror, -", "- at det går."], "Jeg tror, at det går."),
        (["IF THE WIND DROPS", "WE CAN CROSS."], "IF THE WIND DROPS WE CAN CROSS."),
        (["如果风停了，", "我们就出发。"], "如果风停了，我们就出发。"),
        (["ANA: If it drops,", "we cross."], "If it drops, we cross."),
    ],
)
def test_a_sentence_over_cues_is_one_utterance(texts, joined):
    (utterance,) = build(*texts)
    assert utterance.source == joined
    assert [span.cue for span in utterance.spans] == list(range(len(texts)))


@pytest.mark.parametrize(
    "texts",
    [
        ["He's in a bad humor", "Somebody stole the jewels"],
        ["HOW ARE YOU?", "HE'S IN A BAD HUMOR", "SOMEBODY STOLE THE JEWELS"],
        ["the ferry leaves", "so we hurry"],
        ["渡轮九点出发", "那我们快走吧"],
        ["Ten minutes...", "Well, that's perfect."],
        ["I'm-", "I'm sorry."],
        ["<v Ana>If it drops,", "<v Ben>we cross."],
        ["If it drops,", "BEN: we cross."],
        ["♪ Row me over,", "said nobody."],
        ["PARIS, 1920", "Good morning."],
    ],
)
def test_cues_without_a_sign_stay_apart(texts):
    assert len(build(*texts)) == len(texts)


def test_joining_stops_at_a_gap_an_overlap_and_three_cues():
    assert len(build("We can", "cross.", gap=999)) == 1
    assert len(build("We can", "cross.", gap=1000)) == 2
    assert len(build("We can", "cross.", gap=-1000)) == 2
    assert sources("One,", "two,", "three,", "four.") == ["One, two, three,", "four."]


def test_a_sentence_runs_into_and_out_of_dash_cues():
    assert sources("- Ready?\n- If it drops,", "- we cross.\n- Good.") == [
        "Ready?",
        "If it drops, we cross.",
        "Good.",
    ]


PIECES = [*'-–\n :.,?()[]♪#>…"', "ANA", "we", "Go", "5", "船", "<i>", "</i>", "<v B>", "...", "- "]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), max_size=5))
def test_any_cues_give_ordered_spans_of_real_speech(texts):
    utterances = build(*texts)
    spans = [span for utterance in utterances for span in utterance.spans]
    assert [span.start_ms for span in spans] == sorted(span.start_ms for span in spans)
    for utterance in utterances:
        assert any(map(str.isalnum, utterance.source))
        assert not {"\n", "\0"} & set(utterance.source)
        assert 1 <= len(utterance.spans) <= 3
