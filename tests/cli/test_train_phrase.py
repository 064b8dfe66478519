import json
import lzma
import sys

import pytest

from tests.workflow.archive import NOUNS, PAIRS, UNSEEN, VERBS, write_archive

GERMAN = ("--from", "en", "--to", "de")
TAGS = {**dict.fromkeys(NOUNS.values(), "NOUN"), **dict.fromkeys(VERBS.values(), "VERB")}


@pytest.fixture
def train(dubeditor, tmp_path):
    command = "train", "phrase", *GERMAN, "--corpus", write_archive(tmp_path)
    return lambda *arguments: dubeditor(*command, *arguments)


def test_an_archive_becomes_a_model_that_translates(train, dubeditor, tmp_path):
    (tmp_path / "more.de.xz").write_bytes(lzma.compress("Der Kerl schläft.\n".encode()))
    (tmp_path / "tagged.conllu").write_text(
        "".join(
            f"{at}\t{word}\t{word}\t{TAGS.get(word, 'DET')}\t_\tNumber=Sing\t_\t_\t_\t_\n"
            for _, line in PAIRS
            for at, word in enumerate(line.rstrip(".").split(), 1)
        )
    )
    done = train("--mono", "more.de.xz", "--conllu", "tagged.conllu", "--arpa", "-o", "house")
    assert done.status == 0, done.err
    assert "70 pairs to learn from, 4 to tune on, 1 more in German" in done.err
    assert "English has no full analyser, so it gets lemmas from simplemma" in done.err
    assert "German is analysed with the CoNLL-U files" in done.err
    assert "schläft" in (tmp_path / "house/form_model.arpa").read_text()
    assert "NOUN.Number=Sing" in (tmp_path / "house/morphology_model.arpa").read_text()
    (tmp_path / "in.txt").write_text(UNSEEN[0])
    dubeditor("translate", "in.txt", *GERMAN, "--model", "house", "--alpha", 0, "-o", "out.txt")
    assert (tmp_path / "out.txt").read_text().strip() == UNSEEN[1]

    (tmp_path / "own.arpa").write_text(
        "\\data\\\nngram 1=4\n\n\\1-grams:\n-2\t<unk>\n-99\t<s>\n-1\t</s>\n-1\tKerl\n\n\\end\\\n"
    )
    done = train("--dev", "archive.de", "--lm", "own.arpa", "-o", "second")
    assert "whole corpus" in done.err
    assert train("--lm", "own.arpa", "--arpa", "-o", "second").status == 0
    assert "ngram 2=" not in (tmp_path / "second/form_model.arpa").read_text()
    assert json.loads((tmp_path / "second/config.json").read_text())["target_lang"] == "de"


def test_what_would_fail_at_the_end_is_refused_at_the_start(train):
    assert train("-o", ".").refused("not an empty folder")
    assert train("-o", "scene.srt/house").refused("no folder can be made")
    assert train("--lm", "none.arpa", "-o", "house").refused("none.arpa", "no such file")


def test_without_the_extra_it_says_what_to_install(train, monkeypatch):
    monkeypatch.setitem(sys.modules, "eflomal", None)
    assert train("-o", "house").refused("dubeditor[phrase]")
    assert train("-o", "house").refused("./run train phrase")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    frozen = train("-o", "house")
    assert frozen.refused("this app was built without") and "pip" not in frozen.err
