"""What a drag would do to a line, and what it snaps to on the way."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from dubeditor.media.findings import Findings
from dubeditor.script.structure.retiming import SHORTEST_LINE_MS
from dubeditor.ui.timeline.spotting import Spot, Spotting


class Grip(Enum):
    START = auto()
    BODY = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class Snap:
    ms: int
    name: str


@dataclass(frozen=True, slots=True)
class Magnets:
    times: dict[str, Sequence[int]]  # in order, under the name of what happens then
    reach_ms: float
    frame_ms: float | None

    def pull(self, *edges: int) -> tuple[int, Snap | None]:
        """How far to move the edges so that one snaps, or else the first is on a frame."""
        pulls = [
            (ms - edge, Snap(ms, name))
            for name, times in self.times.items()
            for edge in edges
            for ms in _either_side(times, edge)
            if abs(ms - edge) <= self.reach_ms
        ]
        if pulls:
            return min(pulls, key=lambda pull: abs(pull[0]))
        if self.frame_ms:
            return round(round(edges[0] / self.frame_ms) * self.frame_ms - edges[0]), None
        return 0, None


@dataclass(frozen=True, slots=True)
class Drag:
    spot: Spot  # as it was taken up
    grip: Grip
    from_ms: float  # where the pointer was then
    result: Spot
    snap: Snap | None = None

    def to_lane(self, character: str) -> Drag:
        """It keeps its times, since no hand moves straight down."""
        return replace(self, result=self.spot._replace(character=character), snap=None)

    def to_time(self, ms: float, magnets: Magnets | None) -> Drag:
        start, end = self.spot.start_ms, self.spot.end_ms
        held = {Grip.START: (start,), Grip.BODY: (start, end), Grip.END: (end,)}[self.grip]
        shift, snap = round(ms - self.from_ms), None
        if magnets and abs(shift) <= magnets.reach_ms / 2:
            shift = 0  # so that a line can be put back, on a frame or not
        elif magnets:
            pull, snap = magnets.pull(*(edge + shift for edge in held))
            shift += pull
        slack = max(0, end - start - SHORTEST_LINE_MS)
        if self.grip is Grip.END:
            end += max(shift, -slack)
        elif self.grip is Grip.START:
            start += max(-start, min(shift, slack))
        else:
            start, end = start + max(shift, -start), end + max(shift, -start)
        held_fast = snap if snap and snap.ms in (start, end) else None
        return replace(self, result=self.spot._replace(start_ms=start, end_ms=end), snap=held_fast)


def snap_times(
    spot: Spot, spotting: Spotting, findings: Findings, playhead_ms: float | None
) -> dict[str, Sequence[int]]:
    """In order, under the names that the user is shown."""
    others = (other for other in spotting.spots if other.row != spot.row)
    return {
        "shot change": findings.picture.cuts if findings.picture else (),
        "playhead": () if playhead_ms is None else (round(playhead_ms),),
        "line": sorted(edge for other in others for edge in (other.start_ms, other.end_ms)),
        "speech": [edge for stretch in findings.speech or () for edge in stretch],
    }


def _either_side(times: Sequence[int], ms: int) -> Sequence[int]:
    after = bisect_left(times, ms)
    return times[max(0, after - 1) : after + 1]
