"""Whether a project is the work on the files that a user hands over again."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum

from dubeditor.script.cue_text.rewriting import ReadCues
from dubeditor.script.script import Script
from dubeditor.script.structure.reshaping import Footprint, footprint
from dubeditor.script.utterance import Utterance


class Difference(StrEnum):
    """The gravest first."""

    LANGUAGES = "languages"
    TEXT = "text"
    TIMES = "times"


def difference(stored: Script, given: Script) -> Difference | None:
    """By content and not by path, since files are moved and renamed."""
    if _languages(stored) != _languages(given):
        return Difference.LANGUAGES
    if [cue.text for cue in stored.cues] != [cue.text for cue in given.cues]:
        return Difference.TEXT
    if any(each.words for each in given.utterances.values()) and _other_words(stored, given):
        return Difference.TIMES
    # The times of a plain text are made up, or come from the words.
    if any(cue.timed for cue in given.cues) and given.cues != stored.cues:
        return Difference.TIMES
    return None


def same_lines(stored: Script, given: Script) -> Iterator[tuple[Utterance, Utterance]]:
    """Of a project and its script read anew: the lines that nobody has split or merged."""
    waiting: defaultdict[Footprint, list[Utterance]] = defaultdict(list)
    for utterance in reversed(given.utterances.values()):
        waiting[footprint(utterance)].append(utterance)
    for utterance in stored.utterances.values():
        if alike := waiting[footprint(utterance)]:
            yield utterance, alike.pop()


def _other_words(stored: Script, given: Script) -> bool:
    """A line that a person retimed has other words than the alignment, and rightly so."""
    differing = [(old, new) for old, new in same_lines(stored, given) if old.words != new.words]
    intact = ReadCues(stored).intact if differing else set()

    def is_retimed(old: Utterance, new: Utterance) -> bool:
        if not intact.issuperset(span.cue for span in old.spans):
            return True
        # Or its speech was given the very times of its cue.
        times = old.spans[0].start_ms, old.spans[-1].end_ms
        fills = (old.start_ms, old.end_ms) == times != (new.start_ms, new.end_ms)
        return fills and stored.timed and bool(old.words)

    return not all(is_retimed(*pair) for pair in differing)


def _languages(script: Script) -> tuple[str, str]:
    return script.settings.engine.source_language, script.settings.engine.target_language
