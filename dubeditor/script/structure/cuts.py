"""Where an utterance and its dub can be cut in two, and which place is best."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from dubeditor.script.cue_text.alignment import tokens_of
from dubeditor.script.cue_text.breaking import cut_merits, words_of
from dubeditor.script.cue_text.building import SYLLABLE_MS
from dubeditor.script.pause_marks import marked_phrases
from dubeditor.script.utterance import PAUSE_MS, Stretch, Utterance
from dubeditor.speech.syllables import SyllableCounter

# Merits are in syllables of imbalance, as for the cuts between cues.
_PAUSE_MERIT = 6.0
# A silence or a pause mark this near, as a share of the line, is taken to be at the cut.
_NEAR_SILENCE = 0.15
_NEAR_MARK = 0.35


@dataclass(frozen=True, slots=True)
class Cut:
    offset: int  # in the text
    before: int  # syllables
    after: int
    merit: float
    gap: Stretch = (0, 0)  # from the end of the speech before it to the start of that after

    @property
    def share(self) -> float:
        return self.before / (self.before + self.after)

    def cost(self, share: float) -> float:
        return abs(self.share - share) * (self.before + self.after) - self.merit


def text_cuts(text: str, language: str, count: SyllableCounter) -> list[Cut]:
    """One between each two words."""
    words = words_of(text)
    offsets = list(accumulate(map(len, words), initial=0))
    said = list(accumulate((max(count(word), 1) for word in words), initial=0))
    merits = cut_merits(words, language)
    return [Cut(offsets[n], said[n], said[-1] - said[n], merits[n]) for n in range(1, len(words))]


def timed_cuts(utterance: Utterance, cuts: Sequence[Cut]) -> list[Cut]:
    """By its aligned words, or else by the share of its syllables that is said."""
    if len(utterance.words) > 1:
        gaps = _word_gaps(utterance, cuts)
        return [_at(cut, gap, 0.0) for cut, gap in zip(cuts, gaps, strict=True)]
    heard = utterance.phrases if utterance.words else utterance.voiced
    stretches = heard or [(span.start_ms, span.end_ms) for span in utterance.spans]
    weights = [end - start for start, end in heard] or [s.syllables for s in utterance.spans]
    sums = list(accumulate((max(weight, 1) for weight in weights), initial=0))
    return [_by_share(cut, stretches, [each / sums[-1] for each in sums]) for cut in cuts]


def at_cursor(cuts: Sequence[Cut], text: str, cursor: int | None) -> Cut | None:
    """The cut nearest to a cursor that has words on both sides of it."""
    if not cuts or cursor is None or not (letters(text[:cursor]) and letters(text[cursor:])):
        return None
    return min(cuts, key=lambda cut: abs(letters(text[: cut.offset]) - letters(text[:cursor])))


def at_time(cuts: Sequence[Cut], ms: int, aligned: bool) -> Cut:
    """Times that are only estimated give way to a cut that reads well."""

    def cost(cut: Cut) -> float:
        distance = max(cut.gap[0] - ms, ms - cut.gap[1], 0) / SYLLABLE_MS
        return distance if aligned else distance - min(cut.merit, _PAUSE_MERIT) / 2

    return min(cuts, key=cost)


def at_share(cuts: Sequence[Cut], share: float) -> Cut:
    return min(cuts, key=lambda cut: cut.cost(share))


def at_mark(cuts: Sequence[Cut], text: str, share: float) -> Cut | None:
    """The nearest pause mark, unless it is plainly for another pause."""
    marked = set(accumulate(map(letters, marked_phrases(text))))
    near = (cut for cut in cuts if abs(cut.share - share) <= _NEAR_MARK)
    at_marks = (cut for cut in near if letters(text[: cut.offset]) in marked)
    return min(at_marks, key=lambda cut: abs(cut.share - share), default=None)


def letters(text: str) -> int:
    """A measure of text that spaces and punctuation do not change."""
    return sum(map(str.isalnum, text))


def _at(cut: Cut, gap: Stretch, doubt: float) -> Cut:
    silence = min((gap[1] - gap[0]) / PAUSE_MS, 1)
    return replace(cut, gap=gap, merit=cut.merit + _PAUSE_MERIT * silence - doubt)


def _by_share(cut: Cut, stretches: Sequence[Stretch], shares: Sequence[float]) -> Cut:
    """`shares` says how much is said when each stretch begins, and ends with 1."""
    gaps = [(min(end, start), start) for (_, end), (start, _) in pairwise(stretches)]
    misses = [abs(share - cut.share) for share in shares[1:-1]]
    if misses and (miss := min(misses)) <= _NEAR_SILENCE:
        return _at(cut, gaps[misses.index(miss)], miss * (cut.before + cut.after))
    index = bisect(shares, cut.share) - 1
    start, end = stretches[index]
    within = (cut.share - shares[index]) / (shares[index + 1] - shares[index])
    ms = start + round(within * (end - start))
    return replace(cut, gap=(ms, ms))


def _word_gaps(utterance: Utterance, cuts: Sequence[Cut]) -> list[Stretch]:
    """An aligner spells some words otherwise ("9", "nine"), and a source may have been edited."""
    words, source = utterance.words, utterance.source
    heard = [(token, n) for n, word in enumerate(words) for token in tokens_of(word.text) or [""]]
    matcher = SequenceMatcher(None, tokens_of(source), [t for t, _ in heard], autojunk=False)
    places = [
        start + (end - start) * step // (last - first)
        for _, first, last, start, end in matcher.get_opcodes()
        for step in range(last - first)
    ]
    gaps = []
    for cut in cuts:
        place = places[min(len(tokens_of(source[: cut.offset])), len(places) - 1)]
        following = max(heard[min(place, len(heard) - 1)][1], 1)
        start = words[following].start_ms
        gaps.append((min(words[following - 1].end_ms, start), start))
    return gaps
