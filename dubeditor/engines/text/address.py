"""Formal and informal address."""

import re
from enum import Flag, auto

_INFORMAL = {"de": r"[Dd](u|ich|ir|ein\w*)", "fr": r"[Tt](u|e|oi|on|a|es|(?=['’]))"}
_FORMAL = {
    "de": "Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres",
    "fr": "vous Vous votre Votre vos Vos",
}
# Where those words address someone. At the start of a German sentence, "Sie" may be she or they.
_FORMAL_AFTER = {"de": r"(?<=[^.!?:] )", "fr": r"(?<!rendez-)"}
_DEFERENCE = re.compile(r"\b(mrs?|ms|miss|sir|ma'am|madam|dr|doctor|professor|your \w+ty)\b", re.I)


class Address(Flag):
    NONE = 0
    INFORMAL = auto()
    FORMAL = auto()
    MIXED = INFORMAL | FORMAL


def address_in(text: str, language: str) -> Address:
    address = Address.NONE
    if language in _FORMAL:
        if re.search(rf"\b({_INFORMAL[language]})\b", text):
            address |= Address.INFORMAL
        if re.search(rf"{_FORMAL_AFTER[language]}\b({'|'.join(formal_words(language))})\b", text):
            address |= Address.FORMAL
    return address


def formal_words(language: str) -> list[str]:
    return _FORMAL[language].split()


def shows_deference(source: str) -> bool:
    return bool(_DEFERENCE.search(source))


def leans_informal(source: str, language: str) -> bool:
    """Whether informal address is the better guess. In French it proved no likelier than formal."""
    return language == "de" and not shows_deference(source)
