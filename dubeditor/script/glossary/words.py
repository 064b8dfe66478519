"""The forms that a term takes in a sentence, judged by spelling alone."""

import re
import unicodedata
from functools import lru_cache

from dubeditor.script.vocabulary import word_set
from dubeditor.script.wording import UNSPACED

# Hindi's vowel signs and loose accents are no letters to `re`.
WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]+|[\u0300-\u036f\u0900-\u0963])+")

_VERB_NAMES = word_set(
    """
    will may mark hope bill chase grant rob sue pat drew jack nick chuck bob hunt miss guy buck
    skip wade pierce flip dash scout spike rocket frank harry carry marry tell rose don kit ward
    """
)
_SUBJECTS = word_set("i you he she it we they that this there who what")
_AFTER_VERBS = _SUBJECTS.difference(["who"]) | word_set(
    """
    me him her us them the a an my your his its our their these those do be not so to up down off
    out everyone everybody anyone anybody someone somebody all
    """
)
_SENTENCE_START = re.compile(r"(?:^|[.!?…:\"“–—]|-\s)\W*$")
_NEXT_WORD = re.compile(r"\s+(\w+)")
_QUESTION = re.compile(r"\s[^.!,]*\?")

# These change with case and with the word before them: "die Macht", "zur Macht", "al Muro".
_ARTICLE = re.compile(
    r"(?:(?:the|der|die|das|el|la|los|las|le|les|il|lo|gli|os?|het)\s+|l['’])(?=\w)", re.IGNORECASE
)
_ACCENT = re.compile("[\u0300-\u036f]")
_LETTERS = str.maketrans("łøæ", "loa")
_ENDING = re.compile(
    r"(?:[aeiouyаеиоуыэюяьіαεηιουω]{1,2}|(?<=.{4})(?:e[nrs]|[ai]r|[ouαηο][sσ])|ть)$"
)
_FLEETING_VOWEL = re.compile("[eео](?=[kclrnкцлрн]$)")  # "Marek", "Marka"; "Engel", "englene"
_SHORTEST_STEM = 3
_IN_COMPOUNDS = 5  # letters; a shorter stem is inside many words by chance


def plurals(word: str) -> list[str]:
    """Of a word in small letters. The s is also the genitive of a name in German or Swedish."""
    if len(word) < 2 or not word[-1].isalpha():
        return []
    endings = ["s", "es"] if word.endswith(("s", "x", "z", "ch", "sh", "o", "or", "ad")) else ["s"]
    swaps = (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))
    changed = [word.removesuffix(old) + new for old, new in swaps if word.endswith(old)]
    return [word + ending for ending in endings] + changed


def is_everyday_use(text: str, start: int, end: int) -> bool:
    """Whether an English name is the verb, where the capital cannot tell: "Will you come?"."""
    word, before = text[start:end], text[:start]
    if word.lower() not in _VERB_NAMES:
        return False
    if word.isupper() and before.split() and before.split()[-1].lower() in _SUBJECTS:
        return True
    opens = bool(_SENTENCE_START.search(before))
    if not (opens or word.isupper()) or not (following := _NEXT_WORD.match(text, end)):
        return False
    asks = opens and word.lower() in ("will", "may") and bool(_QUESTION.match(text, end))
    inverted = asks and not following[1].lower().endswith(("s", "ed"))  # not "Will is here?"
    return inverted or following[1].lower() in _AFTER_VERBS


def split_article(phrase: str) -> tuple[str, str]:
    """The definite article that it begins with, with its space, and the rest."""
    end = article.end() if (article := _ARTICLE.match(phrase)) else 0
    return phrase[:end], phrase[end:]


@lru_cache(maxsize=65536)
def has_form_of(phrase: str, text: str) -> bool:
    """Whether the words stand in the text in their order, with any endings, or in compounds."""
    wanted = list(_own_words(phrase))
    if not wanted:
        return phrase in text
    plain = _plain.__wrapped__(text)  # whole texts would crowd the words out of its cache
    if not any(stem in plain for stem in _stems(wanted[-1]) + _stems("".join(wanted))):
        return False
    words = WORD.findall(text)
    if len(wanted) > 1 and any(_is_form("".join(wanted), word) for word in words):
        return True
    if len(wanted) > 1:  # it may have its capital only for being first
        wanted[0] = wanted[0].lower()
    starts = range(len(words) - len(wanted) + 1)
    return any(all(map(_is_form, wanted, words[start:], strict=False)) for start in starts)


@lru_cache(maxsize=4096)
def _own_words(phrase: str) -> tuple[str, ...]:
    return tuple(WORD.findall(split_article(phrase)[1]))


def _is_form(wanted: str, word: str) -> bool:
    plain = _plain(word)
    # The capital tells "Macht" from "macht". A long word may lose it: "vulkanisch".
    cased = not (wanted[0].isupper() and word[0].islower())
    for stem in _stems(wanted):
        if len(stem) >= _IN_COMPOUNDS + (not cased) and stem in plain:
            return True
        longest = 0 if len(stem) < 2 or stem[-1].isdigit() else 2 if len(stem) < 4 else 4
        participle = wanted.islower() and plain.startswith(f"ge{stem}")  # "beamen", "gebeamt"
        if participle or (cased and plain.startswith(stem) and len(plain) - len(stem) <= longest):
            return True
    return False


@lru_cache(maxsize=4096)
def _stems(word: str) -> tuple[str, ...]:
    plain = _plain(word)
    shorter = (_ENDING.sub("", plain), _FLEETING_VOWEL.sub("", plain))
    return (plain, *{stem for stem in shorter if _SHORTEST_STEM <= len(stem) < len(plain)})


@lru_cache(maxsize=16384)
def _plain(word: str) -> str:
    """Without accents, which come and go with inflection: "Stab", "Stäbe"."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_LETTERS)
