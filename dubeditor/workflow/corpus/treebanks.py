"""Analysed text, and which of a corpus's two languages each file of it is in."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.conllu import Word, read_sentences
from dubeditor.formats.tmx import Pair
from dubeditor.speech.languages import language
from dubeditor.workflow.corpus.files import label, unpacked
from dubeditor.workflow.corpus.lines import read_decoded
from dubeditor.workflow.inputs.file_names import known_language

Sentences = list[list[Word]]

_UD_NAME = re.compile(r"([a-z]{2,3})_\w+-ud\b")  # "sv_talbanken-ud-dev"
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 20_000  # pairs, about, whose words are counted
_TELLING = 5  # a word tells its language if it is this many times as common there
_ENOUGH = 0.15  # of a file's words must tell one language, and `_TELLING` times fewer the other


def read_treebanks(
    paths: Sequence[Path], pairs: Sequence[Pair], languages: Pair, notices: list[str]
) -> dict[str, Sentences]:
    """By language. `languages` are those of `pairs`, without regions."""
    found: dict[str, Sentences] = {code: [] for code in languages}
    for path in {path.resolve(): path for path in paths}.values():
        code = _language_in_name(path, languages)
        sentences = read_sentences(path, read_decoded(path, code or languages[1], notices))
        if not code:
            code = _language_of_words(path, sentences, pairs, languages)
            notices.append(f"{path.name}: taken for {language(code).name}, by its words")
        found[code] += sentences
    return found


def _language_in_name(path: Path, languages: Pair) -> str | None:
    bare = unpacked(path)
    if named := _UD_NAME.match(bare.name):
        code = known_language(named[1]) or named[1]
    else:
        code = label(bare.with_suffix(""))[1] or known_language(bare.stem) or ""
    if code and code.partition("-")[0] not in languages:
        raise FileError(path, f"its name says {code}, which is neither {' nor '.join(languages)}")
    return code.partition("-")[0] or None


def _language_of_words(
    path: Path, sentences: Sentences, pairs: Sequence[Pair], languages: Pair
) -> str:
    sides = [_counted(side) for side in zip(*pairs[:: len(pairs) // _SAMPLE + 1], strict=True)]
    words = _counted(word.form for sentence in sentences for word in sentence)
    votes = [
        sum(count for word, count in words.items() if own[word] > _TELLING * other[word])
        for own, other in (sides, sides[::-1])
    ]
    if max(votes) <= max(_ENOUGH * words.total(), _TELLING * min(votes)):
        names = " or ".join(f"NAME.{code}.conllu" for code in languages)
        cause = f"neither its name nor its words show it to be in {' or '.join(languages)}"
        raise FileError(path, f"{cause}; if it is, call it {names}")
    return languages[votes.index(max(votes))]


def _counted(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in _WORD.findall(text.casefold()))
