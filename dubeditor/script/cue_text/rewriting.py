"""What has become of the cues that were read, once lines are retimed, split, merged or deleted."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dubeditor.script.cue import Cue, Span
from dubeditor.script.cue_text.turns import Turn, turns_of
from dubeditor.script.script import Script
from dubeditor.script.utterance import Utterance


class ReadCues:
    """A cue is `intact` while it has a span for each of its turns, and they fill its time.

    Any other cue is taken apart: each span that is left of it becomes a cue of its own.
    """

    def __init__(self, script: Script) -> None:
        self._script = script
        self.turns = turns_of(script.cues)
        spans: defaultdict[int, list[Span]] = defaultdict(list)
        for utterance in script.utterances.values():
            for span in utterance.spans:
                spans[span.cue].append(span)
        self.intact = {
            index
            for index, cue in enumerate(script.cues)
            if _is_intact(cue, self.turns[index], spans[index])
        }
        self._silent = [i for i, turns in enumerate(self.turns) if not turns and not spans[i]]

    def running_order(self) -> Iterator[Utterance | int]:
        """The lines, and among them the index of each cue in which nothing is spoken."""
        silent = deque(self._silent)
        for utterance in self._script.utterances.values():
            while silent and self._comes_before(silent[0], utterance):
                yield silent.popleft()
            yield utterance
        yield from silent

    def _comes_before(self, index: int, utterance: Utterance) -> bool:
        span = utterance.spans[0]
        if span.cue in self.intact or not self._script.cues[index].timed:
            return index < span.cue
        return self._script.cues[index].start_ms <= span.start_ms


def _is_intact(cue: Cue, turns: Sequence[Turn], spans: Sequence[Span]) -> bool:
    times = [(span.start_ms, span.end_ms) for span in spans]
    edges = [(cue.start_ms, cue.start_ms), *times, (cue.end_ms, cue.end_ms)]
    filled = all(end == start for (_, end), (start, _) in pairwise(edges))
    return len(spans) == len(turns) and (filled or not spans)
