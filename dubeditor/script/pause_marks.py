"""The slash with which an adapter marks a pause in a dub."""

import re

MARK = "/"
# It stands alone, unlike the one in "km/h". Spanish studios double it for a long pause.
_MARK = re.compile(r"(?<!\S)/{1,2}(?!\S)")


def marked_phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in _MARK.split(text)]


def without_marks(text: str) -> str:
    phrases = marked_phrases(text)
    return " ".join(filter(None, phrases)) if len(phrases) > 1 else text
