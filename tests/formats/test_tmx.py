import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.errors import FileError
from dubeditor.formats.files import clean
from dubeditor.formats.tmx import read_pairs, write_tmx


def unit(**texts):
    variants = (f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in texts.items())
    return f"<tu><note>no text</note>{''.join(variants)}</tu>"


def tmx(*units, declared="UTF-8"):
    head = f'<?xml version="1.0" encoding="{declared}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">'
    return f'{head}<tmx version="1.4"><header/><body>{"".join(units)}</body></tmx>'


def read(tmp_path, text, encoding="utf-8", target="de", notices=None):
    path = tmp_path / "memory.tmx"
    path.write_bytes(text.encode(encoding))
    return list(read_pairs(path, "en", target, notices))


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("utf-8", "utf-8"), ("utf-16", "UTF-16"), ("utf-16", "UTF-8"), ("cp1252", "windows-1252")],
)
def test_encodings_and_region_codes(tmp_path, encoding, declared):
    text = tmx(unit(DE_de="Tschüs!", EN_US="Bye!"), declared=declared)
    assert read(tmp_path, text, encoding) == [("Bye!", "Tschüs!")]


def test_inline_markup_is_left_out(tmp_path):
    source = '<bpt i="1">&lt;b></bpt>R<ept i="1">&lt;/b></ept>&amp;D<ph>&lt;br/></ph><hi>now</hi>'
    text = tmx(unit(en=source, de="\n F&amp;E <ph>{1<sub>x</sub>}</ph>jetzt")).replace("xml:", "")
    assert read(tmp_path, text) == [("R&D now", "F&E jetzt")]


@pytest.mark.parametrize(("target", "text"), [("es", "coche"), ("es-419", "carro")])
def test_the_nearest_variety_is_taken(tmp_path, target, text):
    units = tmx(unit(es_MX="carro", en="car", es_ES="coche"))
    assert read(tmp_path, units, target=target) == [("car", text)]


def test_what_is_skipped_is_counted(tmp_path):
    notices = []
    text = tmx(unit(en="a", fr="b"), unit(en="a" * 6000, de="b"), unit(en="Yes", de="Ja"))
    assert read(tmp_path, text, notices=notices) == [("Yes", "Ja")]
    assert "skipped 2" in notices[0]


def test_pairs_come_before_the_file_is_read_to_its_end(tmp_path):
    path = tmp_path / "cut.tmx"
    path.write_text(tmx(unit(en="Yes", de="Ja") * 3000)[:-30])
    pairs = read_pairs(path, "en", "de")
    assert next(pairs) == ("Yes", "Ja")
    with pytest.raises(FileError, match="line 1: the XML is damaged"):
        list(pairs)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(unit(en="Yes", fr="Oui")), "both English and German; its languages are en, fr"),
        ("<html/>", "not a TMX file"),
        ("", "damaged"),
        ('<!DOCTYPE tmx [<!ENTITY a "b">]><tmx/>', "declares entities"),
        (tmx("<a>" * 200), "nested deeper"),
        (tmx(f'<tu id="{"x" * 2**21}"/>'), "limit of 1 MB"),
        (tmx(declared="gb18030"), "save it as UTF-8"),
    ],
    ids=range(7),
)
def test_refusals_name_their_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path, text)


TEXTS = st.text(st.characters(max_codepoint=0x2FFF), max_size=30).map(lambda text: f"<a&{text}]]>")


@given(pairs=st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=3))
def test_what_is_written_reads_back(tmp_path_factory, pairs):
    path = tmp_path_factory.getbasetemp() / "written.tmx"
    path.write_bytes(write_tmx(pairs, "en", "pt-BR"))
    plain = [tuple(" ".join(clean(text).split()) for text in pair) for pair in pairs]
    assert list(read_pairs(path, "en", "pt-BR")) == plain
