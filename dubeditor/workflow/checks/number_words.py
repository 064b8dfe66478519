"""Words that mislead a comparison of numbers."""

import re

# Each word may stand for these numbers.
_HINTS = {
    (1,): "a an once single first ein eine einen einem einer un una une uno um uma en ett et een",
    (
        2,
    ): "both twice couple pair double doppelt beide beiden beides paar zweit ambos ambas par doble"
    " entrambi entrambe beiden båda bägge begge",
    (2, 14, 15): "fortnight weeks wochen semaines semanas quinzaine quincena",
    (3,): "thrice triple dritt",
    (6,): "semester semestre",
    (
        6,
        12,
        24,
    ): "dozen dutzend docena docenas douzaine douzaines dozzina dúzia dozijn dussin dusin",
    (7, 8): "week woche semaine semana",
    (10,): "decade decades jahrzehnt década décadas décennie dizaine decena",
    (12, 24): "noon midday midnight mittag mittags mitternacht midi minuit mediodía medianoche",
    (20,): "twenties vingtaine veintena",
    (21,): "veintiún xxi xxie",
    (30,): "thirties trentaine",
    (40,): "forties quarantaine",
    (50,): "fifties cinquantaine",
    (60,): "sixties",
    (70,): "seventies",
    (80,): "eighties",
    (90,): "nineties",
    (100,): "century jahrhundert siècle siglo centaine centaines centenar centenares cientos",
    (1000,): "grand millier milliers",
}
HINTS = {word: values for values, words in _HINTS.items() for word in words.split()}
_ROMAN = "ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
HINTS |= {
    numeral + ending: (value,)
    for value, numeral in enumerate(_ROMAN.split(), start=2)
    for ending in ("", "e")
    if numeral not in ("v", "vi", "x")
}

# text2num would read a number in these.
NO_NUMBER = {
    "da": r"ti stille",
    "de": r"hunderte|tausende|(?:gib|gebt|geben sie|in|außer) (?:gut )?acht|acht geben",
    "en": r"(?:hundred|thousand|[mb]illion)s",
    "es": r"por cien(?:to)?|cientos|miles",
    "fr": r"pour ?cent|(?:de|tout|flambant) neuf|neufs",
    "it": r"per cento",
    "nl": r"in acht",
    "pt": r"por cento",
}
# A two that comes and goes with the idiom, and the Italian "sei" that means "you are".
LOOSE = {
    "2": re.compile(
        r"\b(?:two of|(?:the|you|us|we|these|those|or|in) two|(?:ihr|wir|die|euch|uns) zwei"
        r"|(?:les|tous|toutes|nous|vous) deux|l[oa]s dos)\b"
    ),
    "6": re.compile(r"\bsei\b"),
}
CLOCK = re.compile(
    r"\d ?[:h]|(?<![^\W\d])[ap]\.?m\b"
    r"|\b(?:o.clock|uhr|heures?|horas?|(?:a|son) las|ore|alle|uur|klockan|klokken|kl)\b"
)
FRACTION = re.compile(
    r"\b(?:half|quarters?|halb\w*|\w*viertel\w*|\w+halb|demie?|quarts?|medi[ao]|cuartos?"
    r"|mezz[ao]|quarto|mei[ao]|kwart|halv\w*|kvart\w*)\b"
)
