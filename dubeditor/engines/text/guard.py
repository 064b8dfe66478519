"""Keep a model's faults from reaching the translator."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from dubeditor.engines.text.lexicon import WORD, are_close, is_exclamation
from dubeditor.engines.text.names import Familiarity, Name, find_names
from dubeditor.engines.text.numbers import Number, find_numbers
from dubeditor.engines.text.sentences import Rendering, split_sentences
from dubeditor.speech.languages import Language

_NOT_LETTERS_OR_DIGITS = re.compile(r"[\W_]+")
_COPIED_SHARE = 0.6
_COPIED_RUN = 3  # words
_SHORT_WORD = 4  # letters; "die die" and "vous vous" are grammar, not stammer


class Guard:
    """Judges the renderings of one source sentence."""

    def __init__(
        self, sentence: str, source: Language, target: Language, familiarity: Familiarity
    ) -> None:
        self._target = target
        self._length = len(sentence)
        self._names = find_names(sentence, source.base, target.base, familiarity)
        self._numbers = find_numbers(sentence, target.voice)
        self._words = WORD.findall(sentence.lower())
        self._may_copy = are_close(source.base, target.base)
        named = {name.text.lower() for name in self._names}
        self._to_translate = {w for w in self._words if w not in named and not is_exclamation(w)}
        self._echoes = _echoes(self._words)
        self._repeats = max(Counter(self._words).values(), default=1)

    def sound(self, renderings: Iterable[Rendering]) -> list[Rendering]:
        """Those without a fault, best first, and one of each that differ only in punctuation."""
        distinct: dict[str, Rendering] = {}
        for rendering in sorted(renderings, key=lambda rendering: -rendering.score):
            distinct.setdefault(
                _NOT_LETTERS_OR_DIGITS.sub("", rendering.text.casefold()), rendering
            )
        sound = [r for key, r in distinct.items() if key and not self._is_faulty(r.text)]
        if not sound:
            return []
        # A mean per token flatters a long stock phrase, so the plain one is found by the sum.
        plain = max(sound, key=lambda rendering: rendering.log_probability)
        longest = 1.6 * max(len(plain.text), self._length) + 12
        return [rendering for rendering in sound if len(rendering.text) <= longest]

    def essentials(self, renderings: Sequence[Rendering]) -> list[Name | Number]:
        """What every translation has to keep, going by the source and by what the model wrote."""
        best = max((rendering.log_probability for rendering in renderings), default=0)
        weights = [(r.text, math.exp(r.log_probability - best)) for r in renderings]
        total = sum(weight for _, weight in weights)
        names = [
            name
            for name in self._names
            if sum(w for text, w in weights if name.kept_in(text)) >= name.evidence_needed * total
        ]
        return [*names, *self._numbers]

    def _is_faulty(self, text: str) -> bool:
        words = WORD.findall(text.lower())
        return (
            self._is_copy(words)
            or self._repeats_itself(words)
            or len(split_sentences(text, self._target.base)) > 1
        )

    def _is_copy(self, words: Sequence[str]) -> bool:
        if self._may_copy or not self._to_translate:
            return False
        # Names and exclamations are the same in any language, so they are no evidence either way.
        copied = [
            w in self._to_translate
            for w in words
            if w in self._to_translate or w not in self._words
        ]
        if sum(copied) > _COPIED_SHARE * len(copied) or not copied:
            return True
        runs = (words[at : at + _COPIED_RUN] for at in range(len(words) - _COPIED_RUN + 1))
        return sum(copied) >= _COPIED_RUN and any(map(self._to_translate.issuperset, runs))

    def _repeats_itself(self, words: Sequence[str]) -> bool:
        if len(set(words)) == len(words):
            return False
        counts = Counter(word for word in words if len(word) > _SHORT_WORD)
        return _echoes(words) > self._echoes or max(counts.values(), default=0) > self._repeats


def _echoes(words: Sequence[str]) -> int:
    """How many words say again what has just been said."""
    doubled_grammar = 0
    echoes = 0
    for size in range(1, min(len(words) // 2, 6) + 1):
        for at in range(size, len(words) - size + 1):
            if words[at - size : at] == words[at : at + size]:
                if size == 1 and len(words[at]) <= _SHORT_WORD and at < len(words) - 1:
                    doubled_grammar += 1
                else:
                    echoes += size
    return echoes + max(0, doubled_grammar - 1)
