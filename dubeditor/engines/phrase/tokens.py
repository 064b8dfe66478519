"""Text to words and back. A mark remembers on which side it touches a word."""

import re
from collections.abc import Callable, Iterable

JOINT = "￭"

_TOKEN = re.compile(
    r"(?P<word>(?:[^\W\d_]{1,3}\.){2,}(?=\s+[^\W_]|,)"  # "t.ex.", where the sentence goes on
    r"|[^\W_]+(?:(?:[-'’:]|(?<=\d)[.,](?=\d))[^\W_]+)*)"
    rf"|\.{{2,}}|[^\s{JOINT}]"
)
_JOINTS = re.compile(f" ?{JOINT} ?")
_ENDS_SENTENCE = {JOINT + mark for mark in ".!?"}
_FIRST_LETTER = re.compile(r"[^\W_]")
_AFTER_STOP = re.compile(r"(?<!\.\w\w\.)(?<=\w{4}\.|...\w[!?])\W* \W*\w")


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


def written(tokens: Iterable[str], source: str) -> str:
    """As a text, with the capitals that begin its source's sentences."""
    text = _JOINTS.sub("", " ".join(tokens))
    if _AFTER_STOP.search(source):
        text = _AFTER_STOP.sub(lambda start: start[0].upper(), text)
    first = _FIRST_LETTER.search(source)
    if first and first[0].islower():
        return text
    return _FIRST_LETTER.sub(lambda letter: letter[0].upper(), text, count=1)
