"""Find the names in a sentence."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dubeditor.engines.text.lexicon import (
    WORD,
    capitalises_nouns,
    is_common_capital,
    is_exclamation,
    keeps_names,
)
from dubeditor.script.vocabulary import is_title, leaning_words, opening_words

Familiarity = Callable[[str], float]  # a word's log probability in running text

# A word is an ordinary one when it is this much likelier, in nats, without its capital.
_ORDINARY = 1.0
# The share of the model's probability that has to keep a word for it to count as a name.
_LIKELY, _POSSIBLE = 0.03, 0.5
_OPENERS = '.!?…:"“„«¿¡-–—'  # any word may have a capital after these


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    evidence_needed: float  # 0 for a certain name; "Germany" and "Monday" are settled by the model

    def kept_in(self, translation: str) -> bool:
        return self.text in translation and bool(
            re.search(rf"{self.text}s?(?![a-zà-ÿ])", translation)
        )


def find_names(
    sentence: str, source_language: str, target_language: str, familiarity: Familiarity
) -> list[Name]:
    words = list(WORD.finditer(sentence))
    title_case = len(words) > 3 and all(word[0][0].isupper() for word in words)
    unsure = title_case or capitalises_nouns(source_language) or not keeps_names(target_language)
    small_words = leaning_words(source_language) | opening_words(source_language)
    names: dict[str, Name] = {}
    for index, word in enumerate(words):
        text = word[0]
        if (
            len(text) < 2
            or not text[0].isupper()
            or is_exclamation(text)
            or is_common_capital(text)
        ):
            continue
        if text.lower() in small_words:
            continue
        capital_cost = familiarity(text.lower()) - familiarity(text)
        before, after = sentence[: word.start()].rstrip(), sentence[word.end() :].lstrip()
        if index == 0 or (before[-1] in _OPENERS and not is_title(before.split()[-1])):
            if capital_cost < _ORDINARY or text.isupper():
                names.setdefault(text, Name(text, _POSSIBLE))
            continue
        previous = words[index - 1][0]
        in_phrase = (
            after[:1].isupper()
            or (before[-1].isalpha() and index > 1 and previous[0].isupper())
            or previous.lower() in leaning_words(source_language)
        )
        # "Barley" is a name for the very reason that "barley" is the commoner.
        certain = capital_cost > 0 and not in_phrase and not text.isupper()
        names[text] = Name(text, _POSSIBLE if unsure else 0 if certain else _LIKELY)
    return list(names.values())
