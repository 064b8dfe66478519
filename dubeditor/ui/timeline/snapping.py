"""The times that a dragged line is drawn to."""

from collections.abc import Sequence
from math import lcm

from dubeditor.media.findings import PEAK_MS, Findings
from dubeditor.media.speech import WINDOW_MS, stretches_of
from dubeditor.ui.timeline.spotting import Spot, Spotting

_SPEECH_REACH_MS = 30_000  # on either side of the line; all of an episode's would take too long


def snap_times(
    spot: Spot, spotting: Spotting, findings: Findings, playhead_ms: float | None
) -> dict[str, Sequence[int]]:
    """In order, under the names that the user is shown."""
    others = (other for other in spotting.spots if other.row != spot.row)
    return {
        "shot change": findings.picture.cuts if findings.picture else (),
        "playhead": () if playhead_ms is None else (round(playhead_ms),),
        "line": sorted(edge for other in others for edge in (other.start_ms, other.end_ms)),
        "speech": _speech_edges(spot, findings),
    }


def _speech_edges(spot: Spot, findings: Findings) -> list[int]:
    if not findings.speech or not findings.peaks:
        return []
    start, end = max(0, spot.start_ms - _SPEECH_REACH_MS), spot.end_ms + _SPEECH_REACH_MS
    start -= start % lcm(WINDOW_MS, PEAK_MS)
    stretches = stretches_of(
        findings.speech[start // WINDOW_MS : end // WINDOW_MS],
        findings.peaks[start // PEAK_MS : end // PEAK_MS],
    )
    return sorted(start + edge for stretch in stretches for edge in stretch)
