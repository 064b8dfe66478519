import gzip
import lzma
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dubeditor.errors import DubError
from dubeditor.formats.tmx import write_tmx
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.corpus import lines as corpus_lines
from dubeditor.workflow.corpus import pairs as corpus
from dubeditor.workflow.corpus.pairs import read_corpus, read_pair_of_files
from dubeditor.workflow.inputs.opening import Inputs, read_script

PAIRS = [
    ("Yes.", "Sí."),
    ("Where did the little boy sleep last night?", "¿Dónde durmió anoche el niño pequeño?"),
    ("See you.", "Adiós."),
    ("Tomorrow we are going to the mountains.", "Mañana iremos a la montaña."),
]
ENGLISH, SPANISH = ("".join(f"{text}\n" for text in side) for side in zip(*PAIRS, strict=True))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def read(*paths, target="es", notices=None):
    return read_corpus(list(map(Path, paths)), "en", target, [] if notices is None else notices)


def subtitles(name, *cues):
    """Each cue is its start and end in seconds, and its text."""
    times = "{}\n00:00:{:02},000 --> 00:00:{:02},000\n{}\n\n"
    write(name, "".join(times.format(number, *cue) for number, cue in enumerate(cues, 1)))


def episode(name, texts):
    subtitles(name, *((1 + 7 * at, 4 + 7 * at, text) for at, text in enumerate(texts.splitlines())))


def project(name, target="es"):
    """Every line has a machine's translation."""
    write("script.txt", ENGLISH)
    engine = EngineSettings("en", target)
    script, _ = read_script(Inputs(Path("script.txt")), Settings(engine))
    Path(name).parent.mkdir(exist_ok=True)
    adaptation = Adaptation.create(Path(name), script)
    requests = adaptation.pending_requests()
    adaptation.receive(engine, [Result(each, (Candidate("Máquina.", 3, -1),)) for each in requests])
    return closing(adaptation)


@pytest.mark.parametrize(
    "paths",
    [["a.en-es"], ["a.en-es."], ["a.en-es.es"], ["a.en-es.de", "a.en-es.en", "./a.en-es.es"]],
)
def test_a_stem_is_read_once_however_it_is_named(paths):
    write("a.en-es.en", ENGLISH), write("a.en-es.es", SPANISH), write("a.en-es.de", "Ja.\n")
    assert read(*paths) == PAIRS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.es.gz", gzip.compress(SPANISH.encode(), mtime=0)),
        ("a.es.xz", lzma.compress(SPANISH.encode())),
        ("a.es.txt", SPANISH),
        ("A.ES", SPANISH),
        ("a.spa", SPANISH),
        ("a.es-MX", SPANISH),
        ("a.es", SPANISH.encode("cp1252")),
        ("a.es", SPANISH.encode("utf-8-sig")),
        ("a.es", SPANISH.replace("\n", "\r\n").encode("utf-16")),
        ("a.es", SPANISH.replace("\n", "\r")),
        ("a.es", SPANISH.replace("\n", "\r\r\n")),
        ("a.es", SPANISH.rstrip()),
        ("a.es", SPANISH + "\n \n"),
        ("a.es", "\n" + SPANISH.replace("\n", "\n\n")),
        ("a.es", SPANISH.replace("ñ", "n\u0303")),
        *(("a.es", SPANISH.replace(" ", space)) for space in "\u2028\u2029\x85\f\v"),
    ],
    ids=lambda value: value if value[:2] in ("a.", "A.") else "",
)
def test_a_file_as_users_save_it_reads_like_a_clean_one(name, content):
    write("a.en", ENGLISH), write(name, content)
    assert read("a") == PAIRS


def test_the_encoding_is_told_from_where_the_ascii_ends(monkeypatch):
    monkeypatch.setattr(corpus_lines, "MAX_FILE_BYTES", 64)
    write("a.en", "plain\n" * 30 + "café\n")
    assert corpus_lines.read_lines(Path("a.en"), "en", [])[-1] == "café"


@pytest.mark.parametrize("at", range(len(PAIRS)))
def test_an_untranslated_line_goes_with_its_source(at):
    write("a.en", ENGLISH), write("a.es", SPANISH.replace(PAIRS[at][1], ""))
    notices = []
    assert read("a", notices=notices) == PAIRS[:at] + PAIRS[at + 1 :]
    assert "skipped 1 of 4" in notices[0]


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_lost_line_is_refused_with_both_counts(end):
    write("a.en", ENGLISH), write("a.es", SPANISH.replace("Sí.\n", "") + end)
    with pytest.raises(DubError, match=r"a\.en: it has 4 lines and a\.es has 3"):
        read("a")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    st.lists(st.sampled_from([*PAIRS, ("", "")]), min_size=1).filter(lambda rows: max(rows)[0]),
    st.tuples(*[st.sampled_from(["\n", "\r\n", "\r"])] * 2),
    st.tuples(*[st.integers(0, 3)] * 2),
)
def test_line_ends_and_empty_lines_never_shift_a_side(rows, ends, finals):
    for side, name in enumerate(["a.en", "a.es"]):
        write(name, ends[side].join(row[side] for row in rows) + ends[side] * finals[side])
    assert read("a") == [row for row in rows if row[0]]


@pytest.mark.parametrize(
    ("files", "path", "message"),
    [
        ({}, "a", "nor a pair of files a.en and a.es"),
        ({"a.en": ENGLISH}, "a.en", "no file of the same name in es"),
        ({"a.pdf": "x"}, "a.pdf", "neither .en nor .es"),
        ({"a.en": ENGLISH, "a.es": ""}, "a", "a.es: the file is empty"),
        ({"a.en": ENGLISH, "a.es.gz": SPANISH}, "a", "a.es.gz: cannot be unpacked"),
        ({"a.en": ENGLISH, "a.es.xz": lzma.compress(b"abc")[:-9]}, "a", "cannot be unpacked"),
        ({"a.tmx": write_tmx(PAIRS, "en", "de")}, "a.tmx", "a.tmx: .*languages are de, en"),
        ({"a.tmx.gz": "x"}, "a.tmx.gz", "unpack"),
        ({"show/notes.txt": "x"}, "show", "no subtitle files or projects"),
        ({"show/a.en.srt": "x"}, "show", "show: no line"),
    ],
)
def test_refusals_name_the_file_and_the_cause(files, path, message):
    for name, content in files.items():
        write(name, content)
    with pytest.raises(DubError, match=message):
        read(path)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (corpus, "MAX_PAIRS", 4),
        (corpus_lines, "MAX_PAIRS", 4),
        (corpus_lines, "MAX_CORPUS_BYTES", len(ENGLISH)),
    ],
)
def test_limits(monkeypatch, module, limit, value):
    write("a.en.xz", lzma.compress(ENGLISH.encode())), write("a.es", SPANISH)
    monkeypatch.setattr(module, limit, value)
    assert read("a") == PAIRS
    monkeypatch.setattr(module, limit, value - 1)
    with pytest.raises(DubError, match="the limit of"):
        read("a")


def test_paths_keep_their_order_and_repeated_lines_stay():
    write("a.en", ENGLISH), write("a.es", SPANISH)
    write("z.TMX", write_tmx([pair[::-1] for pair in PAIRS[2:]], "es", "en"))
    assert read("z.TMX", "a", Path("z.TMX").resolve()) == PAIRS[2:] + PAIRS


def test_the_variety_that_is_asked_for():
    write("a.en", "Bus."), write("a.pt-PT", "Autocarro."), write("a.pt_BR", "Ônibus.")
    assert read("a", target="pt-BR") == [("Bus.", "Ônibus.")]
    Path("a.pt_BR").unlink()
    with pytest.raises(DubError, match=r"a\.pt-BR"):
        read("a", target="pt-BR")


def test_subtitles_are_paired_by_time_whatever_their_cues():
    english = [(1, 3, "<i>If it rains,</i>"), (3, 5, "we stay home."), (9, 11, "[door slams]")]
    subtitles("a.en.srt", *english, (20, 23, "- Ready?\n- No."), (31, 33, "Wait."))
    spanish = [(1, 5, "Si llueve,\nnos quedamos."), (20, 23, "- ¿Listo?\n- No."), (31, 33, "Alto.")]
    subtitles("a.es.srt", *spanish)
    assert read_pair_of_files(Path("a.en.srt"), Path("a.es.srt"), "en", "es", []) == [
        ("If it rains, we stay home.", "Si llueve, nos quedamos."),
        ("Ready?", "¿Listo?"),
        ("No.", "No."),
        ("Wait.", "Alto."),
    ]


def test_a_folder_gives_each_episode_once_and_names_what_it_skips():
    for name in ("1/a.en.srt", "1/a.en.sdh.srt", "2/a.eng.srt", "b.en.srt", "c.en.srt"):
        episode(f"show/{name}", ENGLISH)
    episode("show/1/a.es.srt", SPANISH), episode("show/2/a.spa.srt", SPANISH)
    subtitles("show/c.es.srt", (40, 42, "Otro."), (50, 52, "Montaje."))
    write("show/1/._a.es.srt", b"\0\5\x16\7")
    notices = []
    assert read("show", "show/1/a", notices=notices) == PAIRS * 2
    for notice, name in zip(notices, ["a.en.sdh.srt", "b.en.srt", "c.es.srt"], strict=True):
        assert name in notice
    with pytest.raises(DubError, match="its times are not the script's"):
        read("show/c")


def test_a_project_gives_only_what_a_person_settled_on():
    with project("a.dub") as adaptation:
        _, typed, approved, stale = adaptation.lines
        adaptation.type_dub(typed, "¿Dónde / durmió?")
        adaptation.set_approved(approved, True)
        adaptation.type_dub(stale, "Hoy iremos.")
        adaptation.edit("Revise", replace(adaptation.lines[stale].utterance, revised_from="Today."))
    assert read("a.dub") == [(PAIRS[1][0], "¿Dónde durmió?"), ("See you.", "Máquina.")]


def test_a_projects_export_is_not_taken_for_a_translation():
    with project("show/a.es.dub") as adaptation:
        adaptation.type_dub(next(iter(adaptation.lines)), "Sí.")
    episode("show/a.en.srt", ENGLISH), episode("show/a.es.srt", "Sí.\n" + "Máquina.\n" * 3)
    assert read("show") == PAIRS[:1]


def test_a_project_of_another_pair_is_refused_by_name_and_skipped_in_a_folder():
    with project("show/a.de.dub", "de") as adaptation:
        adaptation.type_dub(next(iter(adaptation.lines)), "Ja.")
    episode("show/a.en.srt", ENGLISH), episode("show/a.es.srt", SPANISH)
    notices = []
    assert read("show", notices=notices) == PAIRS
    assert "a.de.dub: the project is en→de" in notices[0]
    with pytest.raises(DubError, match="en→de, not en→es"):
        read("show/a.de.dub")


def test_the_bundled_models_corpus_comes_unchanged(shared_data):
    stem = shared_data / "train" / "europarl.en-es.train"
    sides = (Path(f"{stem}.{code}").read_text("utf-8").split("\n")[:-1] for code in ("en", "es"))
    assert read(stem) == list(zip(*sides, strict=True))
