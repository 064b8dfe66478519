import csv
import re
import shutil
import tempfile
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.structure.refusal import RefusedError
from dubeditor.script.structure.splitting import Place
from dubeditor.script.utterance import Word
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.edits.restructuring import (
    delete,
    insert,
    merge,
    retime,
    set_character,
    split,
)
from dubeditor.workflow.exports.exporting import export
from dubeditor.workflow.inputs.opening import Inputs, read_script
from dubeditor.workflow.inputs.resuming import Difference, difference

SETTINGS = Settings(EngineSettings("en", "de"))
DEMO = Path(__file__).parents[2] / "dubeditor" / "resources" / "demo"
SCENE = [
    (1000, 3000, "- Where is he?\n- Gone for good."),
    (3500, 4000, "[thunder]"),
    (5000, 6000, "If the boat comes back,"),
    (6100, 7000, "and the wind drops,"),
    (7100, 8000, "we sail at dawn."),
    (9000, 13000, r"{\an8}COOK: <i>Wait for me. The soup is hot.</i> [clatter]"),
    (14000, 15000, "COOK: Good night."),
]
# Its lines: 1 and 2 share a cue, 3 has three cues, and 4 and 5 are the cook's.
TEXT = "ANNA: Where is he? Tell me.\n\n[thunder]\nBEN: Gone.\n\nBEN: For good.\nANNA: Call him.\n"
LIST = """In,Out,Character,Dialogue
00:00:01.000,00:00:03.000,ANNA,Where is he? Tell me.
00:00:03.500,00:00:04.000,BEN,(laughs)
00:00:05.000,00:00:06.000,BEN,Gone for good.
00:00:05.500,00:00:08.000,ANNA,"Call him, now."
"""


def srt(cues, shift=0):
    def clock(ms):
        return f"00:00:{(ms + shift) // 1000:02},{(ms + shift) % 1000:03}"

    return "".join(f"1\n{clock(start)} --> {clock(end)}\n{text}\n\n" for start, end, text in cues)


def read(folder, text, name="scene.srt"):
    (folder / name).write_text(text, "utf-8")
    return read_script(Inputs(folder / name), SETTINGS)[0]


def aligned():
    inputs = Inputs(DEMO / "scene.en.srt", alignment=DEMO / "scene.TextGrid")
    return read_script(inputs, SETTINGS)[0]


@pytest.fixture
def scene(tmp_path):
    return Adaptation(read(tmp_path, srt(SCENE)))


@pytest.fixture
def cues(tmp_path):
    def exported(adaptation, suffix=".srt"):
        export(adaptation, tmp_path / f"out{suffix}")
        script = read_script(Inputs(tmp_path / f"out{suffix}"), SETTINGS)[0]
        return [(cue.start_ms, cue.end_ms, cue.text) for cue in script.cues]

    return exported


def lines(adaptation):
    assert list(adaptation.lines) == list(adaptation.script.utterances)
    return [line.utterance for line in adaptation.lines.values()]


def texts(adaptation):
    return [(line.utterance.source, line.text) for line in adaptation.lines.values()]


def change(adaptation, key, **fields):
    adaptation.edit("Test", replace(adaptation.script.utterances[key], **fields))


def test_a_retimed_speaker_leaves_the_shared_cue_and_may_pass_the_other(scene, cues):
    retime(scene, 1, 4200, 4900)
    assert [line.id for line in lines(scene)] == [2, 1, 3, 4, 5]
    assert lines(scene)[1].voiced == ((4200, 4900),)
    moved = [(2000, 3000, "Gone for good."), SCENE[1], (4200, 4900, "Where is he?")]
    assert cues(scene) == moved + SCENE[2:]
    scene.history.undo()
    assert cues(scene) == SCENE


def test_the_inner_cues_of_a_sentence_stay_put_unless_it_moves_whole(scene, cues):
    retime(scene, 3, 4500, 8000)
    assert [cue[:2] for cue in cues(scene)[2:5]] == [(4500, 6000), (6100, 7000), (7100, 8000)]
    retime(scene, 3, 4600, 8100)
    assert [cue[:2] for cue in cues(scene)[2:5]] == [(4600, 6100), (6200, 7100), (7200, 8100)]
    retime(scene, 3, 7500, 8100)
    squeezed = cues(scene)[2:5]
    assert [cue[2] for cue in squeezed] == [cue[2] for cue in SCENE[2:5]]
    assert all(a < b for a, b in pairwise(ms for cue in squeezed for ms in cue[:2]))


def test_words_and_silences_inside_the_new_edges_keep_their_times(scene):
    words = Word("Where", 1100, 1300), Word("is", 1300, 1500), Word("he", 1900, 2000)
    change(scene, 1, words=words)
    retime(scene, 1, 1000, 2000)
    assert lines(scene)[0].words == (Word("Where", 1000, 1300), *words[1:])
    change(scene, 4, voiced=((9000, 9200), (9800, 11000), (11500, 12000)))
    retime(scene, 4, 9700, 12100)
    assert lines(scene)[3].voiced == ((9700, 11000), (11500, 12100))


def test_split_keeps_style_label_place_and_asides_and_merge_puts_them_back(scene, cues):
    scene.type_dub(4, "Warte auf mich. Die Suppe ist heiß.")
    whole = cues(scene)
    second = split(scene, 4, Place(playhead_ms=10500))
    set_character(scene, second, "BOY")
    assert cues(scene)[5:7] == [
        (9000, 10500, r"{\an8}COOK: <i>Warte auf mich.</i>"),
        (10500, 13000, r"{\an8}BOY: <i>Die Suppe ist heiß.</i> [clatter]"),
    ]
    set_character(scene, second, "")
    merge(scene, 4)
    assert cues(scene) == whole


def test_split_between_cues_leaves_them_as_they_are(scene, cues):
    split(scene, 3, Place(source_cursor=len("If the boat comes back, and the wind drops,")))
    assert [(u.start_ms, u.end_ms) for u in lines(scene)[2:4]] == [(5000, 7000), (7100, 8000)]
    assert cues(scene) == SCENE


@pytest.mark.parametrize(
    ("dub", "cursor", "halves"),
    [
        ("Warte. Ich komme. Heiß!", 17, ["Warte. Ich komme.", "Heiß!"]),
        ("Warte auf mich die / Suppe ist heiß", None, ["Warte auf mich die", "Suppe ist heiß"]),
        ("Warte doch, die Suppe ist heiß.", 31, ["Warte doch,", "die Suppe ist heiß."]),
        ("Warte!", None, ["Warte!", ""]),
        ("等等我。汤很烫。", None, ["等等我。", "汤很烫。"]),
    ],
)
def test_a_dub_divides_at_its_cursor_or_a_mark_or_where_it_reads_well(scene, dub, cursor, halves):
    scene.type_dub(4, dub)
    split(scene, 4, Place(source_cursor=11, dub_cursor=cursor))
    assert texts(scene)[3:5] == list(zip(["Wait for me.", "The soup is hot."], halves, strict=True))


def test_split_finds_the_pause_among_words_that_the_aligner_spelt_otherwise(scene):
    scene.set_source(5, "Take 21 now and run home")
    said = {"take": 0, "twenty": 1, "one": 2, "now": 3, "and": 4, "run": 5, "home": 10}.items()
    change(scene, 5, words=tuple(Word(t, 14000 + 90 * n, 14090 + 90 * n) for t, n in said))
    split(scene, 5)
    assert [(u.source, len(u.words)) for u in lines(scene)[4:]] == [
        ("Take 21 now and run", 6),
        ("home", 1),
    ]


def test_a_persons_work_outlives_split_and_merge(scene):
    scene.type_dub(4, "Warte auf mich. Die Suppe ist heiß.")
    work = {"note": "Out of breath", "required": ("Warte", "Suppe"), "banned": ("Brühe",)}
    work |= {"budget": 14, "alpha": 0.8, "on_screen": "ON", "close_up": True}
    change(scene, 4, **work, syllables=9, correction=2)
    before = lines(scene)[3]
    split(scene, 4)
    assert [(u.required, u.budget) for u in lines(scene)[3:5]] == [(("Warte",), 5), (("Suppe",), 9)]
    merge(scene, 4)
    assert lines(scene)[3] == before


def test_merging_with_a_persons_dub_takes_the_machines_text_along(scene, cues):
    result = Result(scene.lines[2].request, (Candidate("Für immer weg.", 4, -0.1),))
    scene.receive(SETTINGS.engine, [result])
    scene.type_dub(1, "Wo ist er?")
    scene.set_approved(1, True)
    merge(scene, 1)
    assert not lines(scene)[0].approved
    assert cues(scene)[0] == (1000, 3000, "Wo ist er? Für immer weg.")


def test_merge_passes_over_a_character_who_speaks_at_the_same_time(tmp_path):
    adaptation = Adaptation(read(tmp_path, LIST, "list.csv"))
    insert(adaptation, 3, "Truly.", "BEN", start_ms=6200)
    merge(adaptation, 2)
    assert [u.source for u in lines(adaptation)[1:]] == ["Gone for good. Truly.", "Call him, now."]


def test_a_dialogue_list_follows_the_edits_and_keeps_its_reactions(tmp_path):
    adaptation = Adaptation(read(tmp_path, LIST, "list.csv"))
    retime(adaptation, 1, 9000, 11000)
    delete(adaptation, 2)
    insert(adaptation, 3, "Truly.", "BEN")
    export(adaptation, tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    said = ["(laughs)", "Call him, now.", "Truly.", "Where is he? Tell me."]
    assert [next(cell for cell in row.values() if cell in said) for row in rows] == said


def test_a_translation_imported_later_finds_split_and_inserted_lines(scene, tmp_path):
    split(scene, 4)
    insert(scene, 3, "Hey!")
    dubs = [(8000, 9000, "He!"), (9000, 13000, "Warte. Es ist heiß."), (14000, 15000, "Nacht.")]
    scene.import_translation(read(tmp_path, srt(dubs), "de.srt").cues)
    assert [dub for _, dub in texts(scene)[3:]] == ["He!", "Warte.", "Es ist heiß.", "Nacht."]


def test_insert_and_delete_reach_the_subtitles(scene, cues):
    insert(scene, 1, "Look <b>out</b>!", start_ms=8200)
    delete(scene, 1)
    delete(scene, 3)
    exported = [(*times, text.replace("\u2060", "")) for *times, text in cues(scene)]
    inserted = 8200, 9000, "Look <b>out</b>!"
    assert exported == [(2000, 3000, "Gone for good."), SCENE[1], inserted, *SCENE[5:]]


def test_a_new_name_reaches_labels_and_voices(scene, cues):
    set_character(scene, 5, " CHEF ", everywhere=True)
    set_character(scene, 3, "Anna")
    assert [u.character for u in lines(scene)] == ["", "", "Anna", "CHEF", "CHEF"]
    assert cues(scene)[6][2] == "CHEF: Good night."
    assert cues(scene, ".vtt")[2][2].startswith("<v Anna>If the boat")


def test_plain_text_keeps_its_order_and_its_paragraphs(tmp_path, cues):
    adaptation = Adaptation(read(tmp_path, TEXT, "scene.txt"))
    split(adaptation, 1)
    retime(adaptation, 1, 60_000, 61_000)
    delete(adaptation, 3)
    insert(adaptation, 2, "Really.")
    for line in lines(adaptation):
        adaptation.type_dub(line.id, line.source.upper())
    export(adaptation, tmp_path / "out.txt")
    expected = (
        "ANNA: WHERE IS HE?\nANNA: TELL ME.\n\n[thunder]\nBEN: GONE.\nREALLY.\n\nANNA: CALL HIM.\n"
    )
    assert (tmp_path / "out.txt").read_text() == expected
    subtitles = cues(adaptation)
    assert [cue[2] for cue in subtitles] == list(filter(None, expected.split("\n")))
    assert subtitles[0][:2] == (60_000, 61_000)


def test_what_makes_no_sense_is_refused_and_changes_nothing(tmp_path):
    adaptation = Adaptation(read(tmp_path, TEXT, "scene.txt"))
    for cause, edit, *arguments in [
        ("one word", split, 2),
        ("ANNA's and the other BEN's", merge, 1),
        ("no next line", merge, 4),
        ("at least 100 ms", retime, 1, 500, 400),
        ("between 0 and", retime, 1, -1, 400),
        ("at least one word", insert, 1, " … "),
        ("limit of 5,000", insert, 1, "la " * 2000),
        ("limit of 100", set_character, 1, "A" * 101),
    ]:
        with pytest.raises(RefusedError, match=cause):
            edit(adaptation, *arguments)
    assert adaptation.history.undo_label is None
    for key in (1, 2, 3):
        delete(adaptation, key)
    with pytest.raises(RefusedError, match="only line"):
        delete(adaptation, 4)


def test_a_project_of_version_1_takes_a_new_order(tmp_path):
    sample = Path(__file__).parents[1] / "project" / "samples" / "version-1.dub"
    path = shutil.copyfile(sample, tmp_path / "old.dub")
    with closing(Adaptation.open(path)) as adaptation:
        insert(adaptation, 1, "Look out!")
    with closing(Adaptation.open(path)) as adaptation:
        assert list(adaptation.lines) == [1, 3, 2]


def reshape(adaptation):
    delete(adaptation, 2)
    retime(adaptation, 3, 4800, 8200)
    second = split(adaptation, 4)
    merge(adaptation, second)
    insert(adaptation, 1, "Hello?", start_ms=2500)
    for line in lines(adaptation):
        adaptation.type_dub(line.id, line.source.upper())
        adaptation.set_approved(line.id, True)


def test_reshaped_lines_outlive_a_revision_that_leaves_them_alone(scene, cues, tmp_path):
    reshape(scene)
    before = cues(scene)
    revised = read(tmp_path, srt([(-900, -100, "Previously."), *SCENE], shift=2000), "new.srt")
    assert str(scene.revise(revised)) == "5 unchanged, 0 changed, 1 added, 0 removed"
    assert cues(scene)[1:] == [(start + 2000, end + 2000, text) for start, end, text in before]
    assert all(line.approved for line in lines(scene)[1:])
    assert difference(scene.script, revised) is None


def test_a_split_line_that_is_rewritten_inherits_both_dubs(scene, tmp_path):
    scene.type_dub(4, "Warte auf mich. Die Suppe ist heiß.")
    split(scene, 4)
    summary = scene.revise(read(tmp_path, srt(SCENE).replace("hot", "cold"), "new.srt"))
    assert str(summary) == "4 unchanged, 1 changed, 0 added, 0 removed"
    assert texts(scene)[3] == (
        "Wait for me. The soup is cold.",
        "Warte auf mich. Die Suppe ist heiß.",
    )


def test_a_persons_name_and_marks_give_way_only_to_a_revised_name(scene, tmp_path):
    set_character(scene, 4, "CHEF", everywhere=True)
    change(scene, 4, close_up=True, voiced=((9100, 12000),), note="Loud")
    scene.revise(read(tmp_path, srt(SCENE).replace("COOK: Good", "BOY: Good"), "new.srt"))
    line, last = lines(scene)[3:]
    assert (line.character, line.close_up, line.end_ms, line.note) == ("CHEF", True, 12000, "Loud")
    assert last.character == "BOY"


def test_a_reshaped_project_still_belongs_to_its_files():
    adaptation = Adaptation(aligned())
    first, second, third, *_, last = lines(adaptation)
    retime(adaptation, first.id, first.spans[0].start_ms, first.spans[-1].end_ms)
    retime(adaptation, second.id, second.start_ms + 50, second.end_ms)
    split(adaptation, third.id)
    assert difference(adaptation.script, aligned()) is None
    other = aligned()
    other.utterances[last.id] = replace(last, words=last.words[1:])
    assert difference(adaptation.script, other) is Difference.TIMES


TIMES = st.integers(0, 16_000)
CURSORS = st.none() | st.integers(0, 40)
EDITS = st.one_of(
    st.tuples(st.just(retime), TIMES, TIMES),
    st.tuples(st.just(split), st.builds(Place, CURSORS, CURSORS, st.none() | TIMES)),
    st.tuples(st.just(merge)),
    st.tuples(st.just(insert), st.just("Hey, you there!"), st.just(""), st.none() | TIMES),
    st.tuples(st.just(delete)),
    st.tuples(st.just(set_character), st.sampled_from(["", "ANNA"]), st.booleans()),
    st.tuples(st.just(Adaptation.type_dub), st.sampled_from(["Ja.", "Nun / geh schon, bitte."])),
    st.tuples(st.just(Adaptation.set_source), st.sampled_from(["No.", "Well, not quite so."])),
)
SCRIPTS = {"scene.srt": srt(SCENE), "scene.txt": TEXT, "list.csv": LIST}


def words_in(*texts):
    return Counter(re.findall(r"\w+", " ".join(texts)))


def persons_words(adaptation):
    return words_in(*(f"{u.source} {u.dub.text if u.dub else ''}" for u in lines(adaptation)))


def check_export(adaptation, path):
    export(adaptation, path)
    written = read_script(Inputs(path), SETTINGS)[0].utterances.values()
    shown = words_in(*(line.text or line.utterance.source for line in adaptation.lines.values()))
    assert words_in(*(utterance.source for utterance in written)) == shown


@pytest.mark.parametrize("name", [*SCRIPTS, "aligned"])
@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 6), EDITS), min_size=4, max_size=14))
def test_any_edits_are_stored_exported_and_undone(name, edits):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def source():
            return read(folder, SCRIPTS[name], name) if name in SCRIPTS else aligned()

        with closing(Adaptation.create(folder / "a.dub", source())) as adaptation:
            start = lines(adaptation)
            for row, (edit, *arguments) in edits:
                before = persons_words(adaptation)
                with suppress(RefusedError):
                    edit(adaptation, lines(adaptation)[row % len(adaptation.lines)].id, *arguments)
                assert edit not in (split, merge, retime) or persons_words(adaptation) == before
                assert all(0 <= u.start_ms <= u.end_ms for u in lines(adaptation))
            end = lines(adaptation)
            check_export(adaptation, folder / "out.srt")
            assert difference(adaptation.script, source()) is None
            while adaptation.history.undo():
                pass
            assert lines(adaptation) == start
            while adaptation.history.redo():
                pass
        with closing(Adaptation.open(folder / "a.dub")) as adaptation:
            assert lines(adaptation) == end
            before = sorted(texts(adaptation))
            adaptation.revise(source())
            assert sorted(texts(adaptation)) == before
