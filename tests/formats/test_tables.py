import io
import random
import zipfile
from contextlib import suppress
from datetime import datetime, time, timedelta
from fractions import Fraction

import openpyxl
import pytest

from dubeditor.errors import FileError
from dubeditor.formats.options import ReadOptions, SeveralTracksError, UnknownColumnsError
from dubeditor.formats.reading import Reading
from dubeditor.formats.scripts import read_file
from dubeditor.formats.tables import read_table
from dubeditor.script.cue_text.markup import plain_text

PAL, NTSC = Fraction(25), Fraction(30000, 1001)
HEADER = ["Start", "End", "Character", "Text"]
LINES = [(1000, 2400, "<v COOK>Wait, please!"), (3000, 4000, "<v ANNA>No; go.")]
ROWS = [[1, 2.4, "COOK", "Wait, please!"], [3, 4, "ANNA", "No; go."]]
CLEAN = 'Start,End,Character,Text\n1,2.4,COOK,"Wait, please!"\n3,4,ANNA,No; go.\n'


@pytest.fixture
def notices():
    return []


@pytest.fixture
def read(tmp_path, notices):
    def read(content, **options):
        path = tmp_path / ("list.csv" if isinstance(content, str) else "list.xlsx")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(Reading(path, ReadOptions(**options), notices=notices), ["cp1252"])

    return read


def lines(cues):
    return [(cue.start_ms, cue.end_ms, cue.text) for cue in cues]


def workbook(*sheets, merge=()):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Reel {index + 1}")
        for row in rows:
            sheet.append(row)
    for area in merge:
        sheet.merge_cells(area)
    book.save(output := io.BytesIO())
    return output.getvalue()


def with_sheet(change):
    source = zipfile.ZipFile(io.BytesIO(workbook([HEADER, *ROWS])))
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name in source.namelist():
            data = source.read(name)
            package.writestr(name, change(data) if name.endswith("sheet2.xml") else data)
    return output.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Ferry, episode 1\n\n,,,\n" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n3", "\nREEL 2\nStart,End,Character,Text\n3") + "Total: 2\n",
        'sep=;\nINICIO;FIN;PERSONAJE;DIÁLOGO\n1,0;2,4;COOK;Wait, please!\n3;4;ANNA;"No; go."',
        "Line\tRolle\tText\tTC In\tTC Out\n1\tCOOK\tWait, please!\t00:00:01,000\t00:00:02,400\n"
        "2\tANNA\tNo; go.\t0:03\t0:04",
        "startMs|durationMs|speaker|line\n3000|1000|ANNA|No; go.\n1,000|1400|COOK:|Wait, please!",
        "Time|Name|Dialogue\n0:01 --> 0:02.4|COOK|Wait, please!\n0:03 - 0:04|ANNA|No; go.",
        "In (frames)|Out (frames)|Role|Text\n25|60|COOK|Wait, please!\n75|100|ANNA|No; go.",
        "IN-TIMECODE|OUT-TIMECODE|SOURCE|DIALOGUE|ON-SCREEN TEXT|ANNOTATIONS\n"
        "00:00:01:00|00:00:02:10|COOK|Wait, please!||\n00:00:02:00|00:00:03:00|||EXIT|\n"
        "00:00:03:00|00:00:04:00|ANNA|No; go.||",
    ],
)
def test_lists_as_people_save_them_read_alike(read, text):
    assert lines(read(text, frame_rate=PAL)) == LINES


def test_text_stays_text_and_brings_its_directions(read):
    first, second = read(
        "Start,End,Character,On screen,Source,Dub,Notes\n"
        "1,2,COOK,on/off,'=1 <i> &amp; {\\b1},'-¿Qué?,Breathless\n3,4,ANNA (V.O.),,'Tis late.,,"
    )
    assert plain_text(first) == "=1 <i> &amp; {\\b1}"
    assert (first.on_screen, first.dub, first.note) == ("ON_OFF", "-¿Qué?", "Breathless")
    assert (second.text, second.on_screen, second.whole) == ("<v ANNA>'Tis late.", "OFF", True)


@pytest.mark.parametrize("texts", [['"Go," he said.', "No."], ['"To be,', 'or not."']])
def test_quotation_marks_in_unquoted_tsv_are_dialogue(read, texts):
    cues = read("Start\tText\n1\t{}\n3\t{}\n".format(*texts))
    assert [cue.text for cue in cues] == texts


def test_missing_times_are_filled_with_a_notice(read, notices):
    cues = read("In,Out,Text\n1,,This one runs into the next.\n2,3,Go.\n,,Now.\n9,,Oh.")
    times = [(cue.start_ms, cue.end_ms) for cue in cues]
    assert times == [(1000, 2000), (2000, 3000), (2000, 3000), (9000, 10_000)]
    assert "row 4: no start" in notices[0]
    assert "row 2 and 1 more: no end" in notices[1]


def test_a_list_without_times_is_untimed(read):
    cues = read("Character,Text\nCOOK,Wait.\nANNA,No.")
    assert [(cue.text, cue.timed) for cue in cues] == [
        ("<v COOK>Wait.", False),
        ("<v ANNA>No.", False),
    ]


@pytest.mark.parametrize(
    ("written", "rate", "ms"),
    [
        ("01:00:10:12", PAL, 10_480),
        ("01:01:00;02", NTSC, 60_060),
        ("01:00:10.500", NTSC, 10_500),
        ("00:00:10.500", NTSC, 10_500),
    ],
)
def test_times_count_from_the_start_timecode(read, written, rate, ms):
    [cue] = read(f"In,Text\n{written},Go.", frame_rate=rate, start_timecode="01:00:00:00")
    assert cue.start_ms == ms


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("10:00:05:00,10:00:06:00,Go.", "row 2: .* give the start timecode .* 10:00:00:00"),
        ("01:00:05.0,01:00:06.0,Go.", "give the start timecode"),
        ("00:00:05:27,,Go.", "more frames than a second"),
        ("1000,2400,Go.", "do not look like seconds"),
        ("0.000116,0.000139,Go.", "do not look like seconds"),
        ("1,2,Go.\nsoon,4,No.", "row 3: “soon” is not a time"),
        ('1.5,2,Go.\n"1,200","1,203",No.', "row 3: .* mix two decimal marks"),
        ("2,1,Go.", "ends before it starts"),
        ("1,2,Wait, please!", "more cells than in the header"),
        ('1,2,"Wait\n3,4,No.', "row 2: .* quotation marks"),
        ("59:50.0,59:52.0,Go.\n00:02.0,00:04.0,No.", "row 3: .* with their hours"),
        ("00:01:12,00:03:05,Go.", "put the hours in front"),
        ("1,2,#NAME?", "took the line for a formula"),
        ("", "no dialogue"),
        pytest.param("1,2," + "a" * 5001, "limit of 5,000", id="long"),
        pytest.param("1,2,a\n" * 51_000, "limit of 50,000", id="rows"),
        pytest.param("," * 5_000_001, "limit of 5,000,000", id="cells"),
    ],
)
def test_doubtful_rows_are_refused_by_cause(read, rows, cause):
    with pytest.raises(FileError, match=cause):
        read(f"In,Out,Text\n{rows}", frame_rate=PAL)


@pytest.mark.parametrize("written", ["1,203.125", "1.203,125", "1 203,125", "1203.125s"])
def test_thousands_may_be_grouped(read, written):
    assert read(f"In;Text\n{written};Go.")[0].start_ms == 1_203_125


def test_frames_need_a_rate(read):
    with pytest.raises(FileError, match="give the frame rate"):
        read("In,Text\n00:00:05:00,Go.")


@pytest.mark.parametrize("header", ["", "Ferry\nA,B,C,D\n", "Alku,Loppu,Character,Text\n"])
def test_unknown_columns_are_guessed_and_can_be_mapped(read, header):
    text = header + '0:01,0:02.4,COOK,"Wait, please!"\n0:03,0:04,ANNA,No; go.'
    with pytest.raises(UnknownColumnsError) as asked:
        read(text)
    assert asked.value.guess == {"start": 0, "end": 1, "character": 2, "source": 3}
    assert asked.value.rows[-1] == ["0:03", "0:04", "ANNA", "No; go."]
    assert lines(read(text, columns=asked.value.guess)) == LINES


def test_two_columns_of_dialogue_are_not_chosen_between(read):
    with pytest.raises(UnknownColumnsError, match="both “Text” and “Source”"):
        read("Start,Source,Text\n1,Wait!,¡Espera!")


def test_spreadsheet_times_are_read_from_the_sheet_with_dialogue(read):
    rows = [
        [time(0, 0, 1), timedelta(seconds=2.4), "COOK", "Wait, please!"],
        [3, "00:00:04", "ANNA", "No; go."],
    ]
    cast = [["Character", "Notes"], ["COOK", "Gruff"]]
    assert lines(read(workbook(cast, [["Ferry"], [], HEADER, *rows]))) == LINES


def test_minutes_and_seconds_typed_into_a_spreadsheet_are_not_hours(read):
    book = openpyxl.Workbook()
    book.active.append(["Start", "Text"])
    book.active.append([time(1, 23), "Go."])
    book.active["A2"].number_format = "h:mm"
    book.save(output := io.BytesIO())
    assert read(output.getvalue())[0].start_ms == 83_000


def test_a_merged_name_holds_for_all_its_rows(read):
    cues = read(workbook([HEADER, *ROWS, [5, 6, None, "Oh."]], merge=["C2:C3"]))
    assert [cue.text for cue in cues] == ["<v COOK>Wait, please!", "<v COOK>No; go.", "Oh."]


def test_one_of_several_lists_is_chosen_by_the_user(read):
    book = workbook([HEADER, ROWS[0]], [HEADER, ROWS[1]])
    with pytest.raises(SeveralTracksError, match="Reel 1, Reel 2"):
        read(book)
    assert lines(read(book, track=1)) == LINES[1:]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 2**26, "bytes unpacked"),
        (lambda xml: b"<a/>" * 3_000_001, "XML tags"),
        (lambda xml: b"<a>" * 100 + xml, "nested"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "entities"),
        (lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999"'), "200,000 rows"),
        (lambda xml: xml[:-40], "damaged"),
    ],
)
def test_workbooks_past_a_limit_are_refused(read, change, cause):
    with pytest.raises(FileError, match=cause):
        read(with_sheet(change))


def test_damage_gives_cues_or_a_named_error(read):
    chance = random.Random(4)
    pieces = [*',;\t|"\n:.-9²٣ ', "", "00:00:01:02", "1e999", "Source", "Out", "<", "9" * 30]

    def damaged(text):
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randrange(4) :]
        return text

    files = [damaged(CLEAN) for _ in range(400)]
    files += [with_sheet(lambda xml: damaged(xml.decode()).encode()) for _ in range(40)]
    cues = []
    for content in files:
        columns = chance.choice([None, None, {"start": 0, "end": 1, "source": 3}])
        with suppress(FileError):
            cues += read(content, frame_rate=chance.choice([None, PAL]), columns=columns)
    assert len(cues) > 100
    assert all(0 <= cue.start_ms <= cue.end_ms and plain_text(cue) for cue in cues)


def test_a_list_saved_as_unicode_text_is_a_list(tmp_path):
    text = "\r\n".join("\t".join(map(str, row)) for row in [HEADER, *ROWS])
    (path := tmp_path / "list.txt").write_text(text, encoding="utf-16")
    assert lines(read_file(Reading(path), ["cp1252"])) == LINES


def test_a_header_repeated_in_capitals_is_no_line(read):
    cues = read("Character,Text\nCOOK,Wait.\nCHARACTER,TEXT,\nANNA,No.\n")
    assert list(map(plain_text, cues)) == ["Wait.", "No."]


def test_an_unquoted_separator_never_cuts_a_line_silently(read, notices):
    with pytest.raises(FileError, match=r"row 2: .* needs quotes"):
        read("Start,End,Text,Notes\n1,2,Wait, please!,\n3,4,No.,\n")
    assert read("Start,End,Text,Notes\n1,2,Wait,louder,\n3,4,No.,,\n")[0].note == "louder"
    read("Start,End,Text,\n1,2,Wait, please!\n3,4,No.,\n")
    assert notices == ["list.csv: columns left out: column 4"]


def test_lines_that_a_spreadsheet_took_for_values_keep_their_sense(read):
    book = openpyxl.Workbook()
    for text in ("Text", 0.5, datetime(2020, 5, 4), 1980, "Wait.", "No.", "Go."):
        book.active.append([text])
    book.active["A2"].number_format = "0%"
    book.save(output := io.BytesIO())
    assert list(map(plain_text, read(output.getvalue())[:3])) == ["50%", "2020-05-04", "1980"]


def test_a_failed_formula_in_a_workbook_is_refused(read):
    with pytest.raises(FileError, match="took the line for a formula"):
        read(workbook([HEADER, *ROWS, [5, 6, "COOK", "#N/A"]]))
