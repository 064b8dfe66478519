"""Build utterances from cues."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from dubeditor.script.cue import Cue, Span
from dubeditor.script.cue_text.asides import on_screen
from dubeditor.script.cue_text.joining import Habits, join_turns
from dubeditor.script.cue_text.markup import strip_tags
from dubeditor.script.cue_text.turns import Turn, turns_of
from dubeditor.script.utterance import Dub, Utterance
from dubeditor.speech.syllables import SyllableCounter

MAX_JOINED_CUES = 3
MAX_GAP_MS = 1000
# Cues that overlap by more than a slip of a few frames are people talking at once.
MAX_OVERLAP_MS = 200

# For a script without times: an unhurried five syllables a second.
SYLLABLE_MS = 200
SHORTEST_CUE_MS = 1000
BREATH_MS = 500


@dataclass(frozen=True, slots=True)
class _Part:
    cue: Cue
    turn: Turn
    span: Span


def build_utterances(cues: Sequence[Cue], language: str, count: SyllableCounter) -> list[Utterance]:
    turns = turns_of(cues)
    habits = Habits.of([turn for cue in turns for turn in cue], language)
    groups: list[list[_Part]] = []
    for index, cue in enumerate(cues):
        for part in _parts(index, cue, turns[index], count):
            if groups and _continues(groups[-1], part, habits):
                groups[-1].append(part)
            else:
                groups.append([part])
    return [_utterance(number, group, count) for number, group in enumerate(groups, 1)]


def with_dubs(
    cues: Sequence[Cue], utterances: Sequence[Utterance], count: SyllableCounter
) -> list[Utterance]:
    """A translation that came with a cue is a person's text. `count` is for its language."""

    def dubbed(utterance: Utterance) -> Utterance:
        span = utterance.spans[0]
        # Directions that it repeats from the source come back on export in any case.
        before, after = (strip_tags(markup).strip() for markup in (span.before, span.after))
        text = cues[span.cue].dub.removeprefix(before).removesuffix(after).strip()
        return replace(utterance, dub=Dub(text, count(text), edited=True)) if text else utterance

    return [dubbed(each) if cues[each.spans[0].cue].dub else each for each in utterances]


def invent_times(
    cues: Sequence[Cue], utterances: Sequence[Utterance]
) -> tuple[list[Cue], list[Utterance]]:
    """Time the lines of a plain text script: by aligned words, or else by their syllables."""
    spoken = {utterance.spans[0].cue: utterance for utterance in utterances}
    heard = [index for index, utterance in spoken.items() if utterance.words][::-1]
    timed: list[Cue] = []
    for index, cue in enumerate(cues):
        utterance = spoken.get(index)
        if utterance and utterance.words:
            start, end = utterance.start_ms, utterance.end_ms
            heard.pop()
        else:
            start = timed[-1].end_ms if timed else 0
            length = max(SYLLABLE_MS * (utterance.syllables if utterance else 0), SHORTEST_CUE_MS)
            end = start + BREATH_MS + length
            if heard:  # share the time that is left before the next aligned line
                room = (spoken[heard[-1]].start_ms - start) // (heard[-1] - index)
                end = min(end, start + max(room, 1))
            start += min(BREATH_MS, (end - start) // 3)
        timed.append(replace(cue, start_ms=start, end_ms=end))
        if utterance:
            span = replace(utterance.spans[0], start_ms=start, end_ms=end)
            spoken[index] = replace(utterance, spans=(span,))
    return timed, list(spoken.values())


def _parts(index: int, cue: Cue, turns: Sequence[Turn], count: SyllableCounter) -> list[_Part]:
    """Speakers who share a cue share its time, by their syllables."""
    if not turns:
        return []
    syllables = [count(turn.text) for turn in turns]
    sums = list(accumulate((max(number, 1) for number in syllables), initial=0))
    times = [cue.start_ms + (cue.end_ms - cue.start_ms) * done // sums[-1] for done in sums]
    return [
        _Part(
            cue, turn, Span(index, *time, number, turn.before, turn.after, turn.text, turn.emphases)
        )
        for turn, number, time in zip(turns, syllables, pairwise(times), strict=True)
    ]


def _continues(group: Sequence[_Part], part: _Part, habits: Habits) -> bool:
    last = group[-1]
    return (
        all(each.cue.timed and not each.cue.whole for each in (last, part))
        and len(group) < MAX_JOINED_CUES
        and part.span.cue != last.span.cue
        and -MAX_OVERLAP_MS <= part.span.start_ms - last.span.end_ms < MAX_GAP_MS
        and part.turn.character in ("", group[0].turn.character)
        and habits.goes_on(last.turn, part.turn)
    )


def _utterance(number: int, group: Sequence[_Part], count: SyllableCounter) -> Utterance:
    source = join_turns([part.turn for part in group])
    syllables = count(source) if len(group) > 1 else group[0].span.syllables
    spans = tuple(part.span for part in group)
    cue = group[0].cue
    return Utterance(
        number,
        source,
        syllables,
        spans,
        group[0].turn.character,
        on_screen=cue.on_screen or on_screen("".join(span.before + span.after for span in spans)),
        note=cue.note,
    )
