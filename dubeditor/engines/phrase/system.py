"""Which parts a system uses, and the features that they score a translation by."""

from dataclasses import dataclass
from enum import IntEnum

from dubeditor.engines.phrase.factors import Factor


class Feature(IntEnum):
    """Logarithms of probabilities, or counts. A translation's score is their weighted sum."""

    FORM_MODEL = 0  # the language models come first, in the order of MODELS
    DIALOGUE_MODEL = 1
    POS_MODEL = 2
    MORPHOLOGY_MODEL = 3
    DISTORTION = 4
    AFTER_LAST = 5
    BEFORE_NEXT = 6
    PHRASE_FORWARD = 7  # from here on they belong to one phrase, wherever it stands
    PHRASE_BACKWARD = 8
    WORDS_FORWARD = 9
    WORDS_BACKWARD = 10
    PHRASE_IN_DIALOGUE = 11
    PHRASES = 12
    WORDS = 13
    TAGGING = 14
    ANALYTICAL = 15
    LEMMA_FORWARD = 16
    LEMMA_BACKWARD = 17
    INFLECTION = 18
    COGNATES = 19
    SPELLING = 20
    COPIED = 21


# Each language model's factor and order.
MODELS = {
    Feature.FORM_MODEL: (Factor.FORM, 6),
    Feature.DIALOGUE_MODEL: (Factor.FORM, 4),
    Feature.POS_MODEL: (Factor.POS, 6),
    Feature.MORPHOLOGY_MODEL: (Factor.MORPHOLOGY, 5),
}


@dataclass(frozen=True, slots=True)
class System:
    """With nothing set, it is the paper's baseline."""

    pos_model: bool = False
    morphology_model: bool = False
    reordering: Factor | None = None
    analytical: bool = False
    # These two are not in the paper.
    dialogue: bool = False  # short sentences also count by themselves
    cognates: bool = False

    @property
    def first_weights(self) -> dict[Feature, float]:
        """Of the features that it uses, for tuning to start from."""
        f = Feature
        weights = {f.FORM_MODEL: 0.5, f.DISTORTION: -0.5, f.PHRASES: -0.1, f.WORDS: 0.8}
        weights |= {f.PHRASE_FORWARD: 0.3, f.PHRASE_BACKWARD: 0.2, f.COPIED: -2.0}
        weights |= {f.WORDS_FORWARD: 0.2, f.WORDS_BACKWARD: 0.2}
        analytical = {f.LEMMA_FORWARD: 0.5, f.LEMMA_BACKWARD: 0.3, f.INFLECTION: 0.5}
        dialogue = {f.FORM_MODEL: 0.25, f.DIALOGUE_MODEL: 0.25}
        for used, more in (
            (self.pos_model, {f.POS_MODEL: 0.1, f.TAGGING: 0.1}),
            (self.morphology_model, {f.MORPHOLOGY_MODEL: 0.1, f.TAGGING: 0.1}),
            (self.reordering is not None, {f.AFTER_LAST: 0.2, f.BEFORE_NEXT: 0.2}),
            (self.analytical, {f.ANALYTICAL: -0.7, **analytical}),
            (self.dialogue, {f.PHRASE_FORWARD: 0.1, f.PHRASE_IN_DIALOGUE: 0.2, **dialogue}),
            (self.cognates, {f.COGNATES: -0.5, f.SPELLING: 0.4}),
        ):
            weights |= more if used else {}
        return weights
