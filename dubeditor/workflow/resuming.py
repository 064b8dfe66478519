"""Whether a project is the work on the files that a user hands over again."""

from enum import StrEnum

from dubeditor.script.script import Script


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
    words, stored_words = ([u.words for u in s.utterances.values()] for s in (given, stored))
    if any(words) and words != stored_words:
        return Difference.TIMES
    # The times of a plain text are made up, or come from the words.
    if any(cue.timed for cue in given.cues) and given.cues != stored.cues:
        return Difference.TIMES
    return None


def _languages(script: Script) -> tuple[str, str]:
    return script.settings.engine.source_language, script.settings.engine.target_language
