"""What no translation of a sentence may lose, however short it has to be."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from dubeditor.engines.text.lexicon import is_negated
from dubeditor.engines.text.names import Name
from dubeditor.engines.text.numbers import find_numbers, spelt_numbers
from dubeditor.engines.text.rendering import Rendering, beliefs
from dubeditor.script.phrases import places_of
from dubeditor.speech.languages import Language

_AGREED = 0.8  # of the model's probability


class Essential(Protocol):
    @property
    def text(self) -> str:
        """What a search can insist on, if anything."""

    def kept_in(self, translation: str) -> bool: ...


@dataclass(frozen=True, slots=True)
class Phrase:
    """Whole words in any case, as a translator names them."""

    text: str

    def kept_in(self, translation: str) -> bool:
        return bool(places_of(self.text, translation))


@dataclass(frozen=True, slots=True)
class _Polarity:
    negated: bool
    language: str
    text: str = ""

    def kept_in(self, translation: str) -> bool:
        return is_negated(translation, self.language) == self.negated


def find_essentials(
    sentence: str, names: Sequence[Name], renderings: list[Rendering], target: Language
) -> list[Essential]:
    """Going by the source, and by what an unsteered search agrees on."""
    weights = beliefs(renderings).tolist()

    def support(essential: Essential) -> float:
        kept = (essential.kept_in(rendering.text) for rendering in renderings)
        return sum(weight for weight, keeps in zip(weights, kept, strict=True) if keeps)

    # Read from the translations, so that these need no knowledge of the source language.
    implied: list[Essential] = [
        *spelt_numbers(renderings[0].text, target.voice),
        *(_Polarity(negated, target.base) for negated in (True, False)),
    ]
    return [
        *(name for name in names if support(name) >= name.evidence_needed),
        *find_numbers(sentence, target.voice),
        *(essential for essential in implied if support(essential) >= _AGREED),
    ]
