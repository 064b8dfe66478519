"""Make whole, tidy sentences look more like subtitles: other names, fragments, ellipses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from dubeditor.engines.neural.training.batches import Pair

_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"(?<![\d.,:])\d+(?![\d:]|[.,]\d)")
_SHORT = 60  # characters of a source that may be joined with another
_RENAMED, _RECAST, _FRAGMENTS = 0.3, 0.16, 0.08  # shares of the corpus


class Variations:
    """All of it is read from the corpus, but for Spanish's opening marks."""

    def __init__(self, pairs: Sequence[Pair], target_language: str) -> None:
        self._pairs = pairs
        self._opening = "¡" if target_language == "es" else ""
        # How each word is written where it does not open a sentence.
        self._forms = [
            Counter(word for pair in pairs for word in _WORD.findall(pair[side])[1:])
            for side in (0, 1)
        ]
        self._stems = sorted(word.lower() for word in self._forms[0] if len(word) > 2) or ["anna"]
        self._statements = [pair for pair in pairs if _is_statement(pair)]
        self._fragments = sorted({*self._clauses(), *self._remainders()})

    def epoch(self, random: Random) -> Iterator[Pair]:
        """Every pair once, some of them changed, and some fragments."""
        for pair in self._pairs:
            if random.random() < _RENAMED:
                pair = self._renamed(pair, random)
            if random.random() < _RECAST and len(pair[0]) < _SHORT:
                pair = self._recast(pair, random)
            yield pair
        count = min(len(self._fragments), round(_FRAGMENTS * len(self._pairs)))
        for source, target in random.sample(self._fragments, count):
            ending = random.choice(("", ".", ".", "...", ","))
            yield self._opened((source + ending, target + ending), random, capitals=0.6)

    def _renamed(self, pair: Pair, random: Random) -> Pair:
        """What stands alike on both sides and is never written small is a name, or a number."""
        source, target = pair
        forms, shared = self._forms[0], set(_WORD.findall(target))
        new = {
            word: self._name(random, opens=source.startswith(word))
            for word in _WORD.findall(source)
            if word.istitle() and len(word) > 2 and word in shared
            if forms[word] > forms[word.lower()]
        }
        numbers = set(_NUMBER.findall(target)) - {"1"}
        for number in filter(numbers.__contains__, _NUMBER.findall(source)):
            new[number] = str(random.randrange(2, 10 ** random.randint(1, 4)))
        for pattern in (_WORD, _NUMBER) if new else ():
            source, target = (
                pattern.sub(lambda found: new.get(found[0], found[0]), text)
                for text in (source, target)
            )
        return source, target

    def _name(self, random: Random, opens: bool) -> str:
        """Two halves of words; or one whole, as in "Mr Barley", where its capital tells."""
        first, second = random.choices(self._stems, k=2)
        spliced = first[: random.randint(1, 4)] + second[-random.randint(2, 4) :]
        name: str = first if random.random() < 0.3 and not opens else spliced
        return name.capitalize()

    def _recast(self, pair: Pair, random: Random) -> Pair:
        source, target = pair
        kind = random.choice(("address", "address", "join", "join", "end", "end", "open", "shout"))
        if kind == "address" and source[-1] == target[-1] and source[-1] in ".!?":
            name = self._name(random, opens := random.random() < 0.3)
            if not opens:
                return f"{source[:-1]}, {name}{source[-1]}", f"{target[:-1]}, {name}{target[-1]}"
            source, target = self._continuing(pair)
            return f"{name}, {source}", f"{name}, {target}"
        if kind == "join" and self._statements:
            before, joint = random.choice(self._statements), random.choice(",,,.;")
            source, target = pair if joint == "." else self._continuing(pair)
            return f"{before[0][:-1]}{joint} {source}", f"{before[1][:-1]}{joint} {target}"
        if not _is_statement(pair):
            return pair
        if kind == "shout":
            return f"{source[:-1]}!", f"{self._opening}{target[:-1]}!"
        ending = random.choice(("", "", "...", "...", ",", ";", "."))
        pair = source[:-1] + ending, target[:-1] + ending
        return self._opened(self._continuing(pair), random, capitals=0) if kind == "open" else pair

    def _opened(self, pair: Pair, random: Random, capitals: float) -> Pair:
        source, target = pair
        if random.random() < capitals:
            return source[0].upper() + source[1:], target[0].upper() + target[1:]
        dots = random.choice(("", "..."))
        return dots + source, dots + target

    def _continuing(self, pair: Pair) -> Pair:
        """As it would be written in the middle of a sentence."""

        def small(text: str, forms: Counter[str]) -> str:
            def lower(word: re.Match[str]) -> str:
                return word[0].lower() if forms[word[0].lower()] >= forms[word[0]] else word[0]

            return _WORD.sub(lower, text, count=1)

        return small(pair[0], self._forms[0]), small(pair[1], self._forms[1])

    def _clauses(self) -> Iterator[Pair]:
        """The parts between commas, where both sides have as many and of like length."""
        for pair in self._pairs:
            if all(text.endswith(".") for text in pair):
                sources, targets = (text[:-1].split(", ") for text in self._continuing(pair))
                if len(sources) == len(targets) > 1:
                    clauses = list(zip(sources, targets, strict=True))
                    yield from clauses if all(map(_is_balanced, clauses)) else ()

    def _remainders(self) -> Iterator[Pair]:
        """What a pair has more than another: "I ran home." after "I ran." leaves "home"."""
        translations = defaultdict(set)
        for source, target in self._statements:
            translations[source[:-1]].add(target[:-1])
        for source, target in self._statements:
            for space in re.finditer(" ", source):
                for start in translations.get(source[: space.start()], ()):
                    rest = source[space.end() : -1], target[len(start) + 1 : -1]
                    if target.startswith(f"{start} ") and _is_balanced(rest):
                        yield rest


def _is_statement(pair: Pair) -> bool:
    """Short, and with no mark but its full stop."""
    return len(pair[0]) < _SHORT and all(re.fullmatch(r"[^.!?\"]+\.", text) for text in pair)


def _is_balanced(pair: Pair) -> bool:
    shorter, longer = sorted(map(len, pair))
    return shorter > 1 and longer <= 1.5 * shorter + 4
