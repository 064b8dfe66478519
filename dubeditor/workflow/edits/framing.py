"""Marking lines as ON, OFF or close-up, and the marks that the faces in the picture propose."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter

from dubeditor.fit.line import line_of
from dubeditor.media.findings import Picture, Sighting
from dubeditor.script.utterance import Framing, Utterance
from dubeditor.workflow.adaptation import Adaptation

CLOSE_UP_HEIGHT = 0.45  # of the picture, from brow to chin
NEAR_MS = 1000  # a look this close to a line, and in its shot, tells of it too
OVERHANG_MS = 120  # so little of a line beyond a cut does not put it in that shot

_time = attrgetter("time_ms")


def exact_mark(utterance: Utterance) -> Framing | None:
    """ON_OFF and OFF_ON count as ON, but are none of the three marks."""
    return None if _partly_seen(utterance) and not utterance.close_up else utterance.framing


def toggle_mark(adaptation: Adaptation, line_id: int, framing: Framing) -> None:
    """The mark that a line already has is cleared."""
    utterance = adaptation.lines[line_id].utterance
    if exact_mark(utterance) is framing:
        adaptation.edit("Clear mark", _marked(utterance, None))
    else:
        adaptation.edit(f"Mark {framing}", _marked(utterance, framing))


def accept_marks(adaptation: Adaptation, marks: Mapping[int, Framing]) -> None:
    """One undo step. `marks` are by line id."""
    marked = [_marked(adaptation.lines[line_id].utterance, mark) for line_id, mark in marks.items()]
    adaptation.edit("Accept mark" if len(marked) == 1 else "Accept marks", *marked)


def alpha_if_marked(adaptation: Adaptation, utterance: Utterance, framing: Framing) -> float:
    return line_of(adaptation.script, _marked(utterance, framing)).alpha


def proposal(picture: Picture, utterance: Utterance) -> Framing | None:
    """None for a line that is marked, or was not looked at. OFF only says that no face was found.

    The detector misses far more faces than it makes up, so one sighting is enough for ON.
    """
    if utterance.framing or not (looks := _looks_at(picture, utterance)):
        return None
    faces = [look.face_height for look in looks if look.face_height]
    if not faces:
        return Framing.OFF
    close = sum(height >= CLOSE_UP_HEIGHT for height in faces)
    return Framing.CLOSE_UP if 2 * close >= len(faces) else Framing.ON


def _looks_at(picture: Picture, utterance: Utterance) -> tuple[Sighting, ...]:
    cuts, sightings = picture.cuts, picture.sightings
    start, end = utterance.start_ms, utterance.end_ms
    overhang = min(OVERHANG_MS, (end - start) // 2)
    first_shot, last_shot = bisect_right(cuts, start + overhang), bisect_right(cuts, end - overhang)
    earliest, latest = start - NEAR_MS, end + NEAR_MS
    if first_shot > 0:
        earliest = max(earliest, cuts[first_shot - 1])
    if last_shot < len(cuts):
        latest = min(latest, cuts[last_shot])
    first, last = (bisect_left(sightings, time_ms, key=_time) for time_ms in (earliest, latest))
    return sightings[first:last]


def _partly_seen(utterance: Utterance) -> bool:
    return "_" in utterance.on_screen


def _marked(utterance: Utterance, framing: Framing | None) -> Utterance:
    """A close-up comes and goes without touching what a dialogue list said of part of a line."""
    close_up = framing is Framing.CLOSE_UP
    if _partly_seen(utterance) and (close_up or framing is None):
        return replace(utterance, close_up=close_up)
    place = Framing.ON if close_up else framing
    return replace(utterance, on_screen=place.value if place else "", close_up=close_up)
