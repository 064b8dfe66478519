"""One source sentence, and the translations found for it so far."""

from collections.abc import Iterable
from typing import Protocol

from dubeditor.engines.text.guard import Guard
from dubeditor.engines.text.names import Name
from dubeditor.engines.text.numbers import Number
from dubeditor.engines.text.sentences import Rendering
from dubeditor.engines.text.spelling import Respelling
from dubeditor.speech.languages import Language


class SourceVocabulary(Protocol):
    def can_spell(self, text: str) -> bool: ...
    def familiarity(self, word: str) -> float: ...


class Draft:
    def __init__(
        self, sentence: str, source: Language, target: Language, vocabulary: SourceVocabulary
    ) -> None:
        self.sentence = sentence
        self._spelling = Respelling.of(sentence, vocabulary.can_spell)
        self._guard = Guard(self.text, source, target, vocabulary.familiarity)
        self._sound: list[Rendering] = []
        self._usable: list[Rendering] = []
        self.essentials: list[Name | Number] = []

    @property
    def text(self) -> str:
        """As the model reads it."""
        return self._spelling.text

    def add(self, renderings: Iterable[Rendering]) -> None:
        first = not self._sound
        self._sound = self._guard.sound([*self._sound, *renderings])
        if first:  # later searches are steered, and no evidence of what the model would keep
            self.essentials = self._guard.essentials(self._sound)
        self._usable = [r for r in self._sound if all(e.kept_in(r.text) for e in self.essentials)]

    @property
    def loses_essentials(self) -> bool:
        """Whether so few translations keep the names and numbers that they have to be forced."""
        return len(self._usable) * 4 < len(self._sound)

    @property
    def renderings(self) -> list[Rendering]:
        """Those that can be offered, best first."""
        return [r._replace(text=self._spelling.restore(r.text)) for r in self._usable]
