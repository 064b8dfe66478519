"""The events of a dubbing script, which may hold their text in several languages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.tags import voice_tag
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import strip_tags

ON_SCREEN = ("ON", "OFF", "ON_OFF", "OFF_ON")
# The length of an event that has no end, unless the next one comes sooner.
_OPEN_END_MS = 3000


@dataclass(frozen=True, slots=True)
class Event:
    start_ms: int | None
    end_ms: int | None
    character: str
    original: str  # markup
    translations: dict[str, str]  # markup by language; the one that the script is for comes first
    on_screen: str
    note: str


def cues_of(events: Sequence[Event], reading: Reading) -> list[Cue]:
    """A cue for each event that has text, with its translation into the wanted language."""
    events = [event for event in events if event.original or event.translations]
    source, target = reading.wanted
    offered = list(dict.fromkeys(tag for event in events for tag in event.translations))
    pivot = _closest(offered, source) if source else None
    dubbed = _closest(offered, target) if target else next(iter(offered), None)
    if pivot == dubbed:  # adapted within one language, as from en-US to en-GB
        pivot = None
    if unused := [tag for tag in offered if tag not in (pivot, dubbed)]:
        reading.note(f"left out the translations into {', '.join(unused[:5])}")
    if not any(event.original for event in events) and offered:
        reading.declared = (offered[0], None)
    elif offered:
        reading.declared = (reading.declared[0], offered[0])
    timed = any(event.start_ms or event.end_ms for event in events)
    cues: list[Cue] = []
    for event, following in zip_longest(events, events[1:]):
        start, end = _times(event, following, cues[-1].end_ms if cues else 0)
        texts = event.translations
        text = texts.get(pivot or "") or event.original or next(iter(texts.values()))
        cues.append(
            Cue(
                start,
                end,
                voice_tag(event.character) + text,
                whole=True,
                on_screen=event.on_screen if event.on_screen in ON_SCREEN else "",
                note=event.note,
                dub=" ".join(strip_tags(texts.get(dubbed, "") if dubbed else "").split()),
            )
        )
    return cues if timed else [replace(cue, start_ms=0, end_ms=0, timed=False) for cue in cues]


def _closest(tags: Sequence[str], wanted: str) -> str | None:
    same = [tag for tag in tags if tag.lower() == wanted.lower()]
    related = [tag for tag in tags if tag.lower().split("-")[0] == wanted.split("-")[0]]
    return next(iter(same + related), None)


def _times(event: Event, following: Event | None, earliest: int) -> tuple[int, int]:
    start, end = event.start_ms, event.end_ms
    if start is None:
        start = earliest if end is None else min(earliest, end)
    if end is None:
        room = following.start_ms - start if following and following.start_ms else 0
        end = start + (room if 0 < room < _OPEN_END_MS else _OPEN_END_MS)
    return start, end
