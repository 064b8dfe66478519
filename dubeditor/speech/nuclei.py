"""Count a word's syllable nuclei: espeak-ng's vowels, corrected by each language's phonology."""

import re
import unicodedata
from dataclasses import dataclass

from dubeditor.speech import espeak
from dubeditor.speech.languages import Language

# espeak-ng's Danish has a Greek epsilon among its IPA.
_V = "[aeiouyæøœɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻε]"
_C = rf"(?:(?!{_V})\S)+"
_SYLLABIC, _NON_SYLLABIC = "\u0329", "\u032f"
NUCLEUS = re.compile(rf"{_V}(?!{_NON_SYLLABIC})|{_SYLLABIC}")


@dataclass(frozen=True)
class _Rules:
    """Regular expressions. Those on phonemes see "d ˈi a": spaced, with main stress only."""

    split: str = ""  # phonemes: each match holds one syllable more than it has vowels
    merge: str = ""  # phonemes: each match holds one fewer
    respell: tuple[tuple[str, str], ...] = ()  # spelling that espeak-ng would misread
    mute_e: str = ""  # spelling: a vowel that counts although espeak-ng may drop it
    clitic: str = ""  # spelling: a word without a vowel, said as part of the next
    vowel_letter: str = ""  # spelling: for alphabets with exactly one such letter a syllable


# An unstressed i or u beside another vowel is a glide.
_DIPHTHONG = rf" [iuɪʊ] ˈ?{_V}|{_V} [iu](?= )"
_SLAVIC_CONSONANT = "[^aeiouyáäéěíóôúůýаеиоу'-]"
_FRENCH_CONSONANT = "[bcçdfghjklmnpqrstvz]"
_FRENCH_VOWEL = "[aeiouyàâéèêëîïôùûœ]"

_CZECH_AND_SLOVAK = _Rules(
    respell=((rf"(?<={_SLAVIC_CONSONANT})(?=[rlŕĺ](?![rl])(?:{_SLAVIC_CONSONANT}|$))", "e"),),
    clitic="[ksvz]",
)
_SERBO_CROATIAN = _Rules(split=rf"(?:^| {_C}) ˈ?[rɾ]ː?(?= {_C} )", clitic="[ksкс]")
_RULES = {
    "bg": _Rules(vowel_letter="[аеиоуъюяѝ]", clitic="[вс]"),
    "cs": _CZECH_AND_SLOVAK,
    "da": _Rules(
        # espeak-ng doubles the a of "tablet" and "klaret", makes a vowel of the v of "hav"...
        merge=r"a a |ɑ \??ɑ ə|ɑ ʔ?[ui](?= )",
        # ...and swallows the e of "tyve" and the -er of "skruer".
        split=r"ː [wʋjð] $|[iuy]ː ɐ̯",
    ),
    # espeak-ng slips a vowel into "Gnade", and makes one of the r in "gehorsam".
    "de": _Rules(merge="ɔ ɜ", respell=(("gn", "kn"),)),
    "en": _Rules(
        # "ri-ot", "li-ar" and "stadi-um", but not "fire-man", "milli-on" or "the-ory".
        split=r"aɪə|aɪɚ(?=(?: z)? $)|(?<!ˈ)(?<![lnʃʒ] )iə(?! ɹ)|ˈiə(?= [^ɹl]| $)",
        merge="[nʃ] ɪ ə",  # "conve-nient"
    ),
    "es": _Rules(merge=_DIPHTHONG, respell=((r"^[pt](?=s[aeiouáéíóú])", ""),)),
    "et": _Rules(merge=rf"{_V}ː? {_V}"),
    "fr": _Rules(
        # "nuit" and "tuer" have a glide, "cru-el" does not.
        merge=rf"y(?= ˈ?i)|(?<![pbtdkɡfv] [ʁl] )[yu](?= ˈ?{_V})",
        respell=(("-y$", "-i"),),  # "vas-y": the pronoun, not the letter's name
        mute_e=(
            rf"(?:(?<={_FRENCH_CONSONANT})|(?<=[gq]u))e"
            rf"(?=(?:{_FRENCH_CONSONANT}|ch|[bcdfgptv][lr]){_FRENCH_VOWEL})"
        ),
    ),
    "hr": _SERBO_CROATIAN,
    "is": _Rules(merge=" ə"),
    "it": _Rules(merge=_DIPHTHONG),
    "lt": _Rules(merge="[ʊu] ˈ?o|[ɪi] ˈ?e"),
    "nb": _Rules(merge="ɛː ɪ"),  # "jeg"
    "pl": _Rules(clitic="[wz]"),
    "pt": _Rules(merge="ɾ ə"),  # the release of a tap, as in Brazilian "porta"
    "ru": _Rules(vowel_letter="[аеёиоуыэюя]", clitic="[бвжкс]"),
    "sk": _CZECH_AND_SLOVAK,
    "sl": _Rules(clitic="[hksvz]"),
    "sr": _SERBO_CROATIAN,
    "sv": _Rules(
        # Vowel digraphs and a silent final e occur in loans and names, which espeak-ng reads
        # letter by letter. The exceptions are seams: "o-uträttad", "be-undra", "förse-else".
        respell=(
            ("(?<!^)ou|(?<!^k)(?<!^)oo", "o"),
            ("(?<=[aeo])y|(?<=a)i(?![sv])|(?<=e)i(?![ns])|^y(?=[aeou])", "j"),
            ("(?<=[ae])(?<![bg]e)u(?!m$|t)", "v"),
            ("ee(?![lnr])", "i"),
            (r"([^aeiouyåäö])\1ie$", r"\1i"),
            ("([aeiouy][^aeiouyåäö]+(?:ag|in))e$", r"\1"),
            ("tionde", "tiånde"),  # the ordinal's ending, not the suffix
        ),
    ),
    "uk": _Rules(vowel_letter="[аеєиіїоуюя]", clitic="[бвжзй]"),
}
_NO_RULES = _Rules()
_RESPELL_ANYWHERE = (
    (r"(?!iii(?!i))([aeiouyà-æè-ïò-öø-ü])\1{2,}", r"\1"),  # "nooo", but not Romanian "copiii"
    ("(?<=[aeo])ww+", "w"),
    ("^mc", "mac"),
)


def count_word(word: str, language: Language) -> int:
    """The syllables of an ordinary word in lower case."""
    rules = _RULES.get(language.base, _NO_RULES)
    if re.fullmatch(rules.clitic, word):
        return 0
    if len(word) == 1 and unicodedata.normalize("NFD", word)[0] in "aeiouy":
        return 1  # espeak-ng would name the letter: "e agudo" for Portuguese "é"
    if vowels := _matches(rules.vowel_letter, word):
        return vowels
    for spelling, replacement in (*_RESPELL_ANYWHERE, *rules.respell):
        word = re.sub(spelling, replacement, word)
    syllables = count_nuclei(word, language)
    if _matches(rules.mute_e, word):
        syllables = max(syllables, count_nuclei(re.sub(rules.mute_e, "é", word), language))
    return max(syllables, 1)


def count_nuclei(text: str, language: Language) -> int:
    """The syllables of a word, number, letter or symbol just as espeak-ng reads it."""
    rules = _RULES.get(language.base, _NO_RULES)
    total = 0
    for word in espeak.phonemes(text, language.voice):
        sounds = unicodedata.normalize("NFD", f" {' '.join(word)} ").replace("ˌ", "")
        total += sum(1 for phoneme in sounds.split() if NUCLEUS.search(phoneme))
        total += _matches(rules.split, sounds) - _matches(rules.merge, sounds)
    return total


def _matches(pattern: str, text: str) -> int:
    return len(re.findall(pattern, text)) if pattern else 0
