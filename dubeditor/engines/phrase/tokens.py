"""Text to words and back. A mark remembers on which side it touches a word."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress

JOINT = "￭"

_TOKEN = re.compile(
    r"(?P<word>(?:[^\W\d_]{1,3}\.){2,}(?=\s+[^\W_]|,)"  # "t.ex.", where the sentence goes on
    r"|[^\W_]+(?:(?:[-'’:]|(?<=\d)[.,](?=\d))[^\W_]+)*)"
    rf"|\.{{2,}}|[^\s{JOINT}]"
)
_JOINTS = re.compile(f" ?{JOINT} ?")
_ENDS_SENTENCE = {JOINT + mark for mark in ".!?"}


def tokenise(text: str) -> list[str]:
    tokens = []
    for found in _TOKEN.finditer(text):
        token = found[0]
        if not found["word"]:
            start, end = found.span()
            touches_last = start and not text[start - 1].isspace()
            token = JOINT * bool(touches_last) + token + JOINT * text[end : end + 1].isalnum()
        tokens.append(token)
    return tokens


def opening(tokens: Iterable[str]) -> list[bool]:
    """Whether each is the first word of a sentence, where a capital says nothing."""
    flags, waiting = [], True
    for token in tokens:
        is_word = token[0].isalnum()
        flags.append(waiting and is_word)
        waiting = token in _ENDS_SENTENCE or (waiting and not is_word)
    return flags


def true_case(word: str, count: Callable[[str], int]) -> str:
    """Of a sentence's first word: as it is mostly written elsewhere, or else as it stands."""
    small = word.lower()
    return small if count(small) > count(word) else word


def written(tokens: Sequence[str], source: str) -> str:
    """As a text. A sentence begins with a capital, unless that of the source does not."""
    words, small = list(tokens), _small_starts(source)
    for number, at in enumerate(compress(range(len(words)), opening(tokens))):
        if number not in small:
            words[at] = words[at][0].upper() + words[at][1:]
    return _JOINTS.sub("", " ".join(words))


@lru_cache(1)  # asked again for each translation
def _small_starts(text: str) -> set[int]:
    tokens = tokenise(text)
    return {at for at, word in enumerate(compress(tokens, opening(tokens))) if word[0].islower()}
