from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.errors import FileError
from dubeditor.formats.conllu import Word, read_sentences

PATH = Path("es.conllu")
ROWS = """# text = Vámonos del bar
1-2 Vámonos _ _ _ _
1 Vamos ir VERB _ Person=1|Mood=Imp
2 nos yo PRON _ _
3-4 del _ _ _ _
3 de de ADP _ _
4 el el DET _ Gender=Masc
4.1 ido ir VERB _ _
5 bar bar NOUN _ _

# text = # sí
1 # _ _ SYM _
2 sí sí INTJ _ _""".splitlines()
LINES = [row.replace(" ", "\t") + "\t_" * 4 if row[:1].isdigit() else row for row in ROWS]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n", "\r"])
def test_words_are_read_as_they_are_written(end):
    assert read_sentences(PATH, "\ufeff" + end.join(LINES)) == [
        [
            Word("Vámonos", "ir+yo", "VERB+PRON", ("Mood=Imp", "Person=1")),
            Word("del", "de+el", "ADP+DET", ("Gender=Masc",)),
            Word("bar", "bar", "NOUN", ()),
        ],
        [Word("#", "", "SYM", ()), Word("sí", "sí", "INTJ", ())],
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 de de ADP _ _ _ _ _ _", "this line has 1"),
        ("x" + "\t_" * 9, "“x” is not a word's number"),
        ("3\t" + "\t_" * 8, "form is empty"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(FileError, match=f"es.conllu, line 5: .*{cause}"):
        read_sentences(PATH, "\r\n".join([*LINES[:4], line]))


def test_text_that_is_only_tokenised_is_refused():
    with pytest.raises(FileError, match="run a tagger"):
        read_sentences(PATH, "1\thola" + "\t_" * 8)


@given(st.lists(st.sampled_from(LINES)))
def test_lines_in_any_order_give_whole_sentences(lines):
    sentences = read_sentences(PATH, "\n".join([*lines, *LINES]))
    assert all(sentences)
    assert sentences[-2:] == read_sentences(PATH, "\n".join(LINES))
