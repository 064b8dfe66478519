"""Where each character's lines lie, from top to bottom."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dubeditor.ui.timeline.scale import Scale
from dubeditor.ui.timeline.spotting import Spot, Track, stack

Cast = dict[str, list[Track]]

_SHRUNK = 0.6


@dataclass(frozen=True, slots=True)
class Lane:
    character: str
    speaks: bool  # in view
    tracks: list[Track]  # more than one where lines overlap in view
    top: int
    track_height: int

    @property
    def bottom(self) -> int:
        return self.top + len(self.tracks) * self.track_height

    def tracks_between(self, top: int, bottom: int) -> Iterator[tuple[Track, int]]:
        """Each with its own top."""
        for level, track in enumerate(self.tracks):
            y = self.top + level * self.track_height
            if top < y + self.track_height and y < bottom:
                yield track, y


def by_character(spots: Iterable[Spot]) -> Cast:
    lines: dict[str, list[Spot]] = defaultdict(list)
    for spot in spots:
        lines[spot.character].append(spot)
    return {character: stack(own) for character, own in lines.items()}


def arrange(cast: Cast, scale: Scale, track_height: int, room: int) -> list[Lane]:
    """Where there is no room for all, those who speak in view come first. Tops count from 0.

    Where there is none even for those, the tracks shrink to one row of text.
    """
    start, end = scale.start_ms, scale.end_ms
    in_view = [
        (character, [track for track in tracks if track.within(start, end)])
        for character, tracks in cast.items()
    ]
    if sum(max(1, len(tracks)) for _, tracks in in_view) * track_height > room:
        in_view.sort(key=lambda lane: not lane[1])
    if sum(len(tracks) for _, tracks in in_view) * track_height > room:
        track_height = round(_SHRUNK * track_height)
    lanes: list[Lane] = []
    for character, tracks in in_view:
        top = lanes[-1].bottom if lanes else 0
        lanes.append(
            Lane(character, bool(tracks), tracks or cast[character][:1], top, track_height)
        )
    return lanes


def lane_at(lanes: list[Lane], y: float) -> Lane | None:
    return next((lane for lane in lanes if lane.top <= y < lane.bottom), None)


def place_of(lanes: list[Lane], spot: Spot) -> int | None:
    """The top of a line's track, unless that track is left out for want of a line in view."""
    lane = next(lane for lane in lanes if lane.character == spot.character)
    for track, top in lane.tracks_between(lane.top, lane.bottom):
        if any(track.rows[i] == spot.row for i in track.within(spot.start_ms - 1, spot.end_ms + 1)):
            return top
    return None
