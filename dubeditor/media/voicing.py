"""Which of the speech that was heard belongs to which line.

Cues are loose: they come early, linger, and change over while someone is still speaking. So each
edge of a line moves to the best silence near its cue's edge, and the line gets the speech between
the two. Wherever the sound leaves a doubt, the cue's time stands.
"""

from collections.abc import Iterable
from itertools import accumulate, product

from dubeditor.media.voices import Voices, cut_to, joined, length_of
from dubeditor.script.cue import Span
from dubeditor.script.cue_text.building import MAX_OVERLAP_MS
from dubeditor.script.utterance import PAUSE_MS, Stretch

# The shortest silence draws an edge over REACH_MS, and one of LONG_SILENCE_MS over twice as far.
REACH_MS = 250
LONG_SILENCE_MS = 500
FASTEST_SYLLABLE_MS = 110  # with less speech than this, some of the line was not heard
MOST_PADDING_MS = 2000  # cues that overlap by more are of people who talk at once

Spans = tuple[Span, ...]


class Voicing:
    """It goes by the cues alone, so no line's result depends on which others have theirs."""

    def __init__(self, voices: Voices, lines: Iterable[Spans]) -> None:
        self._voices = voices
        self._lines = sorted(lines, key=_times)
        self._places = {spans: place for place, spans in enumerate(self._lines)}
        self._times = _parted(voices, map(_times, self._lines))
        # For each line, when the last of all those before it ends.
        self._busy = list(accumulate((end for _, end in self._times), max, initial=0))

    def of(self, spans: Spans) -> tuple[Stretch, ...]:
        """Empty when the cue's times are all that is known."""
        if (place := self._places.get(spans)) is None:
            return ()
        (start, end), voiced = self._times[place], self._heard(place)
        if not voiced:  # all of a short line may lie within its neighbour's reach
            return self._spoken(place, start, end)
        # A neighbour that keeps its cue may well have spoken what lies in it.
        first, last = voiced[0][0], voiced[-1][1]
        if first < (taken := min(self._busy[place], start)) and not self._heard(place - 1):
            first = taken
        following = self._start(place + 1, last)
        if last > (taken := max(following, end)) and not self._heard(place + 1):
            last = taken
        return tuple(cut_to(voiced, first, last))

    def _heard(self, place: int) -> tuple[Stretch, ...]:
        return self._spoken(place, self._border(place)[0][0], self._border(place + 1)[1][1])

    def _spoken(self, place: int, first: int, last: int) -> tuple[Stretch, ...]:
        """The line's speech between these times, if there is enough of it."""
        spans, (start, end) = self._lines[place], self._times[place]
        alone_from, alone_until = self._alone(place)
        if alone_from >= alone_until or end > self._voices.end_ms + 2 * LONG_SILENCE_MS:
            return ()
        first = alone_from if alone_from > start else first
        last = alone_until if alone_until < end else last
        heard = self._voices.between(first, last)
        early = self._voices.between(start, alone_from)
        late = self._voices.between(alone_until, end)
        least = FASTEST_SYLLABLE_MS * sum(span.syllables for span in spans)
        if not heard or length_of(early + heard + late) < least:
            return ()
        kept = self._voices.masked(self._voices.silences(max(first, start), min(last, end)), heard)
        # The detector cannot tell two voices apart, so speech in shared time could be either's.
        kept += [(start, heard[0][0])] if early else []
        kept += [(heard[-1][1], end)] if late else []
        return joined(heard + kept)

    def _alone(self, place: int) -> Stretch:
        """The part of its cue after every earlier line, and before any later one."""
        start, end = self._times[place]
        busy, following = self._busy[place], self._start(place + 1, end)
        return (
            busy if busy - start > MAX_OVERLAP_MS else start,
            following if end - following > MAX_OVERLAP_MS else end,
        )

    def _start(self, place: int, past_the_last: int) -> int:
        return self._times[place][0] if place < len(self._times) else past_the_last

    def _border(self, place: int) -> tuple[Stretch, Stretch]:
        """The silence before the line at `place`, and the one that ends the line before it."""
        end, reach = self._busy[place], REACH_MS
        start = self._start(place, end)
        if place == 0:
            end = start
        elif turn := self._turn(place):
            start, end, reach = turn, turn, 2 * REACH_MS
        elif start < end:
            start = end = (start + end) // 2
        before, after = self._silences_near(start, reach), self._silences_near(end, reach)
        in_order = ((a, b) for a, b in product(before, after) if b[0] <= a[1])
        return max(in_order, key=lambda pair: before[pair[0]] + after[pair[1]])

    def _silences_near(self, ms: int, reach: int) -> dict[Stretch, float]:
        """Each with its merit. Where speech never stops, the cue's edge is all there is."""
        far = 2 * reach + LONG_SILENCE_MS
        merits = {(ms, ms): 0.0}
        for start, end in self._voices.silences(ms - far, ms + far):
            distance = max(start - ms, ms - end, 0)
            merits[start, end] = 1 + min((end - start) / LONG_SILENCE_MS, 1) - distance / reach
        return merits

    def _turn(self, place: int) -> int | None:
        """When the speaker changes inside a dash cue, if they share its speech as its syllables."""
        if place == len(self._lines):
            return None
        own = self._lines[place][0]
        near = self._lines[max(place - 3, 0) : place + 3]
        sharing = [span for spans in near for span in spans if span.cue == own.cue]
        start, end = sharing[0].start_ms, sharing[-1].end_ms
        if not start < own.start_ms == self._busy[place] < end:
            return None
        speech = self._voices.between(start, end)
        left = length_of(speech) * (own.start_ms - start) // (end - start)
        for begins, ends in speech:
            if left <= ends - begins:
                return begins + left
            left -= ends - begins
        return None


def _parted(voices: Voices, cues: Iterable[Stretch]) -> list[Stretch]:
    """Two cues that overlap around a pause were padded, and meet in that pause instead."""
    parted: list[Stretch] = []
    for start, end in cues:
        earlier, until = parted[-1] if parted else (0, 0)
        if MAX_OVERLAP_MS < until - start <= MOST_PADDING_MS and until < end:
            speech = voices.between(earlier, end)
            middles = [
                (first + last) // 2
                for first, last in voices.silences(max(start, earlier), until)
                if last - first >= PAUSE_MS and not voices.masked([(first, last)], speech)
            ]
            if middles:
                start = min((abs(2 * ms - start - until), ms) for ms in middles)[1]
                parted[-1] = earlier, start
        parted.append((start, end))
    return parted


def _times(spans: Spans) -> Stretch:
    return spans[0].start_ms, spans[-1].end_ms
