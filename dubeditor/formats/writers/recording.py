"""What a recording script says, whether it is written as DOCX or as PDF."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from dubeditor.formats.writers.events import DubbingScript, Event
from dubeditor.script.utterance import Framing
from dubeditor.speech.languages import language

# A4 on its side, in millimetres.
PAGE_MM = (297, 210)
MARGIN_MM = 15


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    width_mm: int
    points: int = 9
    bold: bool = False
    language: str = ""


@dataclass(frozen=True, slots=True)
class Grid:
    columns: list[Column]
    rows: list[list[str]]


def summary(script: DubbingScript) -> str:
    settings = script.settings
    codes = settings.engine.source_language, settings.engine.target_language
    facts = ["Recording script", " to ".join(language(code).name for code in codes)]
    if settings.frame_rate and script.timed:
        rate = f"{float(Fraction(settings.frame_rate)):.5g}"
        facts.append(f"{rate} fps from {settings.start_timecode}")
    if missing := sum(map(_is_untranslated, script.events)):
        facts.append(f"{missing} not translated")
    return " · ".join(facts)


def line_counts(script: DubbingScript) -> Grid:
    """The largest part first."""
    parts: defaultdict[str, list[Event]] = defaultdict(list)
    for event in script.events:
        parts[event.character or "(unnamed)"].append(event)
    ranked = sorted(parts.items(), key=lambda part: -len(part[1]))
    if len(ranked) != 1:
        ranked.append(("Total", script.events))
    rows = [[name, str(len(events)), _length(events, script.timed)] for name, events in ranked]
    return Grid([Column("Character", 60), Column("Lines", 20), Column("Time", 20)], rows)


def dialogue(script: DubbingScript) -> Grid:
    engine = script.settings.engine
    columns = [
        Column("No.", 13),
        Column("Timecode", 27),
        Column("Character", 32, bold=True),
        Column("ON/OFF", 20),
        Column("Dub", 83, points=12, language=engine.target_language),
        Column("Source", 56, language=engine.source_language),
        Column("Notes", 36),
    ]
    rows = [
        [
            str(event.number or ""),
            f"{script.timecode(event.start_ms)}\n{script.timecode(event.end_ms)}".strip(),
            event.character,
            _framing(event),
            "[not translated]" if _is_untranslated(event) else event.dub,
            event.source,
            event.note,
        ]
        for event in script.events
    ]
    return Grid(columns, rows)


def _framing(event: Event) -> str:
    close_up = Framing.CLOSE_UP if event.close_up else ""
    return "\n".join(filter(None, (event.on_screen.replace("_", "/"), close_up)))


def _is_untranslated(event: Event) -> bool:
    return event.number is not None and not event.dub


def _length(events: list[Event], timed: bool) -> str:
    seconds = round(sum(event.end_ms - event.start_ms for event in events) / 1000)
    return f"{seconds // 60}:{seconds % 60:02}" if timed else ""
