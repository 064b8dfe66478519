"""Make two utterances of one."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import accumulate

from dubeditor.script.cue import Span
from dubeditor.script.cue_text.breaking import divide
from dubeditor.script.cue_text.lead_ins import label_of, open_style
from dubeditor.script.cue_text.markup import closing, opening, strip_tags
from dubeditor.script.pause_marks import MARK
from dubeditor.script.phrases import places_of
from dubeditor.script.settings import EngineSettings
from dubeditor.script.structure import cuts
from dubeditor.script.structure.cuts import Cut, letters
from dubeditor.script.structure.refusal import RefusedError
from dubeditor.script.structure.retiming import SHORTEST_LINE_MS, voiced_between
from dubeditor.script.utterance import Dub, Stretch, Utterance
from dubeditor.speech.syllables import SyllableCounter, syllable_counter

Halves = tuple[Utterance, Utterance]


@dataclass(frozen=True, slots=True)
class Place:
    """What a person points at. A cursor or time counts only when it is inside the line."""

    source_cursor: int | None = None
    dub_cursor: int | None = None
    playhead_ms: int | None = None


def split_up(utterance: Utterance, shown: str, place: Place, engine: EngineSettings) -> Halves:
    """`shown` is its dub, whoever wrote that. Both halves have the id of the whole."""
    count = syllable_counter(engine.source_language, engine.counter)
    count_dub = syllable_counter(engine.target_language, engine.counter)
    places = cuts.text_cuts(utterance.source, engine.source_language, count)
    if not places:
        raise RefusedError("A line of one word cannot be split.")
    if utterance.end_ms - utterance.start_ms < 2 * SHORTEST_LINE_MS:
        raise RefusedError("The line is too short to split. Give it more time first.")
    dub_places = cuts.text_cuts(shown, engine.target_language, count_dub)
    dub_cut = cuts.at_cursor(dub_places, shown, place.dub_cursor)
    earliest, latest = _room(utterance)
    if place.playhead_ms is not None and not earliest <= place.playhead_ms <= latest:
        place = replace(place, playhead_ms=None)
    cut = _choose(utterance, cuts.timed_cuts(utterance, places), place, dub_cut)
    halves = _timed(utterance, _halves(utterance, cut, count), cut)
    halves = _with_spans(_respread(utterance, engine, count), halves, count)
    if not (utterance.words or utterance.voiced or place.playhead_ms):
        # The time of the cut is a guess, which speech detection may yet improve on.
        halves = replace(halves[0], voiced=()), replace(halves[1], voiced=())

    dub = utterance.dub or (Dub(shown, 0, edited=False) if dub_cut else None)
    if dub_places and not dub_cut:
        dub_cut = cuts.at_mark(dub_places, shown, cut.share) or cuts.at_share(dub_places, cut.share)
    texts = _dub_texts(shown, dub_cut)
    return _with_work(utterance, halves, _dubs(dub, texts, count_dub), texts)


def _room(utterance: Utterance) -> Stretch:
    return utterance.start_ms + SHORTEST_LINE_MS, utterance.end_ms - SHORTEST_LINE_MS


def _choose(utterance: Utterance, timed: list[Cut], place: Place, dub_cut: Cut | None) -> Cut:
    aligned = len(utterance.words) > 1
    (earliest, latest), ms = _room(utterance), place.playhead_ms
    cut = cuts.at_cursor(timed, utterance.source, place.source_cursor)
    if cut is None and ms is not None:
        cut = cuts.at_time(timed, ms, aligned)
    cut = cut or cuts.at_share(timed, dub_cut.share if dub_cut else 0.5)
    if aligned:
        return cut
    end, start = cut.gap if ms is None or cut.gap[0] <= ms <= cut.gap[1] else (ms, ms)
    return replace(cut, gap=(min(max(end, earliest), latest), min(max(start, earliest), latest)))


def _halves(utterance: Utterance, cut: Cut, count: SyllableCounter) -> Halves:
    sources = utterance.source[: cut.offset].strip(), utterance.source[cut.offset :].strip()
    counts = [count(source) for source in sources]
    first, second = (
        replace(utterance, source=source, syllables=syllables + fix, correction=fix, original="")
        for source, syllables, fix in zip(
            sources, counts, _corrections(utterance.correction, counts), strict=True
        )
    )
    return first, second


def _corrections(correction: int, counts: list[int]) -> list[int]:
    """Nothing says which word was miscounted, so the longer half takes it."""
    longer = counts.index(max(counts))
    return [max(correction, min(0, 1 - counts[n])) if n == longer else 0 for n in range(2)]


def _timed(whole: Utterance, halves: Halves, cut: Cut) -> Halves:
    (first, second), (end, start) = halves, cut.gap
    if len(whole.words) > 1:
        index = max(bisect_left([word.start_ms for word in whole.words], start), 1)
        index = min(index, len(whole.words) - 1)
        return replace(first, words=whole.words[:index]), replace(second, words=whole.words[index:])
    heard = whole.phrases if whole.words else whole.voiced
    return (
        replace(first, words=(), voiced=voiced_between(heard, whole.start_ms, end)),
        replace(second, words=(), voiced=voiced_between(heard, start, whole.end_ms)),
    )


def _respread(utterance: Utterance, engine: EngineSettings, count: SyllableCounter) -> list[Span]:
    """Its spans with its source as it is now, which a person may have edited."""
    spans = list(utterance.spans)
    if not utterance.original and all(span.source for span in spans):
        return spans
    shares = [span.syllables for span in spans]
    parts = divide(utterance.source, shares, engine.source_language, count)
    return [replace(span, source=part) for span, part in zip(spans, parts, strict=True)]


def _with_spans(spans: list[Span], halves: Halves, count: SyllableCounter) -> Halves:
    first, second = halves
    ends = list(accumulate(letters(span.source) for span in spans))
    index = bisect_left(ends, letters(first.source))
    head, tail = spans[: index + 1], spans[index + 1 :]
    if left_over := ends[index] - letters(first.source):
        head[-1], rest = _cut_span(spans[index], left_over, second, count)
        tail.insert(0, rest)
    return replace(first, spans=tuple(head)), replace(second, spans=tuple(tail))


def _cut_span(
    span: Span, left_over: int, second: Utterance, count: SyllableCounter
) -> tuple[Span, Span]:
    """The last `left_over` letters go to a span that begins when `second` does."""
    offset = [n for n, each in enumerate(span.source) if each.isalnum()][-left_over]
    opener = second.source[: next(n for n, each in enumerate(second.source) if each.isalnum())]
    head = span.source[:offset].removesuffix(opener).strip()
    tail = opener + span.source[offset:]
    ms = max(min(second.start_ms, span.end_ms - 1), span.start_ms + 1)
    style = open_style(span.before)

    def part(source: str) -> Span:
        emphases = tuple(each for each in span.emphases if strip_tags(each) in source)
        return replace(span, source=source, syllables=count(source), emphases=emphases)

    return (
        replace(part(head), end_ms=ms, after=closing(style)),
        replace(part(tail), start_ms=ms, before=label_of(span.before) + opening(style)),
    )


def _dub_texts(text: str, cut: Cut | None) -> tuple[str, str]:
    """A pause mark at the cut has done its work. A dub of one word stays with the first half."""
    if cut is None:
        return text, ""
    head = text[: cut.offset].rstrip()
    unmarked = head.rstrip(MARK)
    return unmarked.rstrip() if unmarked[-1].isspace() else head, text[cut.offset :].strip()


def _dubs(dub: Dub | None, texts: tuple[str, str], count: SyllableCounter) -> list[Dub | None]:
    """No ranking holds half a candidate, so each half counts as typed."""
    if dub is None:
        return [None, None]
    counts = [count(text) for text in texts]
    fixes = _corrections(dub.correction, counts)
    return [
        Dub(text, syllables + fix, edited=True, correction=fix) if text else None
        for text, syllables, fix in zip(texts, counts, fixes, strict=True)
    ]


def _with_work(
    whole: Utterance, halves: Halves, dubs: list[Dub | None], texts: tuple[str, str]
) -> Halves:
    first, second = halves

    def is_later(phrase: str) -> bool:
        earlier, later = f"{first.source} {texts[0]}", f"{second.source} {texts[1]}"
        return bool(places_of(phrase, later)) and not places_of(phrase, earlier)

    required = [tuple(p for p in whole.required if is_later(p) == side) for side in (False, True)]
    budgets: list[int | None] = [None, None]
    if whole.budget:
        due = round(whole.budget * first.syllables / max(first.syllables + second.syllables, 1))
        due = max(min(due, whole.budget - 1), 1)
        budgets = [due, max(whole.budget - due, 1)]
    first, second = (
        replace(half, dub=dubs[n], approved=False, required=required[n], budget=budgets[n])
        for n, half in enumerate(halves)
    )
    return first, second
