"""Language models as ARPA files, the text format of SRILM, KenLM and IRSTLM."""

import gzip
import math
import re
import zlib
from array import array
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dubeditor.engines.phrase.arrays import Floats, Ints, Records
from dubeditor.engines.phrase.language_model import NEVER, Order, as_tree
from dubeditor.engines.phrase.text import END, SPECIALS, START, UNKNOWN
from dubeditor.engines.phrase.tokens import JOINT
from dubeditor.errors import FileError
from dubeditor.formats.draft import drafting

MOST_NGRAMS = 30_000_000  # of one length

_LN_10 = math.log(10)  # the files' logarithms are decimal
_LONGEST_LINE = 2**16  # bytes
_COUNT = re.compile(rb"ngram +(\d{1,2}) *= *(\d{1,18})")


class _Grams(NamedTuple):
    """Of one length."""

    words: Ints  # (n-grams, length)
    logs: Floats  # (n-grams, 2): the probability, NaN where the file has none, and the backoff


def write_arpa(path: Path, model: Records, symbols: Sequence[str]) -> None:
    """Packed, if its name ends in .gz."""
    with drafting(path) as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, file, 0) as packed:
                packed.writelines(map(str.encode, _sections(model, symbols)))
        else:
            file.writelines(map(str.encode, _sections(model, symbols)))


def read_arpa(path: Path, symbols: Sequence[str]) -> Records:
    """The file's model, under the numbers of `symbols`.

    A mark that the file lacks is read without its joints, and any other word as <unk>.
    """
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            reader = _Reader(path, iter(partial(file.readline, _LONGEST_LINE), b""))
            theirs = reader.read()
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise FileError(path, "cannot be unpacked; it is damaged or incomplete") from error
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror})") from error
    numbers = _their_numbers(path, symbols, reader.numbers)
    lacking = numbers < 0
    words = _Grams(np.arange(len(symbols), dtype=np.int32)[:, None], theirs[0].logs[numbers])
    # A closed vocabulary has no <unk>, and lends its rarest word's probability.
    rarest = theirs[0].logs[theirs[0].logs[:, 0] > NEVER / 2, 0].min(initial=0)
    words.logs[lacking] = rarest if lacking[UNKNOWN] else words.logs[UNKNOWN, 0], 0
    words.logs[START, 0] = NEVER
    orders = _orders([words, *(_respelt(path, grams, numbers) for grams in theirs[1:])])
    if not lacking[UNKNOWN]:
        orders[0].suffix[lacking] = 1 + UNKNOWN  # the node to go on from
    orders[-1].backoff[:] = 0
    return as_tree(orders)


def _sections(model: Records, symbols: Sequence[str]) -> Iterator[str]:
    children, edges = model["children"], [0, 1]  # where each length's nodes begin
    while edges[-1] < len(model) - 1:
        edges.append(int(children[edges[-1]]))
    yield "\\data\\\n"
    yield from (f"ngram {n}={count}\n" for n, count in enumerate(np.diff(edges[1:]), 1))
    texts = [""]
    for length in range(1, len(edges) - 1):
        shorter, start, end = edges[length - 1 : length + 2]
        nodes = model[start:end]
        prefixes = np.repeat(np.arange(start - shorter), np.diff(children[shorter : start + 1]))
        grams = zip(prefixes.tolist(), nodes["word"].tolist(), strict=True)
        texts = [f"{texts[prefix]} {symbols[word]}".lstrip(" ") for prefix, word in grams]
        logs = ((nodes[name] / _LN_10).tolist() for name in ("log_probability", "backoff"))
        yield f"\n\\{length}-grams:\n"
        for text, log, backoff in zip(texts, *logs, strict=True):
            yield f"{log:.7g}\t{text}\t{backoff:.7g}\n" if backoff else f"{log:.7g}\t{text}\n"
    yield "\n\\end\\\n"


class _Reader:
    """Words stay bytes, which split at ASCII's spaces alone, as they do in the other tools."""

    def __init__(self, path: Path, lines: Iterator[bytes]) -> None:
        self.numbers: dict[bytes, int] = {}  # of the file's words
        self._path, self._lines = path, enumerate(lines, 1)
        self._at, self._line = 0, b""

    def read(self) -> list[_Grams]:
        if not any(line.rstrip().endswith(b"\\data\\") for _, line in self._lines):
            raise FileError(self._path, "it has no \\data\\ line, so it is no ARPA file in UTF-8")
        counts = []
        while found := _COUNT.fullmatch(self._next()):
            counts.append(int(found[2]))
            if counts[-1] > MOST_NGRAMS:
                raise self._error(f"more than the limit of {MOST_NGRAMS:,} n-grams of one length")
        if not counts:
            raise self._error("expected “ngram 1=” and a number")
        grams = [self._section(length, count) for length, count in enumerate(counts, 1)]
        self._expect("\\end\\")
        return grams

    def _section(self, length: int, count: int) -> _Grams:
        self._expect(f"\\{length}-grams:")
        words, logs = array("i"), array("f")
        for done in range(count):
            if self._next().startswith(b"\\"):
                raise self._error(f"only {done:,} of the {count:,} {length}-grams came before this")
            fields = self._line.split()
            logs.extend(self._logs([fields[0], *fields[length + 1 :]], len(fields) > length))
            if length == 1:
                self._add(fields[1])
            try:
                words.extend(map(self.numbers.__getitem__, fields[1 : length + 1]))
            except KeyError:
                raise self._error("one of its words is not among the 1-grams") from None
        self._next()
        natural = (np.array(logs).reshape(-1, 2) * np.float32(_LN_10)).clip(min=np.float32(NEVER))
        return _Grams(np.array(words).reshape(-1, length), natural)

    def _logs(self, fields: list[bytes], has_words: bool) -> tuple[float, float]:
        try:
            log, backoff = map(float, fields) if len(fields) > 1 else (float(fields[0]), 0)
        except ValueError:
            log = backoff = math.nan
        if not (has_words and log < math.inf and backoff < math.inf):
            raise self._error("expected a log probability, the words, and at most a backoff")
        return min(log, 0), backoff  # IRSTLM rounds some certainties up

    def _add(self, word: bytes) -> None:
        try:
            text = word.decode()
        except UnicodeError:
            raise self._error("the word is not in UTF-8") from None
        if word in self.numbers:
            raise self._error(f"“{text}” is listed twice")
        self.numbers[word] = len(self.numbers)

    def _next(self) -> bytes:
        for at, line in self._lines:
            self._at, self._line = at, line.strip()
            if self._line:
                return self._line
        raise self._error("the file ends too early")

    def _expect(self, heading: str) -> None:
        if self._line != heading.encode():
            raise self._error(f"expected {heading} here, by the counts at the top")

    def _error(self, cause: str) -> FileError:
        return FileError(self._path, cause, f"line {self._at}" if self._at else "")


def _their_numbers(path: Path, symbols: Sequence[str], numbers: dict[bytes, int]) -> Ints:
    """For each of our symbols, the word of the file that it is read as, or -1."""
    theirs = np.array(
        [numbers.get(s.encode(), numbers.get(s.strip(JOINT).encode(), -1)) for s in symbols]
    )
    if theirs[UNKNOWN] < 0:
        theirs[UNKNOWN] = numbers.get(b"<UNK>", -1)
    if theirs[START] < 0 or theirs[END] < 0:
        raise FileError(path, f"the model lacks {SPECIALS[START]} or {SPECIALS[END]}")
    return theirs


def _respelt(path: Path, grams: _Grams, numbers: Ints) -> _Grams:
    """Each n-gram once for every way to write it in our symbols, which may be none."""
    ours = numbers.argsort(stable=True).astype(np.int32)
    words, rows = grams.words, np.arange(len(grams.words))
    edges = numbers[ours].searchsorted(np.arange(words.max(initial=0) + 2))
    for place in range(words.shape[1]):
        ways = np.diff(edges)[words[:, place]]
        if ways.sum() > MOST_NGRAMS:
            cause = f"with each spacing of its marks, it is past the limit of {MOST_NGRAMS:,}"
            raise FileError(path, f"{cause} n-grams of one length")
        words, rows = words.repeat(ways, 0), rows.repeat(ways)
        way = np.arange(len(rows)) - (ways.cumsum() - ways).repeat(ways)
        words[:, place] = ours[edges[words[:, place]] + way]
    return _Grams(words, grams.logs[rows])


def _orders(grams: list[_Grams]) -> list[Order]:
    """Pruning may have taken an n-gram's prefix or suffix. It returns with its backed-off value."""
    needed = grams[-1].words[:0]
    for at in reversed(range(1, len(grams))):
        words = np.concatenate([grams[at].words, needed])
        logs = np.concatenate([grams[at].logs, np.full((len(needed), 2), [np.nan, 0], np.float32)])
        firsts = np.unique(_keys(words), return_index=True)[1]
        words = words[firsts]
        grams[at], needed = _Grams(words, logs[firsts]), np.vstack([words[:, :-1], words[:, 1:]])
    words, logs = grams[0]
    orders = [Order(0 * words[:, 0], words[:, 0], 0 * words[:, 0], *logs.T)]
    for shorter, (words, logs) in pairwise(grams):
        place = _keys(shorter.words).searchsorted
        prefix, suffix = place(_keys(words[:, :-1])), place(_keys(words[:, 1:]))
        backed_off = orders[-1].backoff[prefix] + orders[-1].log_probability[suffix]
        filled = np.where(np.isnan(logs[:, 0]), backed_off, logs[:, 0])
        orders.append(Order(prefix, words[:, -1], suffix, filled, logs[:, 1]))
    return orders


def _keys(words: Ints) -> NDArray[Any]:
    """Each row as one string of bytes, and these sort as the rows do."""
    return np.ascontiguousarray(words, ">i4").view(f"S{4 * words.shape[1]}")[:, 0]
