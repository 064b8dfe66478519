"""Translation memories in TMX 1.1 to 1.4, read as a stream."""

import codecs
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO
from xml.sax.saxutils import escape

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS, clean
from dubeditor.formats.xml_tree import check_depth, feed, safe_parser
from dubeditor.speech.languages import Language, language

Pair = tuple[str, str]  # a source and its translation

MAX_TMX_BYTES = 4 * 2**30
MAX_TAG_BYTES = 2**20

_CHUNK = 2**16
_LANGUAGES_NAMED = 12
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})  # these hold the original's markup
_BREAK = re.compile(r"<\s*(?:br|tab)\b|\\[nN]|\\(?:line|tab|par)\b|^\s+$", re.IGNORECASE)
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
# A file that was saved again keeps its old declaration, so the mark counts first.
_MARKS = {codecs.BOM_UTF8: "UTF-8", codecs.BOM_UTF16_LE: "UTF-16", codecs.BOM_UTF16_BE: "UTF-16"}


def read_pairs(
    path: Path, source_language: str, target_language: str, notices: list[str] | None = None
) -> Iterator[Pair]:
    """Plain text, in the file's order, whichever language the file calls its source."""
    source, target = language(source_language), language(target_language)
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MAX_TMX_BYTES:
                cause = f"the file is larger than the limit of {MAX_TMX_BYTES >> 30} GB"
                raise FileError(path, cause)
            units = _Units(path, file, source, target)
            yield from units
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror})") from error
    if not units.paired:
        has = f"; its languages are {', '.join(sorted(units.languages))}" if units.languages else ""
        raise FileError(path, f"nothing in it is in both {source.name} and {target.name}{has}")
    if notices is not None and units.skipped:
        notices.append(
            f"{path.name}: skipped {units.skipped:,} that lack one of the two languages, "
            f"or are longer than {MAX_CUE_CHARACTERS:,} characters"
        )


def write_tmx(pairs: Iterable[Pair], source_language: str, target_language: str) -> bytes:
    codes = language(source_language).code, language(target_language).code
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">',
        f'<header creationtool="dubeditor" creationtoolversion="{version("dubeditor")}" '
        f'segtype="block" o-tmf="dubeditor" adminlang="en" srclang="{codes[0]}" '
        'datatype="plaintext"/>\n<body>',
    ]
    for pair in pairs:
        texts = (escape(_NOT_XML.sub("", _plain(text))) for text in pair)
        sides = zip(codes, texts, strict=True)
        variants = "".join(
            f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in sides
        )
        lines.append(f"<tu>{variants}</tu>")
    return "\n".join([*lines, "</body>\n</tmx>\n"]).encode()


def _plain(text: str) -> str:
    return " ".join(clean(text).split())


def _closeness(code: str, wanted: Language) -> int:
    """0 for another language. The very variety comes first, and an unmarked one before another."""
    base, _, region = code.partition("-")
    if base not in (wanted.base, wanted.iso3) and (base, wanted.base) != ("no", "nb"):
        return 0
    if region == wanted.code.lower().partition("-")[2]:
        return 4
    at_home = region == base or code == "en-us"
    return 3 if not region else 2 if at_home == (wanted.code == wanted.base) else 1


class _Units:
    """Holds no more than one chunk's units at a time."""

    def __init__(self, path: Path, file: BinaryIO, source: Language, target: Language) -> None:
        self.languages: set[str] = set()
        self.paired = self.skipped = 0
        self._path, self._file, self._wanted = path, file, (source, target)
        self._open: list[str] = []
        self._code = self._text = self._markup = ""
        self._best = [(0, "", "")] * 2  # the closeness, code and text for each language
        self._ready: list[Pair] = []
        head = file.read(4)
        file.seek(0)
        self._parser = safe_parser(path, _MARKS.get(head[:3]) or _MARKS.get(head[:2]))
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.CharacterDataHandler = self._characters

    def __iter__(self) -> Iterator[Pair]:
        last = False
        while not last:
            last = not (chunk := self._file.read(_CHUNK))
            try:
                feed(self._path, self._parser, chunk, last)
            except (ValueError, LookupError) as error:
                cause = "its encoding cannot be read; save it as UTF-8 or UTF-16"
                raise FileError(self._path, cause) from error
            if not last and self._file.tell() - self._parser.CurrentByteIndex > MAX_TAG_BYTES:
                cause = f"a tag is longer than the limit of {MAX_TAG_BYTES >> 20} MB"
                raise FileError(self._path, cause, f"line {self._parser.CurrentLineNumber}")
            yield from self._ready
            self._ready.clear()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(" ")[2].lower()
        if not self._open and name != "tmx":
            raise FileError(self._path, "this is not a TMX file")
        self._open.append(name)
        check_depth(self._path, len(self._open), self._parser.CurrentLineNumber)
        if name == "tuv":
            codes = (code for key, code in attributes.items() if key.lower().endswith("lang"))
            self._code, self._text = next(codes, "").strip().lower().replace("_", "-")[:20], ""
        elif name in _CODES:
            self._markup = " " if attributes.get("type") == "lb" else ""

    def _characters(self, text: str) -> None:
        if "seg" in self._open:
            if not _CODES.isdisjoint(self._open):
                self._markup = (self._markup + text)[:MAX_CUE_CHARACTERS]
            elif len(self._text) <= MAX_CUE_CHARACTERS:
                self._text += text

    def _end(self, _name: str) -> None:
        name = self._open.pop()
        if name in _CODES and _BREAK.search(self._markup):
            self._text += " " * (len(self._text) <= MAX_CUE_CHARACTERS)
        elif name == "tuv":
            self._end_variant()
        elif name == "tu":
            (_, code, source), (_, other, target) = self._best
            if source and target and code != other:
                self._ready.append((source, target))
                self.paired += 1
            else:
                self.skipped += 1
            self._best = [(0, "", "")] * 2

    def _end_variant(self) -> None:
        if self._code and len(self.languages) < _LANGUAGES_NAMED:
            self.languages.add(self._code)
        for side, wanted in enumerate(self._wanted):
            closeness = _closeness(self._code, wanted)
            if closeness > self._best[side][0] and len(self._text) <= MAX_CUE_CHARACTERS:
                self._best[side] = closeness, self._code, _plain(self._text)
