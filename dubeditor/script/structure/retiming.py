"""Give an utterance other times, and carry along all that is timed within it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from dubeditor.script.utterance import Stretch, Utterance, Word

SHORTEST_LINE_MS = 100
# What is left for each word or cue that a new edge pushes ahead of it.
_SQUEEZED_MS = 40


def retimed(utterance: Utterance, start_ms: int, end_ms: int) -> Utterance:
    """At the same length it moves as a whole. Otherwise what is inside the new edges stays put.

    Its cues begin and end with the speech. It has `words` or `voiced` afterwards, which tells
    speech detection that its times are settled.
    """
    if end_ms - start_ms == utterance.end_ms - utterance.start_ms:
        utterance = shifted(utterance, start_ms - utterance.start_ms)
    words, spans = utterance.words, utterance.spans
    word_times = _fitted([(word.start_ms, word.end_ms) for word in words], start_ms, end_ms)
    span_times = _fitted([(span.start_ms, span.end_ms) for span in spans], start_ms, end_ms)
    return replace(
        utterance,
        words=tuple(Word(word.text, *times) for word, times in zip(words, word_times, strict=True)),
        voiced=() if words else voiced_between(utterance.voiced, start_ms, end_ms),
        spans=tuple(
            replace(span, start_ms=start, end_ms=end)
            for span, (start, end) in zip(spans, span_times, strict=True)
        ),
    )


def shifted(utterance: Utterance, ms: int) -> Utterance:
    def moved(start: int, end: int) -> Stretch:
        return max(start + ms, 0), max(end + ms, 1)

    spans = ((span, *moved(span.start_ms, span.end_ms)) for span in utterance.spans)
    return replace(
        utterance,
        words=tuple(Word(w.text, *moved(w.start_ms, w.end_ms)) for w in utterance.words),
        voiced=tuple(moved(*stretch) for stretch in utterance.voiced),
        spans=tuple(replace(span, start_ms=start, end_ms=end) for span, start, end in spans),
    )


def voiced_between(voiced: Sequence[Stretch], start_ms: int, end_ms: int) -> tuple[Stretch, ...]:
    """Speech from one time to another, with those of its silences that lie in between."""
    gaps = [(end, start) for (_, end), (start, _) in pairwise(voiced)]
    inner = [edge for gap in gaps if start_ms < gap[0] and gap[1] < end_ms for edge in gap]
    return tuple(_paired([start_ms, *inner, end_ms]))


def _fitted(stretches: Sequence[Stretch], start_ms: int, end_ms: int) -> list[Stretch]:
    """Edges with room on both sides keep their times, and the rest are spread between those."""
    if not stretches:
        return []
    edges = list(accumulate((edge for stretch in stretches for edge in stretch), max))
    last = len(edges) - 1

    def has_room(index: int) -> bool:
        before, after = (index + 1) // 2, (last - index + 1) // 2
        return start_ms + _SQUEEZED_MS * before <= edges[index] <= end_ms - _SQUEEZED_MS * after

    kept = [(index, edges[index]) for index in range(1, last) if has_room(index)]
    fitted = []
    for (first, start), (following, end) in pairwise([(0, start_ms), *kept, (last, end_ms)]):
        length = max(edges[following] - edges[first], 1)
        offsets = (edge - edges[first] for edge in edges[first:following])
        fitted += [start + (end - start) * offset // length for offset in offsets]
    return _paired([*fitted, end_ms])


def _paired(edges: Sequence[int]) -> list[Stretch]:
    return list(zip(edges[::2], edges[1::2], strict=True))
