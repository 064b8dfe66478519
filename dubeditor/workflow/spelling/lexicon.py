"""A Hunspell dictionary, and the spoken forms that such dictionaries lack."""

import re
import unicodedata
from pathlib import Path

from hunspell import Hunspell

MOST_SUGGESTIONS = 6

_CLITICS = re.compile(r"(?:se)?(?:te)?(?:me|nos|os)?(?:l[aeo]s?)?")
_ACCENTED = re.compile("[áéíóú]")
# The accent stays where the verb alone is stressed: cómpra-telo, dár-melo, dá-selo.
_STRESSED_VERB = re.compile(
    r"[^áéíóú]*[áéíóú][iu]?[^aeiou]*[iu]?(?:[aeo]|[ae]n|[ae]?mos)|[^áéíóú]*[áéí]r|[^aeiou]+[áéíó]n?"
)
_PLAIN = str.maketrans("áéíóú", "aeiou")


class Lexicon:
    def __init__(self, dictionary: Path, language: str) -> None:
        """`language` is the bare code."""
        self._language = language
        self._hunspell = Hunspell(dictionary.stem, str(dictionary.parent), system_encoding="UTF-8")

    def knows(self, word: str) -> bool:
        word = _plain(word)
        if self._spells(word):
            return True
        if self._language == "de":  # geht's, wär's
            stems = (word[:-2], f"{word[:-2]}e") if word.lower().endswith("'s") else ()
            return any(map(self._spells, stems))
        return self._language == "es" and self._is_verb_with_clitics(word.lower())

    def suggestions(self, word: str) -> list[str]:
        try:
            found = self._hunspell.suggest(_plain(word))
        except UnicodeEncodeError:
            return []
        mark = "’" if "’" in word else "'"
        whole = (each for each in found if each and not each.endswith("-"))
        return [re.sub("['’]", mark, each) for each in whole][:MOST_SUGGESTIONS]

    def _spells(self, word: str) -> bool:
        try:
            return bool(self._hunspell.spell(word))
        except UnicodeEncodeError:  # a letter that the dictionary's code page lacks
            return False

    def _is_verb_with_clitics(self, word: str) -> bool:
        for cut in range(2, len(word) - 1):
            verb, clitics = word[:cut], word[cut:]
            if _CLITICS.fullmatch(clitics):
                if verb.endswith("mo") and clitics.startswith(("nos", "se")):
                    verb += "s"  # vámonos
                after_accent = _ACCENTED.split(word)[-1]
                needs_accent = len(re.findall("[aeiou]+", after_accent)) >= 2
                stressed = needs_accent and _STRESSED_VERB.fullmatch(verb)
                if stressed and self._spells(verb.translate(_PLAIN)):
                    return True
        return False


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("’", "'")
