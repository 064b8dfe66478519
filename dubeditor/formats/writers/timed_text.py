"""3GPP timed text, the subtitles of an MP4."""

import struct
from collections.abc import Iterable, Iterator
from itertools import pairwise

from dubeditor.formats.writers import ass
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import JOINER, StyledText

# FFmpeg describes the track's font and place from the header of an ASS file.
HEADER = ass.write([])
_MOST_BYTES = 2**16 - 1


def samples(cues: Iterable[Cue]) -> Iterator[tuple[int, int, bytes]]:
    """A start, an end and the data. A track shows one at a time, so overlapping cues share one."""
    waiting = sorted(cues, key=lambda cue: cue.start_ms, reverse=True)
    edges = sorted({0, *(edge for cue in waiting for edge in (cue.start_ms, cue.end_ms))})
    shown: list[Cue] = []
    for start_ms, end_ms in pairwise(edges):
        while waiting and waiting[-1].start_ms <= start_ms:
            shown.append(waiting.pop())
        shown = [cue for cue in shown if cue.end_ms > start_ms]
        text = "\n".join(StyledText.parse(cue.text).text for cue in shown).replace(JOINER, "")
        data = text.encode()[:_MOST_BYTES].decode(errors="ignore").encode()
        yield start_ms, end_ms, struct.pack(">H", len(data)) + data
