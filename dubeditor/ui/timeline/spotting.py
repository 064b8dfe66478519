"""Who speaks when, arranged so that a view finds what it shows without reading the rest."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor

from dubeditor.script.utterance import Utterance
from dubeditor.ui.kit.theme import DARK, colours
from dubeditor.ui.session import Session

_FIRST_HUE, _HUE_STEP = 215, 111  # degrees; a step that keeps neighbours far apart


class Spot(NamedTuple):
    start_ms: int
    end_ms: int
    row: int
    character: str


@dataclass(slots=True)
class Track:
    """Lines that do not overlap, in order of time."""

    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)

    def within(self, start_ms: float, end_ms: float) -> range:
        """The indices of the lines that reach into a stretch of time."""
        return range(bisect_right(self.ends, start_ms), bisect_left(self.starts, end_ms))


def stack(spots: Iterable[Spot]) -> list[Track]:
    """Each line goes on the first track that is free, so as few are used as can be."""
    tracks: list[Track] = []
    free: list[int] = []
    busy: list[tuple[int, int]] = []  # until when, and which
    for start, end, row, _ in sorted(spots):
        while busy and busy[0][0] <= start:
            heappush(free, heappop(busy)[1])
        if not free:
            free.append(len(tracks))
            tracks.append(Track())
        level = heappop(free)
        heappush(busy, (end, level))
        tracks[level].starts.append(start)
        tracks[level].ends.append(end)
        tracks[level].rows.append(row)
    return tracks


def exchanges(spots: Iterable[Spot]) -> Iterator[list[Spot]]:
    """Runs of lines that overlap one another. Most are a single line."""
    run: list[Spot] = []
    end = 0
    for spot in sorted(spots):
        if run and spot.start_ms >= end:
            yield run
            run = []
        run.append(spot)
        end = max(end, spot.end_ms)
    if run:
        yield run


class Spotting(QObject):
    """Keeps up with the session. Typing moves no line, so it costs one comparison."""

    changed = Signal()  # a time or a character

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._replace()
        session.rows_replaced.connect(self._replace)
        session.rows_changed.connect(self._compare)

    def colour_of(self, character: str) -> QColor:
        if not character:
            return QColor(colours().muted)
        hue = (_FIRST_HUE + _HUE_STEP * self.cast[character]) % 360
        return QColor.fromHslF(hue / 360, 0.8, 0.72 if colours() is DARK else 0.36)

    def _replace(self) -> None:
        self._utterances = [line.utterance for line in self._session.adaptation.lines.values()]
        self.spots = [_spot(*place) for place in enumerate(self._utterances)]  # by row
        self._announce()

    def _compare(self, first: int, last: int) -> None:
        moved = False
        for row in range(first, last + 1):
            if (utterance := self._session.line_at(row).utterance) is not self._utterances[row]:
                spot = _spot(row, utterance)
                moved |= spot != self.spots[row]
                self._utterances[row], self.spots[row] = utterance, spot
        if moved:
            self._announce()

    def _announce(self) -> None:
        self.end_ms = max(spot.end_ms for spot in self.spots)
        names = dict.fromkeys(spot.character for spot in self.spots)
        self.cast = {name: number for number, name in enumerate(names)}  # as they first speak
        self.changed.emit()


def _spot(row: int, utterance: Utterance) -> Spot:
    return Spot(utterance.start_ms, utterance.end_ms, row, utterance.character)
