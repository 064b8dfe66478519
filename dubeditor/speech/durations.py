"""How long a text takes to say at an easy pace, without saying it."""

import re

from dubeditor.speech.syllables import blank_unspoken

# Fitted to espeak-ng at its usual speed; docs/delivery.md says how. Letters stand for the weight
# of a syllable: "strengths" takes longer than "a".
_SYLLABLE_MS, _LETTER_MS = 67, 32
_ENDING_MS = 110  # the last syllable of a phrase is drawn out
_BREAK_MS = 295
_SLOWNESS = {"de": 1.03, "en": 1.12, "es": 1.02, "fr": 0.9}
# Digits, abbreviations and Chinese characters have far fewer letters than sounds.
_LETTERS_A_SYLLABLE = (2.0, 5.0)

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_STOP = r"[,;:.?!…–—،؟।]"
# Punctuation or a pause mark between two words, but not the stop of "Dr." or "J. Smith".
BREAK = re.compile(
    rf"(?:{_STOP}(?<!\b[A-Z]\.)(?<!\b[DMS][rst]\.)(?<!\b(?:Mrs|Sra)\.)[^\w\s]*+\s"
    r"|[，。、！？；：]|\s/{1,2}\s)\W*+(?=\w)"
)


def spoken_ms(text: str, syllables: int, language: str, pauses: int = 0) -> int:
    """`pauses` says how many of its breaks fall in silences that are timed apart."""
    if not syllables:
        return 0
    text = blank_unspoken(text)
    fewest, most = (syllables * bound for bound in _LETTERS_A_SYLLABLE)
    letters = min(most, max(fewest, len(_NOT_LETTERS.sub("", text))))
    breaks = max(0, len(BREAK.findall(text.lstrip(" .…–—"))) - pauses)
    speech = _SYLLABLE_MS * syllables + _LETTER_MS * letters + _ENDING_MS * (1 + pauses)
    return round(speech * _SLOWNESS.get(language.partition("-")[0], 1) + _BREAK_MS * breaks)
