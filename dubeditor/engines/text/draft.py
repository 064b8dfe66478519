"""One source sentence, and the translations found for it so far."""

from collections.abc import Iterable, Sequence

from dubeditor.engines.text.essentials import Essential, Phrase, find_essentials
from dubeditor.engines.text.guard import Guard
from dubeditor.engines.text.names import Name, find_names
from dubeditor.engines.text.rendering import Rendering
from dubeditor.engines.text.spelling import Lexicon, Respelling
from dubeditor.speech.languages import Language

_RARELY_KEPT = 0.25  # of the translations


class Draft:
    def __init__(
        self,
        sentence: str,
        source: Language,
        target: Language,
        lexicon: Lexicon,
        prefix: str = "",
        banned: Sequence[str] = (),
        terms: Sequence[str] = (),
    ) -> None:
        self.sentence = sentence
        self.source, self.target = source, target
        self.prefix = prefix
        self.banned = banned
        self.spelling = Respelling.of(sentence, lexicon.can_spell)
        self.text = self.spelling.text  # as the model reads it
        self.words = self.text.split()
        self.essentials: list[Essential] = []
        self.forced: list[str] = []  # what the model so rarely keeps that a search has to insist
        self.usable: list[Rendering] = []  # the plain translation first
        self._names = find_names(self.text, source.base, target.base, lexicon.familiarity)
        self._guard = Guard(self.text, source, target, [*terms, *(n.text for n in self._names)])
        self._first: list[Rendering] = []  # later searches are steered, and no evidence

    @property
    def has_sound(self) -> bool:
        """Whether the model has written anything but copies and stammers."""
        return bool(self._first)

    @property
    def source_words(self) -> list[str]:
        """What to forbid so that the model translates instead of copying."""
        words = sorted(word for word in self._guard.to_translate if len(word) > 1)
        return [*words, *map(str.capitalize, words)]

    def add(self, renderings: Iterable[Rendering]) -> None:
        if not any(map(str.isalnum, self.text)):
            return  # whatever the model writes for a source that it cannot read is invented
        self._guard.admit(filter(self._is_allowed, renderings))
        if not self._first and (first := self._guard.sound()):
            self._first = first
            for essential in find_essentials(self.text, self._names, first, self.target):
                if self._may_have(essential.text):
                    self.require(essential)
        self._sift()

    def require(self, essential: Essential) -> None:
        self.essentials.append(essential)
        keeping = sum(essential.kept_in(rendering.text) for rendering in self._first)
        if keeping < _RARELY_KEPT * len(self._first) and essential.text not in self.prefix:
            self.forced.append(essential.text)
        self._sift()

    def spare_names(self) -> None:
        """Let go of the names if nothing could keep them: then they were likely no names."""
        if not self.usable:
            self.essentials = [e for e in self.essentials if not isinstance(e, Name)]
            self.forced = [e.text for e in self.essentials if e.text in self.forced]
            self._sift()

    def _may_have(self, text: str) -> bool:
        return not any(Phrase(phrase).kept_in(text) for phrase in self.banned)

    def _is_allowed(self, rendering: Rendering) -> bool:
        return rendering.text.startswith(self.prefix) and self._may_have(rendering.text)

    def _sift(self) -> None:
        self.usable = self._guard.sound(lambda text: all(e.kept_in(text) for e in self.essentials))
