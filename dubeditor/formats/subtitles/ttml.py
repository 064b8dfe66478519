"""Timed Text Markup Language: subtitles (also called DFXP), and its dubbing profile, DAPT."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from dubeditor.errors import FileError
from dubeditor.formats.files import check_cue_count, check_cue_length, check_end, clean
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.events import Event, cues_of
from dubeditor.formats.subtitles.tags import tidy, voice_tag
from dubeditor.formats.subtitles.ttml_times import Clock, Interval
from dubeditor.formats.xml_tree import Element, parse_xml
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import escape

MAX_SPEAKERS = 20  # of one line

_ROOT = re.compile(r"<(?:[\w.-]{1,30}:)?tt[\s>]")
_INHERITED = ("lang", "langSrc", "space", "agent", "represents")
_NO_LANGUAGE = ("", "und", "zxx")


def recognises(text: str) -> bool:
    return text.lstrip().startswith("<") and _ROOT.search(text) is not None


def read(text: str, reading: Reading) -> list[Cue]:
    root = parse_xml(reading.path, text)
    if root.name != "tt":
        raise FileError(reading.path, "this XML is neither TTML nor DAPT")
    document = _Document(root, reading)
    if root.get("scriptType") or "/dapt" in root.get("contentProfiles"):
        return document.dubbing_script()
    return document.subtitles()


@dataclass(frozen=True, slots=True)
class _Scope:
    """What an element has of its own or from its ancestors."""

    times: Interval = field(default_factory=Interval)
    attributes: dict[str, str] = field(default_factory=dict)
    italic: bool = False

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")


class _Document:
    def __init__(self, root: Element, reading: Reading) -> None:
        self._root, self._reading = root, reading
        self._clock = Clock(root, reading)
        self._names = {
            agent.get("id"): self._plain(name)
            for agent in root.descendants("agent")
            for name in agent.children("name")[:1]
        }
        self._slants: dict[str, str] = {}  # fontStyle by the id of a style
        for style in root.descendants("style"):
            self._slants[style.get("id")] = self._slant(style)

    def subtitles(self) -> list[Cue]:
        self._reading.declared = (self._root.get("lang") or None, None)
        cues: list[Cue] = []
        for paragraph, scope in self._walk(self._root, self._enter(self._root, _Scope()), "p"):
            if not (markup := self._markup(paragraph, scope)):
                continue
            start, end = self._times(paragraph, scope, len(cues) + 1)
            if end is None:
                raise FileError(self._reading.path, "the text has no end", f"line {paragraph.line}")
            cues.append(Cue(start or 0, end, voice_tag(self._character(scope)) + markup))
        return cues

    def dubbing_script(self) -> list[Cue]:
        root = self._root
        found = self._walk(root, self._enter(root, _Scope()), "div")
        events = [
            self._event(division, scope, number)
            for number, (division, scope) in enumerate(found, 1)
            if division.get("id")
        ]
        return cues_of(events, self._reading)

    def _event(self, division: Element, scope: _Scope, number: int) -> Event:
        originals: dict[str, str] = {}
        translations: dict[str, str] = {}
        for paragraph in division.children("p"):
            own = self._enter(paragraph, scope)
            language, origin = own.get("lang"), own.get("langSrc").lower()
            if not (markup := self._markup(paragraph, own)):
                continue
            # A line can be adapted within its own language, too.
            if origin not in (*_NO_LANGUAGE, language.lower()) or language in originals:
                translations[language] = markup
                continue
            originals[language] = markup
            self._reading.declared = (self._reading.declared[0] or language or None, None)
        original = "\n".join(originals.values())
        check_cue_length(self._reading.path, original, division.line)
        if original and scope.get("represents") == "audio.nonDialogueSounds":
            original = f"[{original.strip('[]')}]"
        main = self._root.get("lang")
        return Event(
            *self._times(division, scope, number),
            self._character(scope),
            original,
            dict(sorted(translations.items(), key=lambda item: item[0] != main)),
            division.get("onScreen"),
            "\n".join(self._plain(note) for note in division.children("desc")),
        )

    def _walk(self, parent: Element, scope: _Scope, name: str) -> list[tuple[Element, _Scope]]:
        """The innermost elements of this name."""
        found: list[tuple[Element, _Scope]] = []
        for child in parent.children("body", "div", name):
            own = self._enter(child, scope)
            leaf = child.name == name and not child.children(name)
            inner = [(child, own)] if leaf else self._walk(child, own, name)
            found += inner
            check_cue_count(self._reading.path, len(found))
            if parent.get("timeContainer") == "seq":  # each child counts from the last one's end
                ends = [each.times.end for _, each in inner if each.times.end]
                end = own.times.end or max(ends, default=None)
                scope = replace(scope, times=Interval(end or scope.times.begin, scope.times.end))
        return found

    def _enter(self, element: Element, scope: _Scope) -> _Scope:
        own = {name: element.attributes[name] for name in _INHERITED if name in element.attributes}
        slant = self._slant(element)
        return _Scope(
            self._clock.interval(element, scope.times),
            scope.attributes | own,
            slant != "normal" if slant else scope.italic,
        )

    def _times(self, element: Element, scope: _Scope, number: int) -> tuple[int | None, int | None]:
        """An element without times of its own lasts as long as the timed parts in it."""
        parts = [scope.times]
        if not any(map(element.get, ("begin", "end", "dur"))):
            parts = list(self._timed_parts(element, scope.times)) or parts
        start = min((round(part.begin) for part in parts if part.begin is not None), default=None)
        end = max((round(part.end) for part in parts if part.end is not None), default=None)
        latest = (start or 0) if end is None else end
        check_end(self._reading.path, start or 0, latest, number, element.line)
        return start, end

    def _timed_parts(self, element: Element, times: Interval) -> Iterator[Interval]:
        for child in element.children("p", "span"):
            own = self._clock.interval(child, times)
            yield from [own] if own != times else self._timed_parts(child, own)

    def _markup(self, paragraph: Element, scope: _Scope) -> str:
        runs: list[list[str]] = [[]]  # upright and italic by turns
        for text, italic in self._pieces(paragraph, scope):
            if italic == len(runs) % 2:
                runs.append([])
            runs[-1].append(text)
        texts = [escape(clean("".join(run))) for run in runs]
        markup = tidy("".join(f"<i>{text}</i>" if n % 2 else text for n, text in enumerate(texts)))
        check_cue_length(self._reading.path, markup, paragraph.line)
        return markup

    def _pieces(self, element: Element, scope: _Scope) -> Iterator[tuple[str, bool]]:
        for part in element.content:
            if isinstance(part, str):
                check_cue_length(self._reading.path, part.strip(), element.line)
                kept = scope.get("space") == "preserve"
                yield part if kept else part.replace("\n", " "), scope.italic
            elif part.name == "br":
                yield "\n", scope.italic
            elif part.name == "span" and part.get("ruby") not in ("text", "delimiter"):
                yield from self._pieces(part, self._enter(part, scope))

    def _slant(self, element: Element) -> str:
        styles = element.get("style").split()[::-1]
        return element.get("fontStyle") or next(filter(None, map(self._slants.get, styles)), "")

    def _character(self, scope: _Scope) -> str:
        agents = scope.get("agent").split(maxsplit=MAX_SPEAKERS)[:MAX_SPEAKERS]
        return " & ".join(filter(None, map(self._names.get, agents)))

    def _plain(self, element: Element) -> str:
        check_cue_length(self._reading.path, element.text, element.line)
        lines = (" ".join(line.split()) for line in clean(element.text).splitlines())
        return "\n".join(filter(None, lines))
