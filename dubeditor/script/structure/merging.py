"""Make one utterance of two."""

from collections.abc import Iterable
from dataclasses import replace

from dubeditor.script.cue import Span
from dubeditor.script.cue_text.building import MAX_OVERLAP_MS
from dubeditor.script.cue_text.lead_ins import relabelled, undashed
from dubeditor.script.cue_text.markup import StyledText
from dubeditor.script.phrases import places_of
from dubeditor.script.script import NO_CUE
from dubeditor.script.structure.refusal import RefusedError
from dubeditor.script.utterance import Dub, Stretch, Utterance
from dubeditor.script.wording import join_words


def differ_in_character(first: Utterance, second: Utterance) -> bool:
    """A line without a name could be anybody's."""
    return len({first.character.casefold(), second.character.casefold()} - {""}) > 1


def merged(first: Utterance, second: Utterance, timed: bool) -> Utterance:
    """It has the id of the first. Lines that are not `timed` become one line of text."""
    if differ_in_character(first, second):
        raise RefusedError(
            f"One line is {first.character}'s and the other {second.character}'s. "
            "To merge them, give them the same character first."
        )
    both = first, second
    required = tuple(dict.fromkeys(first.required + second.required))
    banned = dict.fromkeys(first.banned + second.banned)
    original = join_words(each.original or each.source for each in both)
    revised_from = join_words(each.revised_from or each.source for each in both)
    return replace(
        _with_times(first, second, timed),
        source=join_words(each.source for each in both),
        syllables=first.syllables + second.syllables,
        correction=first.correction + second.correction,
        character=first.character or second.character,
        alpha=second.alpha if first.alpha is None else first.alpha,
        dub=_dub([each.dub for each in both if each.dub]),
        approved=first.approved and second.approved,
        budget=first.budget and second.budget and first.budget + second.budget,
        required=required,
        banned=tuple(each for each in banned if not any(places_of(each, r) for r in required)),
        original=original if first.original or second.original else "",
        revised_from=revised_from if first.revised_from or second.revised_from else "",
        on_screen=_on_screen(first.on_screen, second.on_screen),
        close_up=first.close_up or second.close_up,
        note=joined_notes(first.note, second.note),
        waived=tuple(dict.fromkeys(first.waived + second.waived)),
    )


def joined_notes(first: str, second: str) -> str:
    """One that is already a part of the other is not repeated."""
    parts = (part for note in (first, second) for part in note.split(" · "))
    return " · ".join(dict.fromkeys(filter(None, parts)))


def _dub(dubs: list[Dub]) -> Dub | None:
    if not dubs:
        return None
    return Dub(
        join_words(dub.text.strip() for dub in dubs),
        sum(dub.syllables for dub in dubs),
        edited=True,  # no ranking holds it
        correction=sum(dub.correction for dub in dubs),
    )


def _on_screen(first: str, second: str) -> str:
    """A line that is seen at any point must not come out as OFF."""
    sides = dict.fromkeys(filter(None, f"{first}_{second}".split("_")))
    return "" if list(sides) == ["OFF"] and not (first and second) else "_".join(sides)


def _with_times(first: Utterance, second: Utterance, timed: bool) -> Utterance:
    spans = list(first.spans)
    for span in second.spans:
        spans.append(span)
        while len(spans) > 1 and (not timed or _share_a_cue(*spans[-2:])):
            spans[-2:] = [_fused(*spans[-2:])]
    line = replace(first, spans=tuple(spans), words=(), voiced=())
    in_turn = first.end_ms <= min(second.start_ms + MAX_OVERLAP_MS, second.end_ms)
    if first.words and second.words and in_turn and first.words[-1].start_ms <= second.start_ms:
        return replace(line, words=first.words + second.words)
    if any(each.words or each.voiced for each in (first, second)):
        return replace(line, voiced=_united(first.phrases + second.phrases))
    return line


def _share_a_cue(span: Span, following: Span) -> bool:
    """They came from one cue and still meet, or mostly overlap."""
    gap = following.start_ms - span.end_ms
    shorter = min(each.end_ms - each.start_ms for each in (span, following))
    return (span.cue == following.cue and gap <= 0) or -2 * gap > shorter


def _fused(span: Span, following: Span) -> Span:
    """The asides between the two go to the end, as those amid any speech go to an end."""
    rest = StyledText.parse(undashed(relabelled(following.before, "")) + following.after)
    asides = rest.markup(0, len(rest.text), line_end="\n").strip(" ")
    return Span(
        following.cue if span.cue == NO_CUE else span.cue,
        min(span.start_ms, following.start_ms),
        max(span.end_ms, following.end_ms),
        span.syllables + following.syllables,
        span.before,
        f"{span.after} {asides}".replace(" \n", "\n").rstrip(),
        join_words([span.source, following.source]),
        span.emphases + following.emphases,
    )


def _united(stretches: Iterable[Stretch]) -> tuple[Stretch, ...]:
    united: list[Stretch] = []
    for start, end in sorted(stretches):
        if united and start <= united[-1][1]:
            united[-1] = united[-1][0], max(united[-1][1], end)
        else:
            united.append((start, end))
    return tuple(united)
