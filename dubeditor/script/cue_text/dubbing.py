"""Return the dubs to the cues that their sources came from."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dubeditor.script.cue import Cue, Span
from dubeditor.script.cue_text.asides import MASK, mask_asides
from dubeditor.script.cue_text.breaking import break_lines, divide
from dubeditor.script.cue_text.lead_ins import relabelled, undashed
from dubeditor.script.cue_text.markup import escape, join_styles, placement, plain_text, strip_tags
from dubeditor.script.cue_text.rewriting import ReadCues
from dubeditor.script.cue_text.turns import DASH, Turn
from dubeditor.script.script import NO_CUE, Script
from dubeditor.script.settings import EngineSettings
from dubeditor.script.utterance import Utterance
from dubeditor.speech.syllables import syllable_counter

Dubs = Mapping[int, str]  # by utterance id, each on one line; only those that have a translation
VoiceTag = Callable[[str], str]  # the markup that names a character


@dataclass(frozen=True, slots=True)
class _Speech:
    """What an export says in one span."""

    utterance: Utterance
    span: Span
    text: str
    dubbed: bool

    def is_as_read(self, turn: Turn) -> bool:
        # A speaker is named only where a sentence begins.
        names = (self.utterance.character, *([""] if self.span != self.utterance.spans[0] else []))
        return not self.dubbed and self.text == turn.text and turn.character in names

    def markup(self, voice_tag: VoiceTag, alone: bool = False) -> str:
        """`alone` says that it has left a cue which it shared, and needs its dash no longer."""
        span, character = self.span, self.utterance.character
        before = relabelled(span.before, character)
        if alone and "\n" not in span.before + span.after:
            before = undashed(before)
        markup = _dress(self.text, replace(span, before=before))
        voice = voice_tag(character)
        return f"{voice}{markup}</v>" if voice else markup


def dubbed_cues(script: Script, dubs: Dubs, voice_tag: VoiceTag) -> list[Cue]:
    """Every cue, with its times. What has no dub keeps its source text, as edited."""
    read, engine = ReadCues(script), script.settings.engine
    together: defaultdict[int, list[_Speech]] = defaultdict(list)
    placed: list[int | _Speech] = []  # a cue as it was read, or speech with a cue of its own
    for entry in read.running_order():
        if isinstance(entry, int):
            placed.append(entry)
            continue
        for speech in _speeches(entry, dubs.get(entry.id, ""), engine):
            index = speech.span.cue
            if index not in read.intact:
                placed.append(speech)
            elif index not in together:
                placed.append(index)
            together[index].append(speech)

    def dubbed(index: int) -> Cue:
        cue, speeches = script.cues[index], together[index]
        if all(map(_Speech.is_as_read, speeches, read.turns[index], strict=False)):
            return cue
        turns = [speech.markup(voice_tag) for speech in speeches]
        return replace(cue, text=placement(cue.text) + _lay_out(turns, engine.target_language))

    def apart(speech: _Speech) -> Cue:
        span = speech.span
        inserted = span.cue == NO_CUE
        place = "" if inserted else placement(script.cues[span.cue].text)
        markup = speech.markup(voice_tag, alone=not inserted and len(read.turns[span.cue]) > 1)
        text = place + _lay_out([markup], engine.target_language)
        return Cue(span.start_ms, max(span.end_ms, span.start_ms + 1), text)

    cues = [dubbed(each) if isinstance(each, int) else apart(each) for each in placed]
    if script.timed:
        return sorted(cues, key=lambda cue: cue.start_ms)
    speeches = (together[each] if isinstance(each, int) else [each] for each in placed)
    heard = (any(s.utterance.words or s.utterance.voiced for s in each) for each in speeches)
    return list(_in_turn(cues, heard))


def dubbed_lines(script: Script, dubs: Dubs) -> list[str]:
    """One line of plain text for each utterance, empty where it has no dub.

    A script that came as plain text gets back its blank lines and its lines of labels alone.
    """
    if script.timed:
        return [_line(utterance, dubs, dashes=False) for utterance in script.utterances.values()]
    lines: list[str] = []
    done = 0  # cues
    for entry in ReadCues(script).running_order():
        index = entry if isinstance(entry, int) else entry.spans[0].cue
        # A paragraph still begins here if its first line was deleted.
        lines += [""] * max(
            (cue.blank_lines[0] for cue in script.cues[done : index + 1]), default=0
        )
        done = max(done, index + 1)
        if isinstance(entry, int):
            lines.append(plain_text(script.cues[entry]))
        else:
            lines.append(_line(entry, dubs, dashes=True))
    return lines + [""] * script.cues[-1].blank_lines[1]


def directed_source(utterance: Utterance) -> str:
    """The source with the directions and music notes around it, but no labels or dashes."""
    *sides, last = [side for span in utterance.spans for side in (span.before, span.after)]
    return " ".join([*_directions(sides), *utterance.source.split(), *_directions([last])])


def _speeches(utterance: Utterance, dub: str, engine: EngineSettings) -> list[_Speech]:
    spans = utterance.spans
    parts = [span.source for span in spans]
    if dub or utterance.original or not all(parts):
        language = engine.target_language if dub else engine.source_language
        count = syllable_counter(language, engine.counter)
        parts = divide(dub or utterance.source, [span.syllables for span in spans], language, count)
    return [_Speech(utterance, *each, bool(dub)) for each in zip(spans, parts, strict=True)]


def _in_turn(cues: Iterable[Cue], heard: Iterable[bool]) -> Iterator[Cue]:
    """A cue whose times are still made up waits for the one before, which may have real ones."""
    now_ms = 0
    for cue, real in zip(cues, heard, strict=True):
        wait = 0 if real else max(now_ms - cue.start_ms, 0)
        now_ms = cue.end_ms + wait
        yield replace(cue, start_ms=cue.start_ms + wait, end_ms=now_ms)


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
    before = _asides([relabelled(first.before, utterance.character)], dashes)
    between = [span.after for span in utterance.spans[:-1]]
    between += [relabelled(span.before, "") for span in others]
    after = _asides([utterance.spans[-1].after], dashes)
    return " ".join(f"{before}{dubs[utterance.id]}{after} {_asides(between, dashes)}".split())


def _asides(markups: Iterable[str], dashes: bool) -> str:
    text = strip_tags("\n".join(markups))
    return text if dashes else re.sub(rf"(?m)^(?:{DASH.pattern})", "", text)
