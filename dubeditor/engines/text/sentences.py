"""Sentence by sentence: given several, a model drops some, and a length score rewards that."""

import re
from collections.abc import Iterator

from dubeditor.script.vocabulary import is_title
from dubeditor.script.wording import CLOSERS

# Models lose their way in longer ones, and attention grows with the square.
MAX_WORDS = 50
MAX_CHARACTERS = 400

_GAP = re.compile(
    rf"(?P<mark>[.!?…]+)(?:[{re.escape(CLOSERS)}]|\s»)*\s+(?=[¿¡\"“„'(.…\-–—]*(?P<next>\w)|«)"
    rf"|[。！？]+[{re.escape(CLOSERS)}]*"
)
_SHORTENED = re.compile(r"(\w\.)+|\d{1,2}\.|(vs|etc|bzw|ca|no|nr|jr|mt|ft)\.", re.IGNORECASE)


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
        not following.islower() or len(word) > 4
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
