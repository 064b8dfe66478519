"""Asides: the sound labels, directions and music notes in a cue, which nobody speaks."""

import re

# Stands in for each character of an aside, so that positions in the text still hold.
MASK = "\0"
NOTES = "♪♫♬♩🎵🎶"

_ASIDE = re.compile(
    rf"""  \[[^\[\]]*\] | 【[^【】]*】 | (?P<round> \([^()]*\) | （[^（）]*） )
         | [{NOTES}]+ | (?<!\S)\#+(?!\S)          # teletext writes a note as "#"
         | (?<![^\n])\*[^*\n]+\*(?![^\n])         # German captions star their sounds
    """,
    re.VERBOSE,
)
_SIDE = r"on|off|v\.?o|o\.?[sc]|voice[- ]?over"
_PLACE = re.compile(
    rf"[(\[] ?({_SIDE})(?:\.|[- ]?(?:screen|camera))?(?: ?[/_-] ?(on|off))? ?[,)\]]", re.IGNORECASE
)


def on_screen(asides: str) -> str:
    """Where directions such as "(OFF)" or "(V.O.)" put the speaker, in the words of DAPT."""
    sides = [side.upper() for place in _PLACE.findall(asides) for side in place if side]
    return "_".join(dict.fromkeys("ON" if side == "ON" else "OFF" for side in sides))


def mask_asides(text: str) -> str:
    return _ASIDE.sub(lambda m: m[0] if _is_spoken(m) else MASK * len(m[0]), text)


def has_speech(masked: str) -> bool:
    return any(map(str.isalnum, masked))


def is_sung(text: str) -> bool:
    return any(note in text for note in NOTES) or text.startswith("# ")


def _is_spoken(aside: re.Match[str]) -> bool:
    """Round brackets also hold whispered sentences, and remarks within a sentence."""
    if not aside["round"]:
        return False
    inside = aside[0][1:-1].strip()
    long = len(inside.split()) >= 3
    if long and inside[-1] in ".?!" and not inside[0].islower():
        return True
    if inside.isupper():
        return False
    before = aside.string[max(aside.start() - 2, 0) : aside.start()]
    if before[-1:].islower() and len(inside) <= 2:  # friend(s)
        return True
    within_sentence = before.rstrip(" ")[-1:].isalnum()
    return inside.isdigit() or (within_sentence and (long or any(map(str.isdigit, inside))))
