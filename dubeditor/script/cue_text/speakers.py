"""Tell a speaker's label ("COOK: Wait!") from speech that has a colon ("Listen: wait!")."""

import re
from collections import Counter
from collections.abc import Sequence

from dubeditor.script.cue_text.asides import MASK
from dubeditor.script.vocabulary import NOT_NAMES, ROLES, UNSPACED_NOT_NAMES

DASHES = "-‐‑–—―−"

# Matches masked text. A direction may stand on either side of the name.
LABEL = re.compile(
    rf"""[{DASHES}>{MASK}\ ]*+
         (?P<name> [^\W\d_][\w.'’-]{{0,24}}+ (?:\ [\w.'’\#&-]{{1,24}}+){{0,3}} )
         [{MASK}\ ]*+ (?: ： | :(?!//) (?<!\d:) | :(?!\d|//) )
    """,
    re.VERBOSE,
)

# Labels on this share of the cues are the script's way of naming speakers.
_CUSTOMARY = 0.25


def find_speakers(texts: Sequence[str], voices: set[str]) -> set[str]:
    """The labels in these masked cue texts that name a speaker.

    Capitals among ordinary text settle it. Any other label needs support from the script:
    it is a known name, it recurs and is no ordinary word, or such labels are customary.
    """
    sure: set[str] = set()
    doubtful: Counter[str] = Counter()
    shouted = 2 * sum(text.isupper() for text in texts) > len(texts)
    for text in texts:
        for name, speech in _labels(text):
            capitals = name.removeprefix("Mac").removeprefix("Mc").isupper()
            if capitals and (not shouted or not speech.isupper()):
                sure.add(name)
            elif not speech.lstrip(f" \n{MASK}")[:1].islower():
                doubtful[name] += 1
    if not doubtful:
        return sure
    whole = " ".join(texts)
    addressed = {name for name in re.findall(r", (\w+)[.?!]", whole) if name[0].isupper()}
    known = {name.casefold() for name in sure | voices | addressed} | ROLES
    customary = len(doubtful) + len(sure) > 1 and doubtful.total() >= _CUSTOMARY * len(texts)
    ordinary = set(filter(str.islower, re.findall(r"\w+", whole)))
    return sure | {
        name
        for name, count in doubtful.items()
        if customary
        or name.casefold().rstrip(" #0123456789") in known
        or (count > 1 and name.lower() not in ordinary)
    }


def _labels(text: str) -> list[tuple[str, str]]:
    """Each possible name that begins a line or a dashed turn, with the text that follows it."""
    if ":" not in text and "：" not in text:
        return []
    starts = (match.end() for match in re.finditer(rf"^|\n| (?=[{DASHES}])", text))
    labels = filter(None, (LABEL.match(text, start) for start in starts))
    return [(label["name"], text[label.end() :]) for label in labels if _is_name(label["name"])]


def _is_name(name: str) -> bool:
    words = name.replace("’", "'").split()
    if name.lower() == name.upper():  # a script without capitals: only shortness speaks for it
        short = len(words) <= 2 and len(name) <= (12 if len(words) > 1 else 4)
        return short and not any(word in name for word in UNSPACED_NOT_NAMES)
    if re.search(r"\w{5}\. ", name):  # the end of a sentence, not an abbreviation
        return False
    return not any(word[0].islower() or word.lower().rstrip(".") in NOT_NAMES for word in words)
