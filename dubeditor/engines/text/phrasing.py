"""Where a sentence's phrases begin and end, going by its commas and small words."""

from collections.abc import Sequence

from dubeditor.engines.text.rendering import Roughness
from dubeditor.script.vocabulary import leaning_words, opening_words, word_set

# The words that an adapter strikes first.
_FILLERS = {
    "da": "jo nok altså lige bare virkelig faktisk meget nå øh",
    "de": "also ja doch mal eben halt eigentlich wirklich einfach sehr ziemlich äh na",
    "en": """well so oh uh um okay ok yeah just really very actually basically literally quite
        pretty rather simply totally absolutely definitely certainly probably anyway now then
        please kinda even still already too also again today ever maybe perhaps always""",
    "es": "bueno pues entonces realmente muy bastante simplemente ya eh",
    "fr": "bon alors donc vraiment très assez juste simplement euh ben",
    "it": "beh allora davvero molto proprio insomma ehm",
    "pt": "bem então realmente muito bastante simplesmente pois",
    "sv": "ju nog alltså bara verkligen faktiskt mycket liksom väl eh",
}
_DETERMINERS = {"en": "a an the my your his our their its these those"}
_SUBJECTS = {
    "en": """i he she we they i'm you're he's she's it's we're they're that's there's i've i'll i'd
        you it this"""
}
_AUXILIARIES = {
    "en": """am is are was were be been being have has had do does did will would can could should
        may might must not don't doesn't didn't can't won't isn't want like need going think know"""
}
_ALSO_OBJECTS = word_set("you it this")


class Phrasing:
    def __init__(self, words: Sequence[str], language: str) -> None:
        self.words = [word.lower().strip('.,;:!?"') for word in words]
        self._commas = [word.endswith((",", ";", ":")) for word in words]
        self._fillers = word_set(_FILLERS.get(language, ""))
        self._determiners = word_set(_DETERMINERS.get(language, ""))
        small = leaning_words(language) | opening_words(language)
        self._openers = small - self._determiners - self._fillers - {"i"}
        self._subjects = word_set(_SUBJECTS.get(language, ""))
        self._auxiliaries = word_set(_AUXILIARIES.get(language, ""))
        # These cannot end a sentence.
        self._unfinished = small | self._determiners | self._auxiliaries
        self._unfinished |= self._subjects - _ALSO_OBJECTS

    def roughness(self, run: range) -> Roughness:
        if self._can_spare(run):
            return Roughness.CLEAN
        return Roughness.BROKEN if self._breaks_without(run) else Roughness.DOUBTFUL

    def _can_spare(self, run: range) -> bool:
        """Whether what is left is likely to be a sentence."""
        words, start, stop = self.words, run.start, run.stop
        if self._fillers.issuperset(words[start:stop]):
            return True
        if start == 0:  # a lead-in: "Look,", "And", "I think that"
            return self._commas[stop - 1] or words[stop - 1] in ("and", "but", "that")
        if words[start - 1] in self._determiners:  # an adjective
            return (
                len(run) == 1
                and not self._ends_phrase(stop)
                and words[stop] not in self._unfinished
            )
        begins = self._commas[start - 1] or words[start] in self._openers
        return (
            begins
            and start > 1
            and self._ends_phrase(stop)
            and self._unfinished.isdisjoint((words[start - 1], words[stop - 1]))
        )

    def _breaks_without(self, run: range) -> bool:
        """Whether what is left is sure to be no sentence."""
        words, start, stop = self.words, run.start, run.stop
        hidden = words[start:stop]
        if len(run) == 1 and hidden[0] in self._unfinished and stop < len(words):
            return hidden[0] not in self._determiners  # the small words hold a sentence together
        if not self._subjects:
            return False  # the rest needs a language's subjects and auxiliaries
        if start == 0:  # "I think | you owe her", but not "He | is here"
            return words[stop] not in self._subjects | self._determiners
        after_subject = start == 1 or words[start - 1] in self._subjects - _ALSO_OBJECTS
        if self._ends_phrase(stop):
            return after_subject or words[start - 1] in self._unfinished
        return after_subject or not self._auxiliaries.isdisjoint(hidden)

    def _ends_phrase(self, stop: int) -> bool:
        if stop == len(self.words) or self._commas[stop - 1]:
            return True
        return self.words[stop] in self._openers and self.words[stop] != "of"
