from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.errors import FileError
from dubeditor.formats import files
from dubeditor.formats.reading import Reading
from dubeditor.formats.scripts import read_file
from dubeditor.script.cue_text.markup import plain_text

CASES = Path(__file__).parents[1] / "cases"
ONE = "00:00:01,000 --> 00:00:02,000"
TWO = "00:00:03,000 --> 00:00:04,500"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")

    def read(content, name="a.srt"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(Reading(folder / name), ["cp1252"])

    return read


@pytest.mark.parametrize(
    "timing",
    [
        "00:00:03,000-->00:00:04,500",
        "00:00:03,000 —> 00:00:04,500",
        "00:00:03,000 - -> 00:00:04,500",
        "00:00:03,000 → 00:00:04,500",
        "00:00:03,000 --&gt; 00:00:04,500",
        "00:00:03,000 - 00:00:04,500",
        "00:00:03,000 00:00:04,500",
        "00：00：03，000 --> 00：00：04，500",
        "00:00:03:000 --> 00:00:04:500",
        "\t0:0:3,0 --> 0:0:4,500000 ",
        "00:00:03,000 --> 00:00:04,500 X1:40 X2:600 Y1:20 Y2:50",
    ],
)
def test_a_damaged_timing_line_keeps_its_cue(read, timing):
    cues = read(f"1\n{ONE}\nA\n\n2\n{timing}\nB\n")
    assert [(c.start_ms, c.end_ms, c.text) for c in cues] == [(1000, 2000, "A"), (3000, 4500, "B")]


@pytest.mark.parametrize(
    "timing",
    [
        "00:00:03,000 -->",
        "00:00:03,000",
        "00:00:O3,000 --> 00:00:04,500",
        "00:00:03,000 --> 00:00:04,5OO",
        "00:00:03,000 --> 00:00:74,500",
        "00:00:03;10 --> 00:00:04;12",
    ],
)
def test_a_timing_line_past_repair_is_named(read, timing):
    with pytest.raises(FileError, match=r"a\.srt, line 6"):
        read(f"1\n{ONE}\nA\n\n2\n{timing}\nB\n")


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (f"1\n{ONE}\n42\n\n2\n{TWO}\n1984", ["42", "1984"]),
        (f"{ONE}\n3\n\n{TWO}\n2\n", ["3", "2"]),
        (f"1\n{ONE}\nCount:\n2\n2\n{TWO}\nB", ["Count: 2", "B"]),
        (f"7\n\n{ONE}\n\nA\n\n\n8\n\n{TWO}\n\nB", ["A", "B"]),
        (f"1\r{ONE}\rA\r\r\ufeff1\r{TWO}\rB\r\x1a", ["A", "B"]),
        (f"1\n{ONE}\nA\n\n2\n{TWO}\nB\n\n3\n", ["A", "B"]),
        (f"1 {ONE} A\n2 {TWO} B", ["A", "B"]),
        (
            f"{ONE}\n10:30 - 11:45\nA --> B\n10:30 -> 11:45",
            ["10:30 - 11:45 A --> B 10:30 -> 11:45"],
        ),
        (f"{ONE}\nR&D &amp; {{more}}<br>at <Bob's>", ["R&D & {more} at <Bob's>"]),
        (f"WEBVTT\n\n{ONE}\n<c.red>&lt;i&gt;</c> <ruby>船<rt>ふね</rt></ruby>", ["<i> 船"]),
        (f"WEBVTT\n{ONE}\nA\n\nNOTE\nlong\nnote\n\nid\n{TWO}\nNOTE this", ["A", "NOTE this"]),
        (f"WEBVTT\n\n{ONE}\nNo.\n\n00:02.000 --> 00:03.000\nNo.", ["No.", "No."]),
    ],
)
def test_text_is_told_from_what_surrounds_it(read, content, texts):
    assert list(map(plain_text, read(content))) == texts


def test_rolling_captions_without_word_times_collapse(read):
    shown = ["one", "one\ntwo", "two\nthree"]
    blocks = [f"00:0{n}.000 --> 00:0{n + 1}.000\n{text}\n\n" for n, text in enumerate(shown)]
    assert [cue.text for cue in read("WEBVTT\n\n" + "".join(blocks))] == ["one", "two", "three"]
    assert [cue.text for cue in read("".join(blocks))] == ["one", "two", "three"]


def test_ass_keeps_italics_place_and_actor_and_drops_the_rest(read):
    content = r"""[V4+ Styles]
Format: Name, Italic, Alignment
Style: Thought,-1,8
[Events]
Format: Start, End, Style, Actor, Text
Comment: 0:00:00.00,0:00:01.00,Default,,Check this
Dialogue: 0:00:00.00,0:00:01.00,Default,,{\p1}m 0 0 l 9 9{\p0}
Dialogue: 0:00:01.00,0:00:02.00,Thought,Ana,{\blur2\bord1}Well, {\i0}no.
Dialogue: 0:00:01.00,0:00:02.00,Thought,Ana,{\blur5}Well, {\i0}no.
dialogue: 0:00:03.00,0:00:04.00,Default,,{\b1}A{\r} <b>\NB
"""
    assert [cue.text.replace("\u2060", "|") for cue in read(content, "a.txt")] == [
        r"<v Ana>{\an8}<i>Well, </i>no.",
        "<b>A</b> <|b>\nB",
    ]


@pytest.mark.parametrize("encoding", ["cp1250", "iso8859-2", "utf-8", "utf-16-be"])
def test_related_code_pages_are_told_apart(tmp_path, encoding):
    text = "Prom odpływa o dziewiątej. Śpiesz się, proszę."
    (tmp_path / "a.srt").write_text(f"{ONE}\n{text}\n", encoding=encoding)
    assert read_file(Reading(tmp_path / "a.srt"), ["cp1250", "iso8859-2"])[0].text == text


def test_an_accent_late_in_a_long_legacy_file_is_decoded(read):
    content = f"{ONE}\nPlain words.\n\n" * 9000 + f"{TWO}\nCafé"
    assert read(content.encode("cp1252"))[-1].text == "Café"


@pytest.mark.parametrize(
    "content",
    [
        lambda: b"a" * (files.MAX_FILE_BYTES + 1),
        lambda: "a\n" * (files.MAX_LINES + 1),
        lambda: f"{ONE}\nA\n" * (files.MAX_CUES + 1),
        lambda: f"{ONE}\n" + "a" * (files.MAX_CUE_CHARACTERS + 1),
    ],
)
def test_input_past_a_limit_is_refused(read, content):
    with pytest.raises(FileError, match="limit of"):
        read(content())


SAMPLES = [path.read_bytes() for path in sorted(CASES.glob("*.[sva][rts][tsa]"))]


@given(st.sampled_from(SAMPLES), st.data())
def test_a_mangled_file_gives_cues_or_a_named_error(read, sample, data):
    start = data.draw(st.integers(0, len(sample)))
    mangled = sample[:start] + data.draw(st.binary(max_size=4)) + sample[start + 3 :]
    with suppress(FileError):
        assert all(0 <= cue.start_ms <= cue.end_ms and plain_text(cue) for cue in read(mangled))
