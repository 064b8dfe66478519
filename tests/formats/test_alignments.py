import json
import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.errors import FileError
from dubeditor.formats.alignment.alignments import (
    declared_language,
    is_alignment,
    read_alignment,
    read_as_script,
)
from dubeditor.formats.options import ReadOptions, SeveralTracksError
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.alignment import match_words
from dubeditor.script.cue_text.building import build_utterances
from dubeditor.script.utterance import Word

# "Wait, please! Go.", with a pause after the first word and a long one before the last.
SPOKEN = [("Wait", ",", 1.0, 1.4), ("please", "!", 1.75, 2.2), ("Go", ".", 4.0, 4.3)]
PLAIN = [(word.lower(), start, end) for word, _, start, end in SPOKEN]
PROSCRIPT = "word|speaker_id|id|start_time|end_time|punctuation_before|punctuation_after\n"


def heard(word, start, end, **more):
    return {"word": word, "start": start, "end": end, **more}


def whisper(*words, **segment):
    return json.dumps({"segments": [{"start": 1, "end": 9, "words": words, **segment}]})


def offsets(text, start, end):
    return {"text": text, "offsets": {"from": round(start * 1000), "to": round(end * 1000)}}


PUNCTUATED = {
    "whisper.json": whisper(*(heard(f" {w}{m}", s, e) for w, m, s, e in SPOKEN), tokens=[1, 2]),
    "whisperx.json": whisper(*(heard(w + m, s, e, score=0.9) for w, m, s, e in SPOKEN)),
    "cpp-words.json": json.dumps(
        {"transcription": [offsets(f" {w}{m}", s, e) for w, m, s, e in SPOKEN]}
    ),
    "cpp-tokens.json": json.dumps(
        {
            "transcription": [
                offsets(" Wait, please! Go.", 0, 5)
                | {
                    "tokens": [offsets("[_BEG_]", 0, 0)]
                    + [
                        token
                        for w, m, s, e in SPOKEN
                        for token in (offsets(f" {w}", s, e), offsets(m, e, e + 0.3))
                    ]
                }
            ]
        }
    ),
    "gentle.json": json.dumps(
        {
            "transcript": "Wait, please!\nGo.\n",
            "words": [
                heard(w, s, e, startOffset=at, endOffset=at + len(w))
                for (w, _, s, e), at in zip(SPOKEN, (0, 6, 14), strict=True)
            ],
        }
    ),
}
BARE = {
    "words.ctm": ";; deck\n" + "".join(f"ep A {s} {e - s:.2f} {w} -1\n" for w, s, e in PLAIN),
    "mfa.json": json.dumps(
        {
            "tiers": {
                "words": {"entries": [[s, e, w] for w, s, e in PLAIN]},
                "phones": {"entries": [[1, 1.1, "W"]]},
            }
        }
    ),
    "mfa.csv": "Begin,End,Label,Type,Speaker\n1,1.1,W,phones,corpus\n"
    + "".join(f"{s},{e},{w},words,corpus\n" for w, s, e in PLAIN),
}
PUNCTUATED["proscript.csv"] = PROSCRIPT + "".join(
    f"{w}||ep.1.segment1.word{n}|{s}|{e}||{m}\n" for n, (w, m, s, e) in enumerate(SPOKEN)
)
SAMPLES = PUNCTUATED | BARE


def save(folder, text, name, encoding="utf-8"):
    path = folder / name
    path.write_text(text, encoding=encoding)
    return path


def script(folder, text, name="a.json", **options):
    cues, _ = read_as_script(save(folder, text, name), ["cp1252"], ReadOptions(**options))
    return [(cue.start_ms, cue.end_ms, cue.text) for cue in cues]


def words(folder, text, name="a.json"):
    return read_alignment(save(folder, text, name), ["cp1252"], ReadOptions())


@pytest.mark.parametrize("name", SAMPLES)
def test_every_kind_gives_subtitles_their_true_times_and_pauses(tmp_path, name):
    cues = [Cue(800, 3000, "WAIT... oh, please."), Cue(3800, 5000, "Go!")]
    lines = match_words(
        build_utterances(cues, "en", len), words(tmp_path, SAMPLES[name], name), True
    )
    assert [(line.start_ms, line.end_ms, line.pauses) for line in lines] == [
        (1000, 2200, [(1400, 1750)]),
        (4000, 4300, []),
    ]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_kind_makes_a_script_alone(tmp_path, name):
    first, second = ("Wait, please!", "Go.") if name in PUNCTUATED else ("wait please", "go")
    assert script(tmp_path, SAMPLES[name], name) == [(1000, 2200, first), (4000, 4300, second)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", SAMPLES)
def test_alignments_are_known_by_their_content(tmp_path, name, encoding):
    assert is_alignment(save(tmp_path, SAMPLES[name], "a.txt", encoding))


@pytest.mark.parametrize(
    "text",
    [
        '{"meta": {}, "events": {"e1": {"txt": "Go", "segments": []}}}',
        "Start,End,Character,Source\n1.0,2.0,ANA,Go\n",
        "Pay me 1.50 2.50 or nothing\n",
        "",
    ],
)
def test_scripts_are_not_taken_for_alignments(tmp_path, text):
    assert not is_alignment(save(tmp_path, text, "a.txt"))


@pytest.mark.parametrize("times", [{}, {"start": math.nan, "end": math.nan}])
def test_a_word_without_times_lies_between_its_neighbours(tmp_path, times):
    text = whisper(heard("Gate", 1, 1.3), {"word": "12", **times}, heard("now.", 2, 2.4))
    assert words(tmp_path, text)[""][1] == Word("12", 1300, 2000)


def test_a_change_of_speaker_in_a_segment_begins_a_cue(tmp_path):
    text = whisper(
        heard("So", 1, 2), heard("no", 2, 3, speaker="B"), heard("<i>", 3, 4), speaker="B"
    )
    assert script(tmp_path, text) == [(1000, 4000, "<v B>So no <\u2060i>")]
    text = whisper(heard("So", 1, 2, speaker="A"), heard("no", 2, 3, speaker="B"))
    assert script(tmp_path, text) == [(1000, 2000, "<v A>So"), (2000, 3000, "<v B>no")]


def test_pieces_of_a_word_stay_together(tmp_path):
    text = whisper(heard(" Dr.", 1, 2), heard(" Lee", 2, 3), heard(" 3", 3, 4), heard(".5", 4, 5))
    assert script(tmp_path, text) == [(1000, 5000, "Dr. Lee 3.5")]
    assert script(tmp_path, whisper(heard("等", 1, 2), heard("一下。", 2, 3)))[0][2] == "等一下。"


def test_segments_without_words_make_a_script_but_no_alignment(tmp_path):
    text = json.dumps({"segments": [{"text": " Go on.", "start": 1, "end": 2}, {"text": ""}]})
    assert script(tmp_path, text) == [(1000, 2000, "Go on.")]
    assert words(tmp_path, text) == {}


def test_gentle_keeps_the_transcript_whatever_was_heard(tmp_path):
    entries = [
        heard("Sí", 1, 1.3, startOffset=0, endOffset=2),
        {"case": "not-found-in-transcript", "start": 1.3, "end": 1.5, "alignedWord": "uh"},
        {"word": "Y", "startOffset": 5, "endOffset": 6},
        heard("ex", 5, 5.2, startOffset=7, endOffset=9),
        heard("jefe", 5.2, 5.5, startOffset=10, endOffset=14),
    ]
    text = json.dumps({"transcript": "Sí. ¿Y ex-jefe?", "words": entries})
    assert script(tmp_path, text) == [(1000, 1300, "Sí."), (4700, 5500, "¿Y ex-jefe?")]


def test_ctm_takes_the_first_alternative_and_a_speaker_for_each_channel(tmp_path):
    rows = ["A 1 1 go", "A * * <ALT_BEGIN>", "A 2 1 on(2)", "A * * <ALT>", "A 2 1 in"]
    rows += ["A * * <ALT_END>", "A 3 1 <unk>", "A 4 1 [noise]", "B 1.5 1 why"]
    text = "".join(f"ep {row}\n" for row in rows)
    assert script(tmp_path, text, "a.ctm") == [
        (1000, 4000, "<v A>go on …"),
        (1500, 2500, "<v B>why"),
    ]


def test_one_of_several_recordings_has_to_be_chosen(tmp_path):
    text = "ep1 A 1 1 go\nep2 A 2 1 stay\n"
    with pytest.raises(SeveralTracksError) as refusal:
        script(tmp_path, text, "a.ctm")
    assert refusal.value.names == ["ep1", "ep2"]
    assert script(tmp_path, text, "a.ctm", track=1) == [(2000, 3000, "stay")]


def test_speech_without_an_end_is_cut_at_its_longest_pauses(tmp_path):
    starts = [n * 0.5 + 0.4 * (n // 10) for n in range(30)]
    cues = script(tmp_path, "".join(f"ep A {start:.1f} 0.5 la\n" for start in starts), "a.ctm")
    assert [cue[:2] for cue in cues] == [(0, 5000), (5400, 10400), (10800, 15800)]


@pytest.mark.parametrize(("real", "start"), [("0.0|0.0", 500), ("60.5|61", 60500)])
def test_proscript_uses_the_times_of_the_film_where_it_has_them(tmp_path, real, start):
    text = "spk_id|start_time|end_time|real_start_time|real_end_time|word\n"
    text += f"Cook|0.5|1|{real}|go\nCook|||||<END>\n"
    assert script(tmp_path, text, "a.csv") == [(start, start + 500, "<v Cook>go")]


def test_proscript_segments_saved_by_a_spreadsheet(tmp_path):
    text = 'Ferry;;\n\nID;Start_Time;End_Time;Speaker_ID;Transcript\n;;;;\n1;0,5;2;Cook;"Go; now"\n'
    assert script(tmp_path, text, "a.csv") == [(500, 2000, "<v Cook>Go; now")]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "word|pause_before\ngo|0.1\n", "no start and end times"),
        ("a.csv", PROSCRIPT + "go||a.s1.w1|0|1\nno||a.s2.w1|0|1\n", "count from zero"),
        ("a.csv", PROSCRIPT + "go||a|x|1\n", "line 2: start_time is “x”"),
        ("a.csv", PROSCRIPT + "go||a|nan|1\n", "1,000 hours"),
        ("a.ctm", "ep A 1 1 go\nep A 2 go\n", "line 2: expected"),
        ("a.csv", "Begin,End,Label,Type\n1,2,go,wrds\n", "line 2: the type is “wrds”"),
        ("a.csv", PROSCRIPT + "go|" * 100 + "\n" * 9, "100 columns"),
        ("a.ctm", "ep A 1 -1 go\n", "ends before it starts"),
        ("a.ctm", "ep A 1 1 go\n" * 500_001, "500,000 words"),
        ("a.ctm", "ep A 1 1 " + "o" * 5001, "5,000 characters"),
        ("a.json", '{"segments": [{"text": "Go"}]}', "segment 1: the segment has no times"),
        ("a.json", '{"segments": []}', "no timed words"),
        pytest.param("a.json", '{"segments": [' + "{}," * 10**6, "1,000,000 objects", id="many"),
        pytest.param("a.json", '{"segments": ' + "[" * 900_000, "nested too deeply", id="deep"),
        ("a.json", '{"name": "ferry"}', "not a word alignment"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_cause(tmp_path, name, text, cause):
    with pytest.raises(FileError, match=cause):
        script(tmp_path, text, name)


_JUNK = ["", "-", "0", "9", "1e999", "null", '"', '""', "[]", "{}", "|", ",", "\n", " ", "*", "é"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    name=st.sampled_from(list(SAMPLES)),
    damage=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(_JUNK)), max_size=3
    ),
)
def test_a_damaged_file_gives_a_script_or_a_named_error(tmp_path_factory, name, damage):
    text = SAMPLES[name]
    for share, length, junk in damage:
        place = int(share * len(text))
        text = text[:place] + junk + text[place + length :]
    with suppress(FileError):
        cues = script(tmp_path_factory.getbasetemp(), text, name)
        assert all(0 <= start <= end and said for start, end, said in cues)


def test_a_recogniser_declares_the_language(tmp_path):
    assert declared_language(save(tmp_path, '{"language": "de", "segments": []}', "a.json")) == "de"
    assert declared_language(save(tmp_path, SAMPLES["gentle.json"], "a.json")) is None


def test_a_speaker_is_the_same_in_any_case(tmp_path):
    text = PROSCRIPT + "go|Cook|a.s1.w1|0|1\non|COOK|a.s1.w2|1|2\n"
    assert script(tmp_path, text, "a.csv") == [(0, 2000, "<v Cook>go on")]
