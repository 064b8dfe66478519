"""Sentence by sentence: given several, a model drops some, and a length score rewards that."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dubeditor.script.candidate import Candidate
from dubeditor.script.vocabulary import is_title
from dubeditor.script.wording import CLOSERS, join_words

# Models lose their way in longer ones, and attention grows with the square.
MAX_WORDS = 50
MAX_CHARACTERS = 400
_CHOICES_PER_TOTAL = 6

_GAP = re.compile(
    rf"(?P<mark>[.!?…]+)(?:[{re.escape(CLOSERS)}]|\s»)*\s+(?=[¿¡\"“„'(.…\-–—]*(?P<next>\w)|«)"
    rf"|[。！？]+[{re.escape(CLOSERS)}]*"
)
_SHORTENED = re.compile(r"(\w\.)+|\d{1,2}\.|(vs|etc|bzw|ca|nr|jr|mt|ft)\.", re.IGNORECASE)


class Rendering(NamedTuple):
    """One translation of one or more sentences."""

    text: str
    syllables: int
    log_probability: float
    tokens: int

    @property
    def score(self) -> float:
        return self.log_probability / self.tokens

    def followed_by(self, other: "Rendering") -> "Rendering":
        return Rendering(
            join_words([self.text, other.text]),
            self.syllables + other.syllables,
            self.log_probability + other.log_probability,
            self.tokens + other.tokens,
        )


def split_sentences(text: str, language: str) -> list[str]:
    starts = [0, *(gap.end() for gap in _GAP.finditer(text) if _ends_sentence(gap, language))]
    parts = (
        text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)
    )
    return [piece for part in parts if part for piece in _shorten(part)]


def _ends_sentence(gap: re.Match[str], language: str) -> bool:
    mark, following = gap["mark"], gap["next"] or "A"
    if mark is None:
        return True
    word = gap.string[: gap.start() + 1].rsplit(maxsplit=1)[-1].lstrip("\"“„«¿¡('")
    if not any(map(str.isalnum, gap.string[: gap.start()])):
        return False
    if mark != ".":
        return following.isupper() or (mark[-1] in "!?" and gap[0].rstrip() == mark)
    if word[0].isdigit() and not language.startswith(("de", "da", "nb", "fi", "cs", "pl", "hu")):
        return following.isupper()  # the others write no ordinals with a full stop
    if word == "I." or (word.lower() == "no." and not following.isdigit()):
        return True
    return not (is_title(word) or _SHORTENED.fullmatch(word)) and (
        following.isupper() or len(word) > 4
    )


def _shorten(sentence: str) -> Iterator[str]:
    """Halve a run-on sentence, at a comma if there is one near the middle."""
    if len(sentence) <= MAX_CHARACTERS and sentence.count(" ") < MAX_WORDS:
        yield sentence
        return
    quarter, middle = len(sentence) // 4, len(sentence) // 2
    for pattern in (r"[,;:]\s|[，；]", r"\s", r"."):
        if cuts := [
            cut.end() for cut in re.compile(pattern).finditer(sentence, quarter, 3 * quarter)
        ]:
            cut = min(cuts, key=lambda at: abs(at - middle))
            yield from _shorten(sentence[:cut].strip())
            yield from _shorten(sentence[cut:].strip())
            return


def combine(sentences: Sequence[Sequence[Rendering]], limit: int) -> tuple[Candidate, ...]:
    """Join one rendering of each sentence: the best for every syllable total, and the best of the
    rest up to `limit` in all.
    """
    joined = sentences[0]
    for following in sentences[1:]:
        heads, tails = _best_per_total(joined), _best_per_total(following)
        joined = _thin((head.followed_by(tail) for head in heads for tail in tails), limit)
    return tuple(Candidate(r.text, r.syllables, round(r.score, 5)) for r in _thin(joined, limit))


def _by_total(renderings: Iterable[Rendering]) -> Iterator[tuple[int, Rendering]]:
    """Best first, each with its rank among those of its length."""
    seen: defaultdict[int, int] = defaultdict(int)
    for rendering in sorted(renderings, key=lambda rendering: -rendering.score):
        yield seen[rendering.syllables], rendering
        seen[rendering.syllables] += 1


def _best_per_total(renderings: Iterable[Rendering]) -> list[Rendering]:
    return [rendering for rank, rendering in _by_total(renderings) if rank < _CHOICES_PER_TOTAL]


def _thin(renderings: Iterable[Rendering], limit: int) -> list[Rendering]:
    kept = sorted(_by_total(renderings), key=lambda entry: entry[0] > 0)[:limit]
    return sorted((rendering for _, rendering in kept), key=lambda rendering: -rendering.score)
