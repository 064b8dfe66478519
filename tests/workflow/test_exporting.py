import os
import shutil
import subprocess

import pysubs2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.errors import FileError
from dubeditor.formats.reading import Reading
from dubeditor.formats.scripts import read_file
from dubeditor.script.cue_text.markup import plain_text
from dubeditor.script.pause_marks import without_marks
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation, one_line
from dubeditor.workflow.exports.exporting import check_export_path, export
from dubeditor.workflow.inputs.opening import Inputs, read_script

AWKWARD = [
    "x <y and z> 3 &amp; <i>so</i>",
    r"{\an8} {y:i} {braces} C:\New",
    "Eins\n\n2\n00:00:09,000 --> 00:00:10,000\nZwei",
    "00:00:09,000 --> 00:00:10,000",
    "42",
]


def adapt(path, dubs):
    script, _ = read_script(Inputs(path), Settings(EngineSettings("en", "de")))
    adaptation = Adaptation(script)
    for line_id, dub in zip(script.utterances, dubs, strict=True):
        adaptation.type_dub(line_id, dub)
    return adaptation


def subtitles(folder, *texts):
    cues = (f"00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n" for n, text in enumerate(texts))
    (folder / "in.srt").write_text("".join(cues), encoding="utf-8")
    return folder / "in.srt"


def exported(folder, texts, dubs):
    export(adapt(subtitles(folder, *texts), dubs), folder / "out.srt")
    blocks = (folder / "out.srt").read_text(encoding="utf-8").strip().split("\n\n")
    return [block.split("\n", 2)[2] for block in blocks]


@pytest.mark.parametrize(
    ("text", "dubs", "expected"),
    [
        (r"{\an8}<i>Hurry.</i>", ["Schnell."], r"{\an8}<i>Schnell.</i>"),
        ("<i>Then we</i>\n<i>should hurry.", ["Schnell."], "<i>Schnell.</i>"),
        ("We sail on the <i>Aurora</i>.", ["Die Aurora fährt."], "Die <i>Aurora</i> fährt."),
        ("COOK (OFF): Wait! [thud]", ["Warte!"], "COOK (OFF): Warte! [thud]"),
        ("<i>♪ Row me ♪\n♪ over ♪</i>", ["Setz über"], "<i>♪ Setz über ♪</i>"),
        ("Well... (sighs) I suppose so.", ["Na gut."], "(sighs) Na gut."),
        ("- Now?\n- Only me,\nthe cook.", ["Jetzt?", "Ich."], "- Jetzt?\n- Ich."),
        ("<i>-Now?\n-Yes.</i>", ["Jetzt?", "Ja."], "<i>-Jetzt?</i>\n<i>-Ja.</i>"),
        ("- [gasps]\n- What?", ["Was?"], "- [gasps]\n- Was?"),
        ("- Now?\n- Yes.", ["", "Ja."], "- Now?\n- Ja."),
        ("- Now?<v Ben>\n- Yes.", ["Jetzt?", "Ja."], "- Jetzt?\n- Ja."),
        ("<v Ana>Now?", ["Jetzt?"], "Jetzt?"),
        ("<i>[horn\nsounds]</i>", [], "<i>[horn\nsounds]</i>"),
    ],
)
def test_what_is_not_spoken_comes_back(tmp_path, text, dubs, expected):
    assert exported(tmp_path, [text], dubs) == [expected]


def test_a_sentence_returns_to_its_cues(tmp_path):
    texts = ["<i>If the wind drops,</i>", "we can cross tonight."]
    assert exported(tmp_path, texts, ["Wenn der Wind fällt, setzen wir heute über."]) == [
        "<i>Wenn der Wind fällt,</i>",
        "setzen wir heute über.",
    ]


def test_an_untranslated_line_keeps_its_cue_and_is_listed(tmp_path):
    adaptation = adapt(subtitles(tmp_path, "Now?", "In a\nminute."), ["Jetzt?", " \n\u2060"])
    assert [line.utterance.id for line in export(adaptation, tmp_path / "out.SRT")] == [2]
    assert "In a\nminute." in (tmp_path / "out.SRT").read_text()
    export(adaptation, tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "Jetzt?\n\n"


def test_plain_text_keeps_its_lines(tmp_path):
    (tmp_path / "in.txt").write_text("\nCOOK: Wait!\n[horn]\n \n- Now?\nNo.\n\n\n")
    export(adapt(tmp_path / "in.txt", ["Warte\nmal!", "<i>?", ""]), tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "\nCOOK: Warte mal!\n[horn]\n\n- <i>?\n\n\n\n"


def test_plain_text_from_subtitles_has_a_line_for_each_utterance(tmp_path):
    path = subtitles(tmp_path, "- Now?\n- (OFF) If it drops, [thud]", "we cross.", "[horn]")
    export(adapt(path, ["Jetzt?", "Wenn es geht."]), tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "Jetzt?\n(OFF) Wenn es geht. [thud]\n"


PIECES = [*"<>{}&;\\ \n-:,/iN", "00:00:01", "000", "-->", "amp", "<i>", "font", "\\an8", "Wort "]


@given(st.lists(st.sampled_from(PIECES + AWKWARD)).map("".join) | st.text())
def test_any_dub_reads_back_as_typed(tmp_path_factory, dub):
    folder = tmp_path_factory.mktemp("export")
    export(adapt(subtitles(folder, "Now?", "Yes."), [dub, "Ja."]), folder / "out.srt")
    cues = read_file(Reading(folder / "out.srt"), ["cp1252"])
    assert [(cue.start_ms, cue.end_ms) for cue in cues] == [(0, 900), (1000, 1900)]
    typed = "".join(without_marks(one_line(dub)).replace("\u2060", "").split())
    assert "".join(plain_text(cues[0]).split()) == (typed or "Now?")
    assert cues[0].text.count("\n") <= 1


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_ffmpeg_and_pysubs2_read_the_same_cues(tmp_path):
    out = tmp_path / "out.srt"
    export(adapt(subtitles(tmp_path, *["Now?"] * len(AWKWARD)), AWKWARD), out)
    subprocess.run(["ffmpeg", "-v", "error", "-i", out, tmp_path / "out.ass"], check=True)
    for path in (out, tmp_path / "out.ass"):
        events = pysubs2.load(str(path))
        assert [(e.start, e.end) for e in events] == [(n * 1000, n * 1000 + 900) for n in range(5)]
    assert events[0].text.replace("\u2060", "") == AWKWARD[0]


def test_inputs_and_the_project_are_never_overwritten(tmp_path):
    source = subtitles(tmp_path, "Now?")
    original = source.read_bytes()
    adaptation = Adaptation.create(tmp_path / "a.dub", adapt(source, ["Jetzt?"]).script)
    (tmp_path / "link.srt").symlink_to(source)
    (tmp_path / "project.srt").symlink_to(tmp_path / "a.dub")
    for name in ("in.srt", "link.srt", "project.srt"):
        with pytest.raises(FileError, match="overwrite"):
            export(adaptation, tmp_path / name)
    adaptation.close()
    assert source.read_bytes() == original


@pytest.mark.parametrize(
    ("name", "cause"), [("a.doc", r"\.srt"), ("gone/a.srt", "folder"), ("dir.srt", "not a file")]
)
def test_a_bad_target_is_refused_beforehand(tmp_path, name, cause):
    (tmp_path / "dir.srt").mkdir()
    with pytest.raises(FileError, match=cause):
        check_export_path(tmp_path / name, Settings(EngineSettings("en", "de")))


def test_a_failed_export_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    adaptation = adapt(subtitles(tmp_path, "Now?"), ["Jetzt?"])
    (tmp_path / "out.srt").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(FileError, match="No space"):
        export(adaptation, tmp_path / "out.srt")
    assert (tmp_path / "out.srt").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.srt", "out.srt"]


@pytest.mark.parametrize(
    ("dub", "parts"),
    [
        ("Wenn der Sturm geht, segeln wir heim.", ("Wenn der Sturm geht,", "segeln wir heim.")),
        ("", ("If the storm ends,", "we sail home.")),
    ],
)
def test_an_edited_source_still_returns_to_its_cues(tmp_path, dub, parts):
    adaptation = adapt(subtitles(tmp_path, "<i>If the wind drops,</i>", "we can cross."), [dub])
    adaptation.set_source(1, "If the storm ends,\nwe sail home.")
    untranslated = export(adaptation, tmp_path / "out.srt")
    cues = pysubs2.load(str(tmp_path / "out.srt"), keep_html_tags=True)
    assert [cue.text for cue in cues] == [f"<i>{parts[0]}</i>", parts[1]]
    assert len(untranslated) == (not dub)
