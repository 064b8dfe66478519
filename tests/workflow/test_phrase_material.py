import gzip
import lzma

import pytest

from dubeditor.errors import DubError, FileError
from dubeditor.workflow.corpus.monolingual import read_monolingual
from dubeditor.workflow.corpus.pairs import read_corpus
from dubeditor.workflow.corpus.treebanks import read_treebanks
from dubeditor.workflow.corpus.tuning import hold_out_dialogue, set_apart

SRT = """1
00:00:01,000 --> 00:00:02,000
<i>Jeg tror, at</i>

2
00:00:02,100 --> 00:00:03,000
hun går.

3
00:00:05,000 --> 00:00:06,000
- Hvorhen?
- Hjem.
"""
SPOKEN = ["Jeg tror, at hun går.", "Hvorhen?", "Hjem."]


def numbered(pattern, count):
    names = ("".join("abcdefghij"[int(digit)] for digit in str(n)) for n in range(count))
    return [(pattern.format(name),) * 2 for name in names]


def test_a_folder_gives_its_target_text_once(tmp_path):
    for name in ("one.da.srt", "two.srt", "paired.da.srt"):
        (tmp_path / name).write_text(SRT, "cp1252")
    for name in ("one.srt", "one.sv.srt", "three.sv", "one.mp4", ".four.da"):
        (tmp_path / name).write_text(SRT.replace("Hjem", "Hem"))
    (tmp_path / "a.da.xz").write_bytes(lzma.compress("Én.\r\n\r\nTo.".encode()))
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(b"Tre.\n"))
    paths, paired = [tmp_path, tmp_path / "two.srt"], [tmp_path / "paired.da.srt"]
    lines = read_monolingual(paths, "sv", "da", paired, [])
    assert lines == ["Én.", "To.", "Tre.", *SPOKEN, *SPOKEN]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.sv", "says sv"), ("a.tmx", "plain text"), ("a.srt.gz", "unpack"), ("", "holds no")],
)
def test_what_is_no_target_text_is_refused(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        read_monolingual([tmp_path / name], "sv", "da", [], [])


def test_dialogue_is_held_out_and_stock_phrases_stay():
    spoken, stock = numbered("Where is {} now?", 5000), numbered("Thank you, {}.", 500)
    pairs = [*numbered("Article 5 (c) applies to {}.", 20_000), *spoken, *stock, *stock]
    kept, held = hold_out_dialogue(pairs)
    assert len(held) == 1000
    assert set(held) < set(spoken)
    assert sorted(kept + held) == sorted(pairs)
    assert hold_out_dialogue(pairs)[1] == held


def test_scarce_dialogue_is_mostly_left_to_learn_from():
    spoken = numbered("Where is {} now?", 40)
    held = hold_out_dialogue([*numbered("Save {} as", 960), *spoken])[1]
    assert (len(held), len(set(held) & set(spoken))) == (50, 10)


def test_a_given_set_is_sampled_and_leaves_the_corpus_once():
    pairs = numbered("Line {}.", 3000)
    kept, held = set_apart(pairs, pairs)
    assert (len(held), sorted(kept + held)) == (2000, sorted(pairs))
    assert set_apart(pairs, pairs)[1] == held != pairs[:2000]
    assert set_apart(pairs[:1] * 3, pairs[:1])[0] == pairs[:1] * 2
    with pytest.raises(DubError, match="whole corpus"):
        set_apart(pairs[:5], pairs[:5])


def test_a_treebank_is_placed_by_its_name_or_its_words(shared_data, tmp_path):
    pairs = read_corpus([shared_data / "sv-da" / "dev"], "sv", "da", [])
    swedish = shared_data / "ud" / "sv_talbanken-ud-dev.conllu"
    danish = shared_data / "ud" / "da_ddt-ud-dev.conllu"
    named = read_treebanks([danish, swedish], [], ("sv", "da"), [])
    assert len(named["da"]) == danish.read_text().count("# sent_id")
    (tmp_path / "first.conllu").write_bytes(danish.read_bytes())
    (tmp_path / "second.conllu.gz").write_bytes(gzip.compress(swedish.read_bytes(), 1))
    assert read_treebanks(list(tmp_path.iterdir()), pairs, ("sv", "da"), []) == named


@pytest.mark.parametrize(
    ("name", "cause"),
    [("en_ewt-ud-dev.conllu", "says en"), ("a.en.conllu", "says en"), ("a.conllu", "NAME.sv")],
)
def test_a_treebank_in_neither_language_is_refused(tmp_path, name, cause):
    (tmp_path / name).write_text("1\tyes\tyes\tINTJ" + "\t_" * 6)
    with pytest.raises(FileError, match=cause):
        read_treebanks([tmp_path / name], [("Ja tack.", "Ja tak.")], ("sv", "da"), [])
