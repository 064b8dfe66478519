"""Formal and informal address."""

import re
from enum import Flag, auto

# By language: the informal forms and the formal ones.
_FORMS = {
    "de": (r"[Dd](u|ich|ir|ein\w*)", "Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres"),
    "fr": (r"[Tt](u|e|oi|on|a|es|(?='))", "vous Vous votre Votre vos Vos"),
}
_INFORMAL = {language: re.compile(rf"\b(?:{forms[0]})\b") for language, forms in _FORMS.items()}
_FORMAL = {
    # At the start of a German sentence, "Sie" and "Ihr" may be she or they.
    language: re.compile(
        rf"{'(?<=[^.!?] )' * (language == 'de')}\b(?:{forms[1].replace(' ', '|')})\b"
    )
    for language, forms in _FORMS.items()
}
_DEFERENCE = re.compile(r"\b(mrs?|ms|miss|sir|ma'am|madam|dr|doctor|professor|your \w+ty)\b", re.I)


class Address(Flag):
    NONE = 0
    INFORMAL = auto()
    FORMAL = auto()
    MIXED = INFORMAL | FORMAL


def address_in(text: str, language: str) -> Address:
    if language not in _FORMS:
        return Address.NONE
    informal = Address.INFORMAL if _INFORMAL[language].search(text) else Address.NONE
    return informal | (Address.FORMAL if _FORMAL[language].search(text) else Address.NONE)


def formal_words(language: str) -> list[str]:
    return _FORMS[language][1].split()


def shows_deference(source: str) -> bool:
    return bool(_DEFERENCE.search(source))


def leans_informal(source: str, language: str) -> bool:
    """Whether informal address is the better guess. In French it proved no likelier than formal."""
    return language == "de" and not shows_deference(source)
