"""Whether a line addresses its listener formally. A word that could mean either says nothing."""

import re
from dataclasses import dataclass
from functools import cache

_INFORMAL = {
    "da": "du dig din dit dine",
    "de": "du dich dir dein deine deinem deinen deiner deines deins",
    "es": "tú te ti contigo tu tus tuyo tuya tuyos tuyas vos eres estás tienes puedes quieres"
    " sabes has vas crees haces dices necesitas debes piensas",
    "fr": "tu te t' toi ta tes (?<!le\\s)(?<!un\\s)(?<![cd]e\\s)(?<![mst]on\\s)ton",
    "it": "tu ti te tuo tua tuoi tue hai puoi vuoi sai devi stai",
    "nl": "jij jou jouw jezelf",  # "je" is also "one"
    "pt": "tu te ti contigo teu tua teus tuas",
    "sv": "du dig din ditt dina",
}
_FORMAL = {
    "es": "usted ud vd",
    "fr": "(?<!rendez-)(?<!garde-à-)vous votre vos vôtre vôtres",
    "nl": "u uw uzelf",
}
# Only a capital tells these from "she" and "they".
_FORMAL_BY_CAPITAL = {
    "da": "De(?!\\s[A-Z]) Dem Deres",
    "de": "Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres",
    "it": "Lei Suo Suoi Sua Sue",
    "sv": "Ni Er Ert Era",
}
_FORMAL_IF_YOU = {
    "de": r"\b(Sie(?= (?:sind|\w+e[lr]?n|tun)\b(?<!schien))|Ihnen|Ihre[mnrs]?)\b",
    "pt": r"(?i)\b(o senhor|a senhora)\b(?! (?-i:[A-Z]))",
}
_YOU = re.compile(r"\byou(rs?|rself)?\b", re.IGNORECASE)
_OTHERS = re.compile(
    r"\b(she|hers?|they|them|theirs?|its?|these|those|gentleman|lady|man|woman|lord)\b",
    re.IGNORECASE,
)
_SEVERAL = re.compile(
    r"\b(you (guys|all|both|two|three|lot|people|boys|girls|kids)|(both|all|two|each) of you"
    r"|yourselves|y'all|every(one|body)|together|each other|guys|gentlemen|ladies|you and"
    r"|tou(te)?s|deux|trois|vous-mêmes|ensemble|messieurs|mesdames|les (gars|enfants|amis|filles)"
    r"|vous (êtes|étiez|serez) (\w+ )?\w+(és|ées|ts|tes|ls|les|rs|res|us))\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|[„“][^„“”]*[“”]|«[^«»]*»|»[^«»]*«|\([^()]*\)')
_SENTENCE_END = re.compile(r"[.!?…:;]+|\s[-–—]+\s")


@dataclass(frozen=True, slots=True)
class Address:
    """The first word of each form; empty where there is none."""

    informal: str = ""
    formal: str = ""
    clash: bool = False  # one sentence has both

    @property
    def word(self) -> str:
        """Empty unless the line keeps to one form."""
        return "" if self.informal and self.formal else self.informal or self.formal


def has_plural_form(language: str) -> bool:
    """Whether two friends are addressed as one stranger is."""
    return language == "fr"


def address_of(text: str, language: str, source: str = "") -> Address:
    """`language` is the bare code. An English `source` tells "Sie" from "sie"."""
    if language not in _INFORMAL:
        return Address()
    informal, formal, clash = "", "", False
    for sentence in _SENTENCE_END.split(_QUOTED.sub(" ", text.replace("’", "'"))):
        close = _first(_INFORMAL[language], sentence, re.IGNORECASE)
        distant = _formal_word(sentence, language, source)
        informal, formal = informal or close, formal or distant
        clash |= bool(close and distant)
    if has_plural_form(language):
        several = formal and _SEVERAL.search(f"{source}\n{text}")
        return Address(informal, "" if several else formal)
    return Address(informal, formal, clash)


def _formal_word(sentence: str, language: str, source: str) -> str:
    if language in _FORMAL:
        return _first(_FORMAL[language], sentence, re.IGNORECASE)
    after_first_word = re.sub(r"^\W*\w+", "", sentence, count=1)
    if word := _first(_FORMAL_BY_CAPITAL.get(language, ""), after_first_word, re.NOFLAG):
        return word
    found = language in _FORMAL_IF_YOU and re.search(_FORMAL_IF_YOU[language], sentence)
    return found[0] if found and _YOU.search(source) and not _OTHERS.search(source) else ""


def _first(words: str, sentence: str, flags: re.RegexFlag) -> str:
    found = _any_of(words, flags).search(sentence)
    return found[0] if found else ""


@cache
def _any_of(words: str, flags: re.RegexFlag) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split()) or '(?!)'})\b", flags)
