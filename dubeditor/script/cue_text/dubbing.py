"""Return the dubs to the cues that their sources came from."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from dubeditor.script.cue import Cue, Span
from dubeditor.script.cue_text.asides import MASK, mask_asides
from dubeditor.script.cue_text.breaking import break_lines, divide
from dubeditor.script.cue_text.markup import escape, join_styles, placement, plain_text, strip_tags
from dubeditor.script.cue_text.turns import DASH
from dubeditor.script.script import Script
from dubeditor.script.utterance import Utterance
from dubeditor.speech.syllables import syllable_counter

Dubs = Mapping[int, str]  # by utterance id, each on one line; only those that have a translation


def dubbed_cues(script: Script, dubs: Dubs, voice_tag: Callable[[str], str]) -> list[Cue]:
    """Every cue, with its times. What has no dub keeps its source text, as edited."""
    engine = script.settings.engine
    turns: defaultdict[int, list[str]] = defaultdict(list)
    dubbed: set[int] = set()
    for utterance in script.utterances.values():
        spans = utterance.spans
        parts = [span.source for span in spans]
        dub = dubs.get(utterance.id)
        if dub or utterance.original:
            language = engine.target_language if dub else engine.source_language
            count = syllable_counter(language, engine.counter)
            shares = [span.syllables for span in spans]
            parts = divide(dub or utterance.source, shares, language, count)
            dubbed.update(span.cue for span in spans)
        voice = voice_tag(utterance.character)
        for span, part in zip(spans, parts, strict=True):
            markup = _dress(part, span)
            turns[span.cue].append(f"{voice}{markup}</v>" if voice else markup)
    return [
        replace(cue, text=placement(cue.text) + _lay_out(turns[index], engine.target_language))
        if index in dubbed
        else cue
        for index, cue in enumerate(script.cues)
    ]


def dubbed_lines(script: Script, dubs: Dubs) -> list[str]:
    """One line of plain text for each utterance, empty where it has no dub.

    A script that came as plain text gets back its blank lines and its lines of labels alone.
    """
    utterances = script.utterances.values()
    if all(cue.timed for cue in script.cues):
        return [_line(utterance, dubs, dashes=False) for utterance in utterances]
    spoken = {utterance.spans[0].cue: utterance for utterance in utterances}
    lines: list[str] = []
    for index, cue in enumerate(script.cues):
        line = _line(spoken[index], dubs, dashes=True) if index in spoken else plain_text(cue)
        above, below = cue.blank_lines
        lines += [""] * above + [line] + [""] * below
    return lines


def directed_source(utterance: Utterance) -> str:
    """The source with the directions and music notes around it, but no labels or dashes."""
    *sides, last = [side for span in utterance.spans for side in (span.before, span.after)]
    return " ".join([*_directions(sides), *utterance.source.split(), *_directions([last])])


def _directions(markups: Iterable[str]) -> list[str]:
    text = strip_tags("\n".join(markups))
    asides = re.finditer(f"{MASK}+", mask_asides(text))
    return [word for aside in asides for word in text[aside.start() : aside.end()].split()]


def _dress(text: str, span: Span) -> str:
    """Emphasis comes back on words that the translation kept, such as a name or a title."""
    markup = escape(text)
    for emphasis in dict.fromkeys(span.emphases):
        words = rf"(?<![\w<>/]){re.escape(strip_tags(emphasis))}(?![\w<>])"
        if len(found := list(re.finditer(words, markup))) == 1:
            markup = markup[: found[0].start()] + emphasis + markup[found[0].end() :]
    return join_styles(span.before + markup + span.after)


def _lay_out(turns: Sequence[str], language: str) -> str:
    """Speakers who share a cue get a line each."""
    text = "\n".join(turns)
    return text if "\n" in text else break_lines(text, language)


def _line(utterance: Utterance, dubs: Dubs, dashes: bool) -> str:
    if utterance.id not in dubs:
        return ""
    first, *others = utterance.spans
    before = _asides([first.before], dashes)
    between = [span.after for span in utterance.spans[:-1]] + [span.before for span in others]
    after = _asides([utterance.spans[-1].after], dashes)
    return " ".join(f"{before}{dubs[utterance.id]}{after} {_asides(between, dashes)}".split())


def _asides(markups: Iterable[str], dashes: bool) -> str:
    text = strip_tags("\n".join(markups))
    return text if dashes else re.sub(rf"(?m)^(?:{DASH.pattern})", "", text)
