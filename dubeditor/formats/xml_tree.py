"""XML as a tree of plain names, within limits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from dubeditor.errors import FileError

MAX_DEPTH = 100
MAX_TAGS = 600_000
MAX_ATTRIBUTES = 600_000


@dataclass(slots=True)
class Element:
    """Names come without their namespace, since every draft of TTML had its own."""

    name: str
    attributes: dict[str, str]
    line: int
    content: list[Element | str] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def children(self, *names: str) -> list[Element]:
        return [part for part in self.content if isinstance(part, Element) and part.name in names]

    def descendants(self, name: str) -> Iterator[Element]:
        for part in self.content:
            if isinstance(part, Element):
                yield from [part] if part.name == name else part.descendants(name)

    @property
    def text(self) -> str:
        return "".join(part for part in self.content if isinstance(part, str))


def safe_parser(path: Path, encoding: str | None = None) -> expat.XMLParserType:
    """Entity declarations are refused, so nothing expands and nothing is fetched."""
    parser = expat.ParserCreate(encoding, namespace_separator=" ")

    def refuse(cause: str) -> NoReturn:
        raise FileError(path, cause, f"line {parser.CurrentLineNumber}")

    parser.buffer_text = True
    parser.EntityDeclHandler = lambda *_: refuse("XML that declares entities is not read")
    parser.AttlistDeclHandler = lambda *_: refuse("XML that declares attributes is not read")
    parser.SkippedEntityHandler = lambda name, _: refuse(f"“&{name[:30]};” is not defined")
    return parser


def check_depth(path: Path, depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        cause = f"elements are nested deeper than the limit of {MAX_DEPTH}"
        raise FileError(path, cause, f"line {line}")


def feed(path: Path, parser: expat.XMLParserType, data: str | bytes, last: bool) -> None:
    try:
        parser.Parse(data, last)
    except expat.ExpatError as error:
        cause = f"the XML is damaged ({expat.ErrorString(error.code)})"
        raise FileError(path, cause, f"line {error.lineno}") from error


def parse_xml(path: Path, text: str) -> Element:
    for sign, limit, what in (("<", MAX_TAGS, "tags"), ("=", MAX_ATTRIBUTES, "attributes")):
        if text.count(sign) > limit:
            raise FileError(path, f"the file has more than the limit of {limit:,} {what}")
    parser = safe_parser(path)
    document = Element("", {}, 0)
    open_elements = [document]

    def start(name: str, attributes: dict[str, str]) -> None:
        check_depth(path, len(open_elements), parser.CurrentLineNumber)
        plain = {key.rpartition(" ")[2]: value.strip() for key, value in attributes.items()}
        element = Element(name.rpartition(" ")[2], plain, parser.CurrentLineNumber)
        open_elements[-1].content.append(element)
        open_elements.append(element)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.CharacterDataHandler = lambda data: open_elements[-1].content.append(data)
    feed(path, parser, text.lstrip(), last=True)
    return next(part for part in document.content if isinstance(part, Element))
