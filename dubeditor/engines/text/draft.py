"""One source sentence, and the translations found for it so far."""

from collections.abc import Iterable, Sequence

from dubeditor.engines.text.essentials import Essential, Phrase, find_essentials
from dubeditor.engines.text.guard import Guard
from dubeditor.engines.text.names import Name, find_names
from dubeditor.engines.text.rendering import Rendering
from dubeditor.engines.text.spelling import Lexicon, Respelling
from dubeditor.speech.languages import Language


class Draft:
    def __init__(
        self,
        sentence: str,
        source: Language,
        target: Language,
        vocabulary: Lexicon,
        prefix: str = "",
        banned: Sequence[str] = (),
    ) -> None:
        self.sentence = sentence
        self.prefix = prefix
        self.banned = banned
        self.essentials: list[Essential] = []
        self.usable: list[Rendering] = []  # the plain translation first
        self.source, self.target = source, target
        self._spelling = Respelling.of(sentence, vocabulary.can_spell)
        self.text = self._spelling.text  # as the model reads it
        self.words = self.text.split()
        self.restore = self._spelling.restore
        self._names = find_names(self.text, source.base, target.base, vocabulary.familiarity)
        self._guard = Guard(self.text, source, target, self._names)
        self._sound: list[Rendering] = []

    def add(self, renderings: Iterable[Rendering]) -> None:
        first = not self._sound
        self._guard.admit(filter(self._is_allowed, renderings))
        self._sound = self._guard.sound()
        if first and self._sound:  # later searches are steered, and no evidence of what is meant
            found = find_essentials(self.text, self._names, self._sound, self.target)
            self.essentials += [essential for essential in found if self._may_have(essential.text)]
        self._sift()

    def require(self, phrase: Phrase) -> None:
        self.essentials.append(phrase)
        self._sift()

    @property
    def has_sound(self) -> bool:
        """Whether the model has written anything but copies and stammers."""
        return bool(self._sound)

    @property
    def source_words(self) -> list[str]:
        """What to forbid so that the model translates instead of copying."""
        words = sorted(word for word in self._guard.to_translate if len(word) > 1)
        return [*words, *map(str.capitalize, words)]

    def to_force(self) -> list[str]:
        """The essentials that so few translations keep that a search has to insist on them."""
        return [
            essential.text
            for essential in self.essentials
            if essential.text not in self.prefix
            and 4 * sum(essential.kept_in(r.text) for r in self._sound) < max(len(self._sound), 1)
        ]

    def spare_names(self) -> None:
        """Let go of the names if nothing could keep them: then they were likely no names."""
        if not self.usable:
            self.essentials = [e for e in self.essentials if not isinstance(e, Name)]
            self._sift()

    def _may_have(self, text: str) -> bool:
        return not any(Phrase(phrase).kept_in(text) for phrase in self.banned)

    def _is_allowed(self, rendering: Rendering) -> bool:
        return rendering.text.startswith(self.prefix) and self._may_have(rendering.text)

    def _sift(self) -> None:
        self.usable = [r for r in self._sound if all(e.kept_in(r.text) for e in self.essentials)]
