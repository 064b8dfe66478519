"""Compare a script with the lines that were read, to find what a person has reshaped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dubeditor.script.cue_text.building import build_utterances
from dubeditor.script.cue_text.rewriting import ReadCues
from dubeditor.script.script import NO_CUE, Script
from dubeditor.script.utterance import Utterance

Footprint = tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Passage:
    """Lines as they were read, and those that were made of them; none if they were deleted."""

    read: list[Utterance] = field(default_factory=list)
    now: list[Utterance] = field(default_factory=list)


def lines_as_read(script: Script) -> list[Utterance]:
    """From the cues alone, with letters in place of syllables."""
    return build_utterances(script.cues, script.settings.engine.source_language, len)


def footprint(utterance: Utterance) -> Footprint:
    """What a line shares with the one that was read, until it is split or merged."""
    return tuple((span.cue, span.source or utterance.source) for span in utterance.spans)


def is_inserted(utterance: Utterance) -> bool:
    return not _cues(utterance)


def reshaped_passages(script: Script, read: Sequence[Utterance]) -> list[Passage]:
    """Those in which a line was retimed, split, merged or deleted."""
    now = [each for each in script.utterances.values() if not is_inserted(each)]
    groups = _linked(map(_cues, (*read, *now)))
    passages: defaultdict[int, Passage] = defaultdict(Passage)
    for utterance in read:
        passages[groups[_cues(utterance)[0]]].read.append(utterance)
    for utterance in now:
        passages[groups[_cues(utterance)[0]]].now.append(utterance)
    intact = ReadCues(script).intact

    def is_as_read(passage: Passage) -> bool:
        same = list(map(footprint, passage.read)) == list(map(footprint, passage.now))
        return same and all(intact.issuperset(_cues(each)) for each in passage.read)

    return [passage for passage in passages.values() if passage.read and not is_as_read(passage)]


def _cues(utterance: Utterance) -> list[int]:
    return [span.cue for span in utterance.spans if span.cue != NO_CUE]


def _linked(links: Iterable[list[int]]) -> dict[int, int]:
    """For each cue, one that stands for all the cues that lines link it to."""
    parents: dict[int, int] = {}

    def root(cue: int) -> int:
        while (parent := parents.setdefault(cue, cue)) != cue:
            parents[cue] = cue = parents[parent]
        return cue

    for cues in links:
        for cue in cues:
            parents[root(cue)] = root(cues[0])
    return {cue: root(cue) for cue in list(parents)}
