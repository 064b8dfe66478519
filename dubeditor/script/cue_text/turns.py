"""Turns: what one speaker says within one cue, parted from all that is not spoken."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.asides import MASK, NOTES, has_speech, is_sung, mask_asides
from dubeditor.script.cue_text.markup import Style, StyledText, closing, opening
from dubeditor.script.cue_text.speakers import DASHES, LABEL, find_speakers
from dubeditor.script.wording import join_words

# Two hyphens mark broken-off speech, and ">>" a new speaker in broadcast captions.
DASH = re.compile(rf"[{DASHES}](?![{DASHES}])|>>+")

_LEAD = re.compile(rf"(?:[\s{MASK}]|(?<={MASK}):)*+")
_MINUS = re.compile(r"[-−]\d")
_LINE_OR_DASH = re.compile(rf"\n|(?<=[.?!…\"”»{MASK}]) (?=[{DASHES}])|(?<=[。？！]) ?(?=-)| (?=>>)")


@dataclass(frozen=True, slots=True)
class Turn:
    text: str  # only what is spoken
    character: str
    before: str  # markup
    after: str
    emphases: tuple[str, ...]
    dashed: bool
    labelled: bool
    sung: bool


def turns_of(cues: Sequence[Cue]) -> list[list[Turn]]:
    """The spoken turns of each cue. A line of plain text or a dubbing script holds one at most."""
    styled = [StyledText.parse(cue.text) for cue in cues]
    masked = [mask_asides(cue.text) for cue in styled]
    speakers = find_speakers(masked, {voice for cue in styled for voice in set(cue.voices)})
    return [
        # Where a dubbing script names the speaker, "NAME:" is part of the speech.
        _CueText(text, mask, set() if cue.whole and any(text.voices) else speakers).turns(
            split=cue.timed and not cue.whole
        )
        for cue, text, mask in zip(cues, styled, masked, strict=True)
    ]


@dataclass(frozen=True, slots=True)
class _CueText:
    styled: StyledText
    masked: str
    speakers: set[str]

    def turns(self, split: bool) -> list[Turn]:
        turns: list[Turn] = []
        above = ""
        starts = self._starts() if split else [0]
        for start, end in pairwise([*starts, len(self.masked)]):
            if turn := self._turn(start, end, shared=len(starts) > 1):
                turns.append(replace(turn, before=above + turn.before) if above else turn)
                above = ""
                continue
            # A turn of sounds alone ("- [gasps]") keeps its line by riding on its neighbour.
            silent = self.styled.markup(start, end).strip()
            if silent and turns:
                turns[-1] = replace(turns[-1], after=f"{turns[-1].after}\n{silent}")
            elif silent:
                above += f"{silent}\n"
        return turns

    def _starts(self) -> list[int]:
        starts = [0]
        voices = self.styled.voices
        places = {match.end() for match in _LINE_OR_DASH.finditer(self.masked)}
        if len(set(voices)) > 1:
            places.update(i for i in range(1, len(voices)) if voices[i] not in ("", voices[i - 1]))
        for place in sorted(places):
            if place < len(voices) and self._begins_turn(place, starts[-1]):
                starts.append(place)
        return starts

    def _begins_turn(self, place: int, previous: int) -> bool:
        so_far = self.masked[previous:place]
        if (dash := DASH.match(self.masked, place)) is None:
            voices = self.styled.voices
            new_voice = voices[place] not in ("", voices[self._skip(previous, place - 1)])
            return has_speech(so_far) and (new_voice or self._label(place) is not None)
        rest = self.masked[dash.end() :].lstrip()
        if not rest or (rest[0].islower() and dash[0][0] != ">" and so_far[-1] != "\n"):
            return False
        if DASH.match(so_far) or dash[0][0] == ">":
            return True
        # Where only the second speaker gets a dash, it must not be a minus or a dash of thought.
        finished = not so_far.rstrip()[-1:].isalnum()
        return not _MINUS.match(self.masked, place) and (finished or not rest[0].islower())

    def _label(self, place: int) -> re.Match[str] | None:
        label = LABEL.match(self.masked, place)
        return label if label and label["name"] in self.speakers else None

    def _skip(self, start: int, end: int) -> int:
        """The first place from `start` that is neither space nor aside."""
        lead = _LEAD.match(self.masked, start, end)
        return lead.end() if lead else start

    def _turn(self, start: int, end: int, shared: bool) -> Turn | None:
        first = self._skip(start, end)
        dash = DASH.match(self.masked, first, end)
        if not shared and _MINUS.match(self.masked, first):
            dash = None
        first = self._skip(dash.end(), end) if dash else first
        if label := self._label(first):
            first = self._skip(min(label.end(), end), end)
        last = first + len(self.masked[first:end].rstrip(f" \n{MASK}"))
        speech = self.masked[first:last]
        if not has_speech(speech):
            return None
        style, emphases = self._styles(first, last)
        early, late = self._inner_asides(first, last)
        before = self.styled.markup(start, first).lstrip() + early
        after = late + self.styled.markup(last, end).rstrip()
        return Turn(
            text=_spoken(speech),
            character=label["name"] if label else self.styled.voices[first],
            before=before + opening(style),
            after=closing(style) + after,
            emphases=emphases,
            dashed=dash is not None,
            labelled=label is not None,
            sung=is_sung(self.styled.text[start:end]),
        )

    def _inner_asides(self, first: int, last: int) -> tuple[str, str]:
        """Asides amid the speech have no place in a translation, and move to its nearer end."""
        early = late = ""
        for aside in re.finditer(f"{MASK}+", self.masked[first:last]):
            start, end = first + aside.start(), first + aside.end()
            if self.styled.text[start] in NOTES + "#" and is_sung(self.styled.text[:first]):
                continue  # a song marked on each of its lines needs the notes only around it
            if start - first < last - end:
                early += f"{self.styled.markup(start, end)} "
            else:
                late += f" {self.styled.markup(start, end)}"
        return early, late

    def _styles(self, first: int, last: int) -> tuple[Style, tuple[str, ...]]:
        """The style of most of the speech, and the words that add to it."""
        styles = self.styled.styles[first:last]
        if not any(styles):
            return (), ()
        tags = dict.fromkeys(tag for style in dict.fromkeys(styles) for tag in style)
        main = tuple(tag for tag in tags if 2 * sum(tag in own for own in styles) > len(styles))
        emphases = []
        for style, run in groupby(styles):
            last = first + len(list(run))
            extra = tuple(tag for tag in style if tag not in main)
            if extra and (words := _spoken(self.masked[first:last]).strip(".,?! ")):
                emphases.append(opening(extra) + words + closing(extra))
            first = last
        return main, tuple(emphases)


def _spoken(masked: str) -> str:
    masked = re.sub(rf"(?<![\s{MASK}])[\s{MASK}]*{MASK}(?=[,.?!;:](?!\.))", "", masked)
    return join_words(" ".join(line.split()) for line in masked.replace(MASK, " ").split("\n"))
