"""How a search is made to obey the glossary.

A model that only has to include a word keeps its own word too, and puts the other anywhere. So it
is shown the source with the translation already in its place, and builds the sentence around it.
"""

import re
from dataclasses import replace

from dubeditor.script.candidate import Request
from dubeditor.script.glossary.terms import Glossary, Mention, mentions
from dubeditor.script.glossary.words import split_article
from dubeditor.script.phrases import places_of

_THE = re.compile(r"\bthe\s+$", re.IGNORECASE)


def steered(request: Request, glossary: Glossary) -> tuple[Request, list[str]]:
    """With the terms that candidates should have. A word that the line avoids frees it of a term.

    No search can insist on a plural or a possessive, whose form is not known.
    """
    if not glossary:
        return request, []
    source, text, done = request.text, "", 0
    required, terms = list(request.required), []
    for mention in mentions(glossary, source):
        term, said = mention.term, source[mention.start : mention.end]
        if any(places_of(phrase, term.wording) for phrase in request.banned):
            continue
        text, done = text + source[done : mention.start], mention.end
        text = _with_translation(text, said, mention) if term.target else text + said
        terms.append(term.wording)
        if not mention.inflected:
            wanted = split_article(term.target or (term.source if said.isupper() else said))[1]
            if wanted.casefold() not in map(str.casefold, required):
                required.append(wanted)
    if not terms:
        return request, terms
    text += source[done:]
    # The engine knows a shouted line by its having no small letter.
    text = text.upper() if source.isupper() else text
    return replace(request, text=text, required=tuple(required)), terms


def _with_translation(before: str, said: str, mention: Mention) -> str:
    """One article stays. The translation's is the better one, as it shows the gender."""
    term = mention.term
    article, words = split_article(term.target)
    if mention.plural:  # the model finds the target's own plural more often than not
        words += "es" if words.endswith("s") else "s"
    # The "Los" of "Los Angeles" goes with the name; a "the" may be the sentence's.
    if (own := split_article(term.source)[0]) and (article or _THE.match(own)):
        before += said[: len(own)]
    previous = _THE.search(before)
    if article and not (own or previous) and term.target[0].isupper():  # "El Paso"
        words = article + words
    elif article and previous and not mention.inflected:
        article = article.capitalize() if previous[0][0].isupper() else article.lower()
        return before[: previous.start()] + article + words
    if said[0].isupper() and term.source[0].islower():
        words = words[0].upper() + words[1:]
    return before + words
