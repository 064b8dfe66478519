"""Keep a model's faults from reaching the translator."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dubeditor.engines.text.address import Address, address_in
from dubeditor.engines.text.lexicon import WORD, are_close, is_exclamation
from dubeditor.engines.text.rendering import Rendering
from dubeditor.engines.text.sentences import split_sentences
from dubeditor.script.vocabulary import leaning_words
from dubeditor.speech.languages import Language

_NOT_LETTERS_OR_DIGITS = re.compile(r"[\W_]+")
_FINISHED = re.compile(r"(?<!\.)[.!?。！？][\"'»”)\s]*$")
_COPIED_SHARE = 0.6
_SURE = -1.0  # log probability
_COPIED_RUN = 3  # words
_SHORT_WORD = 4  # letters; "die die" is grammar, and "was" belongs to several languages
_WORDS_PER_ECHO = 10  # a long sentence may need one: "wenn wir können, können wir"
# Nats behind the plain translation. A search under pressure ends a clause, or a word, where the
# model would not.
_CUT_OFF = 5.0
_NON_WORD = 5.0


class _Judged(NamedTuple):
    rendering: Rendering
    doubts: int
    copied: frozenset[str]  # longer words of the source
    breaks_off: bool
    weakest_joint: float


class Guard:
    """Collects the renderings of one source sentence, and tells which are sound.

    A needless copy or a stammer is never offered. Lesser faults are borne only as far as the best
    translation has them too, so that a line the model finds hard still gets its candidates.
    """

    def __init__(
        self, sentence: str, source: Language, target: Language, kept: Iterable[str]
    ) -> None:
        """`kept` are the names and terms that a translation takes over from the sentence."""
        self._language = target.base
        self._length = len(sentence)
        self._finished = bool(_FINISHED.search(sentence))
        words = WORD.findall(sentence.lower())
        self._words = set(words)
        alike = {*WORD.findall(" ".join(kept).lower()), *filter(is_exclamation, words)}
        self.to_translate = set() if are_close(source.base, target.base) else self._words - alike
        said_again = max(_echoes(words), len(words) - len(self._words))
        self._echoes = said_again + len(words) // _WORDS_PER_ECHO
        self._repeats = max(Counter(words).values(), default=1) + len(words) // _WORDS_PER_ECHO
        self._judged: dict[str, _Judged] = {}  # by letters and digits alone

    def admit(self, renderings: Iterable[Rendering]) -> None:
        """Of those that differ only in punctuation, the model's favourite stays."""
        for rendering in renderings:
            key = _NOT_LETTERS_OR_DIGITS.sub("", rendering.text.casefold())
            twin = self._judged.get(key)
            if not key or (twin and _standing(twin.rendering) >= _standing(rendering)):
                continue
            words = WORD.findall(rendering.text.lower())
            copies = self._is_copy(words) and not self._is_shared_word(rendering)
            if not copies and _echoes(words) <= self._echoes:
                self._judged[key] = self._judge(rendering, words)

    def sound(self, qualifies: Callable[[str], bool] = bool) -> list[Rendering]:
        """Among those whose text qualifies, the plain translation first."""
        # A mean per token flatters a long stock phrase, so the plain one is found by the sum.
        ranked = sorted(
            (judged for judged in self._judged.values() if qualifies(judged.rendering.text)),
            key=lambda j: (
                j.rendering.trimmed,
                j.doubts,
                j.rendering.counted,
                -j.rendering.evidence,
            ),
        )
        return [judged.rendering for judged in ranked if not self._strays(judged, ranked[0])]

    def _strays(self, judged: _Judged, plain: _Judged) -> bool:
        return (
            judged.doubts > plain.doubts
            or (judged.rendering.trimmed and judged.rendering.syllables > plain.rendering.syllables)
            or not judged.copied <= plain.copied
            or judged.breaks_off > plain.breaks_off
            or judged.weakest_joint < plain.weakest_joint - _NON_WORD
            or judged.rendering.closing < plain.rendering.closing - _CUT_OFF
            or len(judged.rendering.text) > 1.6 * max(len(plain.rendering.text), self._length) + 12
        )

    def _judge(self, rendering: Rendering, words: Sequence[str]) -> _Judged:
        text = rendering.text
        long_words = Counter(word for word in words if len(word) > _SHORT_WORD)
        runs = (words[at : at + _COPIED_RUN] for at in range(len(words) - _COPIED_RUN + 1))
        doubts = (
            any(map(self.to_translate.issuperset, runs)),
            max(long_words.values(), default=0) > self._repeats,
            len(split_sentences(text, self._language)) > 1,
            address_in(text, self._language) == Address.MIXED,
        )
        last = text.rstrip(".!?\"'»”) ").rpartition(" ")[2].lower()
        unfinished = not _FINISHED.search(text) or last in leaning_words(self._language)
        return _Judged(
            rendering,
            sum(doubts),
            frozenset(self.to_translate.intersection(long_words)),
            breaks_off=self._finished and unfinished,
            weakest_joint=min(rendering.joints, default=0.0),
        )

    def _is_shared_word(self, rendering: Rendering) -> bool:
        """ "No." is Spanish too, and a model that knows it is sure of it."""
        sure = rendering.log_probability > _SURE and not rendering.trimmed
        return sure and len(self.to_translate) == 1

    def _is_copy(self, words: Sequence[str]) -> bool:
        if not self.to_translate:
            return False
        # Names and exclamations are the same in any language, so they are no evidence either way.
        copied = sum(word in self.to_translate for word in words)
        translated = sum(word not in self._words for word in words)
        return copied > _COPIED_SHARE * (copied + translated) or not translated


def _standing(rendering: Rendering) -> tuple[bool, bool, float]:
    return not rendering.trimmed, not rendering.counted, rendering.mean_log_probability


def _echoes(words: Sequence[str]) -> int:
    """How many words say again what has just been said."""
    if len(set(words)) == len(words):
        return 0
    doubled_grammar = echoes = 0
    for size in range(1, min(len(words) // 2, 6) + 1):
        for at in range(size, len(words) - size + 1):
            if words[at - size : at] == words[at : at + size]:
                if size == 1 and len(words[at]) <= _SHORT_WORD and at < len(words) - 1:
                    doubled_grammar += 1
                else:
                    echoes += size
    return echoes + max(0, doubled_grammar - 1)
