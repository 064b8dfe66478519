"""What studios are sent: more subtitle formats, DAPT, dialogue lists and recording scripts."""

import csv
import re
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import docx
import openpyxl
import pysubs2
import pytest
import xmlschema
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.errors import DubError, FileError
from dubeditor.formats.options import ReadOptions
from dubeditor.script.cue_text.markup import plain_text
from dubeditor.script.pause_marks import without_marks
from dubeditor.script.script import Change
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation, one_line
from dubeditor.workflow.exports.exporting import EXPORT_FORMATS, check_export_path, export
from dubeditor.workflow.inputs.opening import Inputs, read_script

SCENE = r"""
00:00:01,004 --> 00:00:02,996
{\an8}COOK: <i>Wait!</i> [thud]

00:00:04,000 --> 00:00:05,000
ANNA: If the wind drops,

00:00:05,100 --> 00:00:06,500
we can cross.

00:00:07,000 --> 00:00:07,500
[horn]

01:00:08,000 --> 01:00:09,999
COOK: Two plus two.
"""
AWKWARD = r"=2+2 <b>&amp; {x} {\an8} C:\New"
DUBS = ["Zaczekaj, proszę!", "Если ветер стихнет, мы переплывём.", AWKWARD]
NOTE = "-louder & <slower>"
PIECES = [*"<>{}&;\\ =+-@'\",/nNh", "00:00:01", "-->", "amp", "<i>", "\\an8", "Słowo ", "_x0041_"]
TYPED = (
    st.lists(st.sampled_from(PIECES), min_size=1)
    .map("".join)
    .map(one_line)
    .map(without_marks)
    .filter(bool)
)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def opened(path, target="pl", **options):
    inputs = Inputs(path, options=ReadOptions(**options))
    return read_script(inputs, Settings(EngineSettings("en", target)))[0]


def scene(folder, dubs=DUBS, text=SCENE, **changed_settings):
    (folder / "pilot.srt").write_text(text, encoding="utf-8")
    script = opened(folder / "pilot.srt")
    first = replace(next(iter(script.utterances.values())), on_screen="OFF_ON", note=NOTE)
    script.apply(Change((first,), replace(script.settings, **changed_settings)))
    adaptation = Adaptation(script)
    for line_id, dub in zip(script.utterances, dubs, strict=True):
        adaptation.type_dub(line_id, dub)
    return adaptation


def facts(adaptation):
    return [
        (it.start_ms, it.end_ms, it.character, it.on_screen, it.source, line.text, it.note)
        for line in adaptation.lines.values()
        for it in [line.utterance]
    ]


def word_tables(path):
    tables = docx.Document(str(path)).tables
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in tables]


def pdf_text(path):
    return subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8")


@needs("ffmpeg")
@pytest.mark.parametrize(("suffix", "step_ms"), [(".srt", 1), (".vtt", 1), (".ass", 10)])
def test_ffmpeg_reads_the_same_times(tmp_path, suffix, step_ms):
    adaptation = scene(tmp_path)
    export(adaptation, out := tmp_path / f"out{suffix}")
    subprocess.run(["ffmpeg", "-v", "error", "-i", out, tmp_path / "ffmpeg.srt"], check=True)
    assert [(event.start, event.end) for event in pysubs2.load(str(tmp_path / "ffmpeg.srt"))] == [
        (round(cue.start_ms / step_ms) * step_ms, round(cue.end_ms / step_ms) * step_ms)
        for cue in adaptation.script.cues
    ]


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        (".vtt", "00:00:02.996 line:0\n<v COOK>COOK: <i>Zaczekaj, proszę!</i> [thud]</v>\n"),
        (".ass", r",COOK,0,0,0,,{\an8}COOK: {\i1}Zaczekaj, proszę!{\i0} [thud]"),
    ],
)
def test_subtitles_keep_speaker_place_and_style(tmp_path, suffix, expected):
    export(scene(tmp_path), out := tmp_path / f"out{suffix}")
    assert expected in out.read_text(encoding="utf-8")


def test_ass_keeps_colours(tmp_path):
    text = '00:00:01,000 --> 00:00:02,000\n<font color="#ff8000">Wait!</font>\n'
    export(scene(tmp_path, ["Stój!"], text), tmp_path / "out.ass")
    assert pysubs2.load(str(tmp_path / "out.ass"))[0].text == r"{\c&H0080FF&}Stój!{\c}"


@pytest.mark.parametrize("suffix", [".vtt", ".ass"])
@given(dub=TYPED)
def test_any_dub_stays_text_in_subtitles(tmp_path_factory, suffix, dub):
    folder = tmp_path_factory.mktemp("export")
    export(scene(folder, [dub], "00:00:01,000 --> 00:00:02,000\nNow?\n"), folder / f"out{suffix}")
    (cue,) = opened(folder / f"out{suffix}").cues
    assert plain_text(cue).replace(" ", "") == dub.replace(" ", "")


@pytest.mark.parametrize("suffix", [".xml", ".dapt", ".csv", ".xlsx"])
@settings(max_examples=25)
@given(dub=TYPED)
def test_a_dubbing_script_reads_back_the_same(tmp_path_factory, suffix, dub):
    folder = tmp_path_factory.mktemp("export")
    adaptation = scene(folder, [dub, "", AWKWARD])
    export(adaptation, folder / f"out{suffix}")
    assert facts(Adaptation(opened(folder / f"out{suffix}"))) == facts(adaptation)


@pytest.mark.parametrize("suffix", [".xml", ".csv"])
def test_a_reaction_keeps_its_row(tmp_path, suffix):
    (tmp_path / "in.csv").write_text(
        "Start,End,Character,Source\n00:00:01.000,00:00:02.000,COOK,Wait!\n"
        "00:00:03.000,00:00:04.000,ANNA,(laughs)\n"
    )
    export(Adaptation(script := opened(tmp_path / "in.csv")), tmp_path / f"out{suffix}")
    assert opened(tmp_path / f"out{suffix}").cues == script.cues
    assert len(script.cues) == 2


def test_dapt_is_valid(tmp_path, shared_data):
    export(scene(tmp_path, frame_rate="24000/1001"), out := tmp_path / "out.xml")
    schema = (shared_data / "formats/dapt-xsd/dapt.xsd").resolve()
    xmlschema.XMLSchema(str(schema), allow="local").validate(str(out))
    # The schema does not check that references resolve.
    root = ElementTree.parse(out).getroot()
    ttml = "{http://www.w3.org/ns/ttml"
    names = {
        agent.get("{http://www.w3.org/XML/1998/namespace}id"): agent[0].text
        for agent in root.iter(f"{ttml}#metadata}}agent")
    }
    cast = [names[div.get(f"{ttml}#metadata}}agent")] for div in root.iter(f"{ttml}}}div")]
    assert cast == ["COOK", "ANNA", "COOK"]
    assert root.get(f"{ttml}#parameter}}frameRateMultiplier") == "1000 1001"


def test_spreadsheets_hold_no_formulas(tmp_path):
    for name in ("out.csv", "out.xlsx"):
        export(scene(tmp_path), tmp_path / name)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["Notes"], rows[2]["Dub"]) == (f"'{NOTE}", f"'{AWKWARD}")
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["F4"]
    assert (cell.value, cell.data_type) == (AWKWARD, "s")


def test_made_up_times_are_not_delivered(tmp_path):
    (tmp_path / "in.txt").write_text("Wait!\nNow?\n")
    for name in ("out.csv", "out.xml"):
        export(Adaptation(opened(tmp_path / "in.txt")), tmp_path / name)
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert "Now?" in text and not re.search(r"\d:\d", text)


def test_the_recording_script_counts_lines_and_frames(tmp_path):
    adaptation = scene(tmp_path, [*DUBS[:2], ""], frame_rate="25", start_timecode="10:00:00:00")
    export(adaptation, tmp_path / "out.docx")
    counts, lines = word_tables(tmp_path / "out.docx")
    assert counts[1:] == [["COOK", "2", "0:04"], ["ANNA", "1", "0:02"], ["Total", "3", "0:06"]]
    times = "10:00:01:00\n10:00:03:00"
    assert lines[1] == ["1", times, "COOK", "OFF/ON", DUBS[0], "Wait! [thud]", NOTE]
    assert lines[3][4] == "[not translated]"


def test_one_character_keeps_the_line_numbers(tmp_path):
    assert export(scene(tmp_path, ["等等！", "", AWKWARD]), tmp_path / "out.docx", "cook") == []
    counts, lines = word_tables(tmp_path / "out.docx")
    assert counts[1:] == [["COOK", "2", "0:04"]]
    assert [(row[0], row[4]) for row in lines[1:]] == [("1", "等等！"), ("3", AWKWARD)]


@pytest.mark.parametrize(
    ("name", "character", "cause"),
    [("a.pdf", "BEN", "ANNA, COOK"), ("a.srt", "COOK", "whole cast")],
)
def test_a_character_that_cannot_be_exported_is_refused(tmp_path, name, character, cause):
    with pytest.raises(DubError, match=cause):
        export(scene(tmp_path), tmp_path / name, character)


@needs("pdftotext")
def test_the_pdf_shows_its_text_as_typed(tmp_path):
    export(scene(tmp_path), tmp_path / "out.pdf")
    text = " ".join(pdf_text(tmp_path / "out.pdf").split())
    for expected in (*DUBS, NOTE, "COOK 2 0:04", "00:00:01.004"):
        assert expected in text


@needs("pdftotext")
def test_a_line_longer_than_a_page_is_all_in_the_pdf(tmp_path):
    export(scene(tmp_path, ["słowo " * 500, *DUBS[1:]]), tmp_path / "out.pdf")
    text = pdf_text(tmp_path / "out.pdf")
    assert text.count("słowo") == 500
    assert text.count("Timecode") > 2


@pytest.mark.parametrize("dub", ["等等", "انتظر"])
def test_a_pdf_refuses_what_it_would_garble(tmp_path, dub):
    with pytest.raises(FileError, match=rf"{dub}.*\.docx"):
        export(scene(tmp_path, [dub, "", ""]), tmp_path / "out.pdf")
    assert not (tmp_path / "out.pdf").exists()


def test_a_pdf_in_chinese_is_refused_before_translating(tmp_path):
    with pytest.raises(FileError, match="Chinese"):
        check_export_path(tmp_path / "out.pdf", Settings(EngineSettings("en", "zh")))


@pytest.mark.parametrize("suffix", EXPORT_FORMATS)
def test_no_format_overwrites_an_input(tmp_path, suffix):
    adaptation = scene(tmp_path)
    (tmp_path / f"link{suffix}").symlink_to(tmp_path / "pilot.srt")
    with pytest.raises(FileError, match="overwrite"):
        export(adaptation, tmp_path / f"link{suffix}")
    assert (tmp_path / "pilot.srt").read_text() == SCENE


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("start", [None, "01:00:00:00"])
@pytest.mark.parametrize("dub", ["#N/A", "'#NAME?"])
def test_a_list_that_begins_late_or_looks_broken_reads_back(tmp_path, suffix, start, dub):
    adaptation = scene(tmp_path, [dub], "01:10:00,000 --> 01:10:01,000\nCOOK: Not applicable.")
    export(adaptation, out := tmp_path / f"out{suffix}")
    assert facts(Adaptation(opened(out, start_timecode=start))) == facts(adaptation)


@pytest.mark.parametrize(("hour", "start"), [("01", "01:00:00:00"), ("00", None)])
def test_a_drop_frame_list_keeps_its_labels_in_the_recording_script(tmp_path, hour, start):
    times = f"{hour}:20:05;10", f"{hour}:21:00;02"
    (path := tmp_path / "list.csv").write_text(f"In,Out,Text\n{','.join(times)},Wait!")
    script = opened(path, frame_rate=Fraction(30000, 1001), start_timecode=start)
    export(Adaptation(script), out := tmp_path / "out.docx")
    assert word_tables(out)[1][1][1] == "\n".join(times)


@needs("ffmpeg")
def test_ffmpeg_obeys_no_override_typed_in_a_dub(tmp_path):
    def picture(dub):
        export(scene(tmp_path, [dub], "00:00:00,000 --> 00:00:02,000\nWait!"), tmp_path / "out.srt")
        burn = "ffmpeg -v error -f lavfi -i color -vf subtitles=out.srt -frames:v 1 -f rawvideo -"
        return subprocess.check_output(burn.split(), cwd=tmp_path)

    assert picture(r"{x\an8\i1}Stop") == picture(r"{\an8}Stop") == picture("{x}Stop")
    assert picture("{x}Stop") != picture("{x}Go")
