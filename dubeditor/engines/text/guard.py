"""Keep a model's faults from reaching the translator."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from dubeditor.engines.text.address import Address, address_in
from dubeditor.engines.text.lexicon import WORD, are_close, is_exclamation
from dubeditor.engines.text.names import Name
from dubeditor.engines.text.rendering import Rendering
from dubeditor.engines.text.sentences import split_sentences
from dubeditor.script.vocabulary import leaning_words
from dubeditor.speech.languages import Language

_NOT_LETTERS_OR_DIGITS = re.compile(r"[\W_]+")
_FINISHED = re.compile(r"(?<!\.)[.!?。！？][\"'»”)\s]*$")
_COPIED_SHARE = 0.6
_COPIED_RUN = 3  # words
_SHORT_WORD = 4  # letters; "die die" and "vous vous" are grammar, not stammer
_WORDS_PER_REPEAT = 10
# Nats behind the plain translation. A search under pressure ends a clause, or a word, where the
# model would not.
_CUT_OFF = 5.0
_NON_WORD = 5.0


class Guard:
    """Judges the renderings of one source sentence."""

    def __init__(
        self, sentence: str, source: Language, target: Language, names: Iterable[Name]
    ) -> None:
        self._target = target
        self._length = len(sentence)
        self._finished = bool(_FINISHED.search(sentence))
        self._words = WORD.findall(sentence.lower())
        self._may_copy = are_close(source.base, target.base)
        named = {name.text.lower() for name in names}
        self._to_translate = {w for w in self._words if w not in named and not is_exclamation(w)}
        self._echoes = _echoes(self._words)
        # Any long sentence may need a word twice: "wenn wir können, können wir".
        self._slack = len(self._words) // _WORDS_PER_REPEAT
        self._repeats = max(Counter(self._words).values(), default=1)

    def sound(self, known: Sequence[Rendering], new: Iterable[Rendering]) -> list[Rendering]:
        """The `known` sound ones and the sound among the `new`, the plain one first.

        Of those that differ only in punctuation, one stays.
        """
        seen = {rendering.text for rendering in known if not rendering.trimmed}
        fresh = (r for r in new if r.text not in seen and not self._is_faulty(r.text))
        distinct: dict[str, Rendering] = {}
        for rendering in sorted(
            [*known, *fresh], key=lambda r: (r.trimmed, -r.mean_log_probability)
        ):
            distinct.setdefault(
                _NOT_LETTERS_OR_DIGITS.sub("", rendering.text.casefold()), rendering
            )
        distinct.pop("", None)
        # A mean per token flatters a long stock phrase, so the plain one is found by the sum.
        ranked = sorted(distinct.values(), key=lambda r: (r.trimmed, -r.log_probability))
        cleared = set(map(id, known))
        return [r for r in ranked if id(r) in cleared or not self._strays(r, ranked[0])]

    def _strays(self, rendering: Rendering, plain: Rendering) -> bool:
        return (
            len(rendering.text) > 1.6 * max(len(plain.text), self._length) + 12
            or not self._copied(rendering.text) <= self._copied(plain.text)
            or rendering.closing < plain.closing - _CUT_OFF
            or min(rendering.joints, default=0) < min(plain.joints, default=0) - _NON_WORD
            or (self._breaks_off(rendering.text) and not self._breaks_off(plain.text))
        )

    def _copied(self, text: str) -> set[str]:
        """Short words are left aside, since "was", "so" and "on" belong to many languages."""
        words = () if self._may_copy else WORD.findall(text.lower())
        return {word for word in self._to_translate.intersection(words) if len(word) > _SHORT_WORD}

    def _breaks_off(self, text: str) -> bool:
        if not self._finished:
            return False
        last = text.rstrip(".!?\"'»”) ").rpartition(" ")[2].lower()
        return not _FINISHED.search(text) or last in leaning_words(self._target.base)

    def _is_faulty(self, text: str) -> bool:
        words = WORD.findall(text.lower())
        return (
            self._is_copy(words)
            or self._repeats_itself(words)
            or address_in(text, self._target.base) == Address.MIXED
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
        excess = (_echoes(words) - self._echoes, max(counts.values(), default=0) - self._repeats)
        return max(excess) > self._slack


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
