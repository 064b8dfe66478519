"""Match an existing translation to a script, by time."""

import re
from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from statistics import fmean

from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.joining import join_turns
from dubeditor.script.cue_text.turns import Turn, turns_of
from dubeditor.script.script import NO_CUE, Change, Script
from dubeditor.script.utterance import Dub, Utterance
from dubeditor.speech.syllables import syllable_counter

REACH = 8  # a cue is looked for this many cues either side of its start
SAME_CUE = 0.7  # two cues that share this much of their time are one cue in two languages
TOGETHER_MS = 500  # subtitles of one cut mostly start this near each other, whoever made them
IN_STEP = 0.4  # the share that has to, of those that would not by chance
CERTAIN = 0.8  # and the share that has to, for a translation to be moved in time
WRONG_LAGS_MS = (-7900, -4300, -1700, 2300, 5900, 9700)  # they show what chance gives
FIRST_CUES = 4  # a lag is looked for between these of either file
SAME_IN_BOTH = 6  # syllables; a name or an exclamation this short may need no translating

_SENTENCE_BREAK = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])(?=\w)")

_Placed = tuple[int | None, Turn]  # a piece of the translation, with the id of its utterance


@dataclass(frozen=True, slots=True)
class _Slot:
    """A cue of the source, or one speaker's share of it."""

    start_ms: int
    end_ms: int
    utterances: tuple[int, ...]  # ids

    def shared_with(self, start_ms: float, end_ms: float) -> float:
        return min(self.end_ms, end_ms) - max(self.start_ms, start_ms)


def with_translation(script: Script, cues: Sequence[Cue]) -> tuple[Script, list[str]]:
    """A script that has the translation as a person's text, and notices for the user."""
    utterances, notices = imported_dubs(script, cues)
    translated = Script(script.settings, script.cues, script.utterances.values())
    translated.apply(Change(utterances))
    for (engine, _), result in script.results.items():
        translated.add_result(engine, result)
    return translated, notices


def imported_dubs(script: Script, cues: Sequence[Cue]) -> tuple[tuple[Utterance, ...], list[str]]:
    """The utterances that gain a dub, and notices. One that has a person's text keeps it."""
    spoken = [(cue, turns) for cue, turns in zip(cues, turns_of(cues), strict=True) if turns]
    if not spoken or not script.utterances:
        return (), ["the translation was not used, because nothing in it is spoken"]
    if cues[0].timed and script.cues[0].timed:
        slots = _slots(script)
        lag = _lag([cue for cue, _ in spoken], slots)
        if lag is None:
            return (), ["the translation was not used, because its times are not the script's"]
        slots = [_Slot(slot.start_ms + lag, slot.end_ms + lag, slot.utterances) for slot in slots]
        dubbed, notices = _dubbed(script, list(_by_time(spoken, slots)))
        moved = [f"the translation was moved by {-lag / 1000:+.1f} s to fit"] if lag else []
        return dubbed, moved + notices
    lines = [turn for _, turns in spoken for turn in turns]
    if len(lines) != len(script.utterances):
        counts = f"it has {len(lines)} lines and the script {len(script.utterances)}"
        return (), [f"the translation was not used, because there are no times and {counts}"]
    return _dubbed(script, list(zip(script.utterances, lines, strict=True)))


def _dubbed(script: Script, placed: Sequence[_Placed]) -> tuple[tuple[Utterance, ...], list[str]]:
    engine = script.settings.engine
    count = syllable_counter(engine.target_language, engine.counter)
    pieces: defaultdict[int | None, list[Turn]] = defaultdict(list)
    for utterance_id, turn in placed:
        pieces[utterance_id].append(turn)
    dubbed, kept, missing = [], 0, 0
    for utterance in script.utterances.values():
        if utterance.id not in pieces:
            missing += 1
        elif utterance.dub and utterance.dub.text.strip():
            kept += 1
        else:
            text = join_turns(pieces[utterance.id])
            dubbed.append(replace(utterance, dub=Dub(text, count(text), edited=True)))
    translated = _without_copies(dubbed)
    missing += len(dubbed) - len(translated)
    total, strays = len(script.utterances), pieces[None]
    notices = [f"the translation has nothing for {missing} of {total} lines"] if missing else []
    if kept:
        notices.append(f"{kept} of {total} lines keep the text that they already had")
    if strays:
        left_out = f"{len(strays)} in all, the first “{strays[0].text}”"
        notices.append(f"the translation has text where the script has no line ({left_out})")
    return translated, notices


def _without_copies(dubbed: Sequence[Utterance]) -> tuple[Utterance, ...]:
    """An unfinished translation still has the source in places, which must not count as a dub."""
    copies = [each for each in dubbed if each.dub and each.dub.text == each.source]
    mostly = len(copies) > max(len(dubbed) / 2, 1)
    left_out = {each.id for each in copies if mostly or each.syllables > SAME_IN_BOTH}
    return tuple(each for each in dubbed if each.id not in left_out)


def _slots(script: Script) -> list[_Slot]:
    """The cues in which something is spoken, by their start."""
    speakers: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
    for utterance in script.utterances.values():
        for span in utterance.spans:
            timing = span if span.cue == NO_CUE else script.cues[span.cue]
            speakers[span.cue, timing.start_ms, timing.end_ms].append(utterance.id)
    slots = (_Slot(start, end, tuple(ids)) for (_, start, end), ids in speakers.items())
    return sorted(slots, key=lambda slot: slot.start_ms)


def _lag(cues: Sequence[Cue], slots: Sequence[_Slot]) -> int | None:
    """Milliseconds by which the cues come after the script's, as with a longer opening.

    None for another cut or frame rate, whose cues would overlap the wrong lines.
    """
    starts = [slot.start_ms for slot in slots]

    def together(lag: int) -> float:
        times = (cue.start_ms - lag for cue in cues)
        hits = (bisect(starts, t - TOGETHER_MS) < bisect(starts, t + TOGETHER_MS) for t in times)
        return sum(hits) / min(len(cues), len(slots))

    chance, as_given = fmean(map(together, WRONG_LAGS_MS)), together(0)
    if min(len(cues), len(slots)) >= 2 * REACH:  # a few cues fit some lag by luck
        lags = (cue.start_ms - start for cue in cues[:FIRST_CUES] for start in starts[:FIRST_CUES])
        best = max(sorted(lags, key=abs), key=together)
        if together(best) >= max(CERTAIN, as_given + 1 - CERTAIN):
            return best
    return 0 if as_given >= chance + IN_STEP * max(1 - chance, 0) else None


def _by_time(
    spoken: Sequence[tuple[Cue, Sequence[Turn]]], slots: Sequence[_Slot]
) -> Iterator[_Placed]:
    starts = [slot.start_ms for slot in slots]
    taken: set[_Slot] = set()
    for cue, turns in spoken:
        place = bisect_left(starts, cue.start_ms)
        during = _during(cue, slots[max(place - REACH, 0) : place + REACH], taken)
        taken.update(during)
        yield from _share_out(cue, turns, during)


def _during(cue: Cue, near: Sequence[_Slot], taken: set[_Slot]) -> list[_Slot]:
    """The cue's twin, or else the cues that it covers or lies within."""
    length = cue.end_ms - cue.start_ms
    twins, covered = {}, []
    for slot in near:
        shared = slot.shared_with(cue.start_ms, cue.end_ms)
        shorter, longer = sorted((length, slot.end_ms - slot.start_ms))
        if shared >= SAME_CUE * longer:
            twins[slot] = (slot not in taken, shared - longer)
        if 3 * shared >= shorter:
            covered.append(slot)
    if not twins:
        return covered
    # A short cue beside the twin was merged into this one; one on top of it is another speaker.
    twin = max(twins, key=twins.__getitem__)
    return [s for s in covered if s is twin or s.shared_with(twin.start_ms, twin.end_ms) <= 0]


def _share_out(cue: Cue, turns: Sequence[Turn], slots: Sequence[_Slot]) -> Iterator[_Placed]:
    """A speaker or a sentence to each utterance if that comes out even, and else by time."""
    ids = list(dict.fromkeys(each for slot in slots for each in slot.utterances))
    if len(ids) < 2:
        yield from ((ids[0] if ids else None, turn) for turn in turns)
        return
    sentences = [replace(t, text=text) for t in turns for text in _SENTENCE_BREAK.split(t.text)]
    for pieces in (turns, sentences):
        if len(pieces) == len(ids):
            yield from zip(ids, pieces, strict=True)
            return
    shares = [
        _Slot(*times, (each,))
        for slot in slots
        for each, times in zip(
            slot.utterances, _divide(slot, [1] * len(slot.utterances)), strict=True
        )
    ]
    lengths = [len(sentence.text) for sentence in sentences]
    for sentence, times in zip(sentences, _divide(cue, lengths), strict=True):
        overlaps = [share.shared_with(*times) for share in shares]
        yield shares[overlaps.index(max(overlaps))].utterances[0], sentence


def _divide(time: Cue | _Slot, weights: Sequence[int]) -> Iterator[tuple[int, int]]:
    sums = list(accumulate(weights, initial=0))
    return pairwise(time.start_ms + (time.end_ms - time.start_ms) * s // sums[-1] for s in sums)
