"""Cut a dub where a reader expects it: over its cues, and into the lines of each."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from dubeditor.script.cue_text.markup import TAG, strip_tags
from dubeditor.script.cue_text.speakers import DASHES
from dubeditor.script.vocabulary import is_title, leaning_words, opening_words
from dubeditor.script.wording import CLOSERS, UNSPACED, width
from dubeditor.speech.syllables import SyllableCounter

LINE_WIDTH = 42
# Fills a cue for which a short dub has no word left.
HELD = "…"

# Japanese lines may not begin with a small kana or a length mark.
_NO_START = "ーぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_BOUNDARY = re.compile(
    rf"""(?P<tag>{TAG.pattern.replace(" ", "[ ]")}) | [ ]+
       | (?<=[{UNSPACED}，。、！？；：」』）》…])(?=[{UNSPACED}「『（《])(?![{_NO_START}])
       | (?<=[，。、！？；：])(?=\w)
    """,
    re.VERBOSE,
)
_LEADS = re.compile(r"[«¿¡(\[„“]+ *")

# How much better a cut reads, in syllables of imbalance that it is worth.
_SENTENCE, _CLAUSE, _PHRASE, _TORN = 4.0, 2.5, 1.0, -2.5
_COLUMNS_PER_SYLLABLE = 3


def divide(text: str, shares: Sequence[int], language: str, count: SyllableCounter) -> list[str]:
    """One part of `text` for each share, with syllables in about their proportion."""
    if len(shares) == 1:
        return [text]
    words = words_of(text)
    if len(words) <= len(shares):
        return [word.strip() for word in words] + [HELD] * (len(shares) - len(words))
    spoken = list(accumulate((max(count(word), 1) for word in words), initial=0))
    due = list(accumulate(max(share, 1) for share in shares))
    merits = cut_merits(words, language)
    cuts = [0]
    for index, share in enumerate(due[:-1]):
        target = spoken[-1] * share / due[-1]
        places = range(cuts[-1] + 1, len(words) - (len(shares) - index - 2))
        cuts.append(min((abs(spoken[cut] - target) - merits[cut], cut) for cut in places)[1])
    return ["".join(words[start:end]).strip() for start, end in pairwise([*cuts, len(words)])]


def break_lines(markup: str, language: str) -> str:
    """One line if it fits, or else two of about the same width."""
    if width(strip_tags(markup)) <= LINE_WIDTH or len(words := words_of(markup)) < 2:
        return markup
    shown = [strip_tags(word) for word in words]
    columns = list(accumulate(map(width, shown), initial=0))
    merits = cut_merits(shown, language)

    def cost(cut: int) -> float:
        upper = columns[cut] - shown[cut - 1].endswith(" ")
        lower = columns[-1] - columns[cut]
        overflow = max(upper, lower, LINE_WIDTH) - LINE_WIDTH
        return abs(upper - lower) / 2 / _COLUMNS_PER_SYLLABLE + 2 * overflow - merits[cut]

    cut = min(range(1, len(words)), key=cost)
    return f"{''.join(words[:cut]).rstrip()}\n{''.join(words[cut:])}"


def words_of(markup: str) -> list[str]:
    """The pieces between possible cuts, each with the space that follows it.

    Marks that stand alone, such as French "?" and "«", stay with the word they belong to.
    """
    cuts = [match.end() for match in _BOUNDARY.finditer(markup) if not match["tag"]]
    words: list[str] = []
    lead = ""
    for start, end in pairwise([0, *cuts, len(markup)]):
        piece = markup[start:end]
        shown = strip_tags(piece)
        if any(map(str.isalnum, shown)):
            words.append(lead + piece)
            lead = ""
        elif lead or not words or _LEADS.fullmatch(shown):
            lead += piece
        else:
            words[-1] += piece
    return [*words[:-1], "".join(words[-1:]) + lead]


def cut_merits(words: Sequence[str], language: str) -> list[float]:
    """How well a cut before each word reads."""
    leaning, opening = leaning_words(language), opening_words(language)
    merits = [0.0]
    bracketed = False
    for word, following in pairwise(word.strip() for word in words):
        if brackets := re.findall(r"[][()]", word):
            bracketed = brackets[-1] in "[("
        last = word.rstrip(CLOSERS + " ")[-1:] or word[-1]
        if bracketed or is_title(word) or word.lower() in leaning or word.isdigit():
            merits.append(_TORN)
        elif last in ".?!…。？！" and not following[0].islower():
            merits.append(_SENTENCE)
        elif last in ".?!…,;:，、；：،" + DASHES or word[-1] in ")]":
            merits.append(_CLAUSE)
        elif word.lower() in opening:
            merits.append(_TORN / 2)
        else:
            merits.append(_PHRASE if following.lower() in leaning | opening else 0.0)
    return merits
