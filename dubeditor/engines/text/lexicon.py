"""The few facts about languages that the guards need."""

import re
import unicodedata

from dubeditor.script.vocabulary import word_set

WORD = re.compile(r"[^\W\d_]+")

# Between these, a right translation may share most of its words with the source.
_FAMILIES = ("da nb sv", "ca es it pt", "cs pl sk", "hr sl sr", "af nl", "bg ru uk")

# These write a foreign name as it is, with no other alphabet and no case ending.
_KEEPING_NAMES = "af ca da de en es fr id it nb nl pt ro sv vi"

# Said alike in most languages.
_EXCLAMATION = re.compile(
    r"o+k(ay|ey)?|[aeiou]+h+[mp]?|h?m{2,}h?m*|h+m+|u+m+|(h[aeio]){2,}h?|hey+|wo+w|whoa+|o+p+s|s+h+"
    r"|ps+t|la|na|a{2,}|aha|bravo|ciao|amen|bingo|cool|super|taxi|hotel|pardon|whisky|pizza|radio|voilà"
)

# Capitalised in mid-sentence, yet translated.
_COMMON_CAPITALS = word_set(
    """
    mr mrs ms miss mister sir madam ma lady lord dr doctor doc professor captain sergeant colonel
    general major lieutenant commander officer detective inspector agent chief boss coach judge
    president senator governor mayor king queen prince princess majesty highness honor honour
    master father mother dad daddy mom mommy mum mummy mama papa grandma grandpa granny uncle aunt
    auntie brother sister son honey darling sweetheart baby god gods christ jesus heaven hell
    earth moon sun internet christmas easter march may august north south east west polish turkey
    it he she we they you this what how why yes no not
    dios señor señora papá mamá dieu monsieur madame maman dio signore signora deus senhor gud
    """
)


_NEGATIONS = {
    "da": r"ikke|ingen\w*|intet|aldrig|hverken|uden",
    "de": r"nichts?|kein\w*|nie(mals|mand\w*)?|nirgend\w*|weder|ohne|kaum|unmöglich",
    "en": r"not?|\w+n['’]t|cannot|never|nothing|nobody|none|nowhere|neither|without|hardly",
    "es": r"no|nunca|jamás|nada|nadie|ning[uú]n\w*|ni|tampoco|sin",
    "fr": r"pas|jamais|rien|aucune?|nulle?|ni|sans|guère|impossible"
    r"|personne n\w?|n[e'’]\b.* (plus|personne)",
    "it": r"non|mai|niente|nulla|nessun\w*|né|neanche|senza",
    "nb": r"ikke|ingen\w*|intet|aldri|h?verken|uten",
    "nl": r"niets?|geen|nooit|niemand|nergens|noch|zonder",
    "pt": r"não|nunca|jamais|nada|ninguém|nenhum\w*|nem|sem",
    "ro": r"nu|n-\w+|nici\w*|nimic|nimeni|fără",
    "sv": r"inte|ej|inge[nt]\w*|inga|aldrig|varken",
}

_VOWELS = re.compile("[aeiouyæøœаеиоуыэюяіїєαεηιουω]+")

# Letters that a model may lack although the language needs them.
_RARE_LETTERS = {
    "da": "ÅÆØ",
    "de": "ÄÖÜ",
    "es": "ÁÉÍÓÚÑñ¿¡",
    "fr": "ÀÂÇÉÈÊÎÔŒœëï",
    "it": "ÈÀìò",
    "ro": "ĂÂÎȘȚ",
    "sv": "ÅÄÖ",
}


def is_negated(text: str, language: str) -> bool:
    words = _NEGATIONS.get(language)
    return bool(words and re.search(rf"\b(?:{words})\b", text, re.IGNORECASE))


def vowel_groups(text: str) -> int:
    """A rough syllable count, for pieces of words, which cannot be pronounced."""
    return len(_VOWELS.findall(unicodedata.normalize("NFD", text.lower())))


def rare_letters(language: str) -> str:
    return _RARE_LETTERS.get(language, "")


def are_close(source_language: str, target_language: str) -> bool:
    pair = {source_language, target_language}
    return len(pair) == 1 or any(pair <= set(family.split()) for family in _FAMILIES)


def keeps_names(language: str) -> bool:
    return language in _KEEPING_NAMES.split()


def capitalises_nouns(language: str) -> bool:
    return language == "de"


def is_exclamation(word: str) -> bool:
    return bool(_EXCLAMATION.fullmatch(word.lower()))


def is_common_capital(word: str) -> bool:
    return word.lower() in _COMMON_CAPITALS
