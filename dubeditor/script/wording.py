"""Where words begin and end, in languages written with spaces and without."""

import re
import unicodedata
from collections.abc import Iterable

# Chinese characters and kana, as the inside of a character class.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
CLOSERS = "\"'”’»«)]）」』》"

_WIDE = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uff60]")


def join_words(parts: Iterable[str]) -> str:
    text = ""
    for part in filter(None, parts):
        unspaced = not text or (_WIDE.match(text[-1]) and _WIDE.match(part))
        text += part if unspaced else f" {part}"
    return text


def width(text: str) -> int:
    """In columns: a Chinese character takes two, and a combining accent none."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
