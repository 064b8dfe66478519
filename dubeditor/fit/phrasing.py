"""Cut a source and its dub where the original pauses."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, chain, pairwise

from dubeditor.script.cue_text.breaking import HELD, divide
from dubeditor.script.pause_marks import MARK, marked_phrases
from dubeditor.script.utterance import Utterance
from dubeditor.speech.syllables import SyllableCounter
from dubeditor.speech.words import WORD


def source_phrases(utterance: Utterance, language: str, count: SyllableCounter) -> list[str]:
    """What is said in each of its phrases: by the aligned words, or else by their lengths."""
    phrases, source = utterance.phrases, utterance.source
    if len(phrases) == 1 or not utterance.words:
        return _divide(source, [end - start for start, end in phrases], language, count)
    cuts = [0, *_cuts_at_pauses(utterance), len(source)]
    return [source[start:end].strip() for start, end in pairwise(cuts)]


def _cuts_at_pauses(utterance: Utterance) -> Iterator[int]:
    """An aligner spells out numbers, and hears words that the script lacks."""
    source = utterance.source
    written = list(WORD.finditer(source))
    heard = [(each, word.start_ms) for word in utterance.words for each in WORD.findall(word.text)]
    steps = SequenceMatcher(
        a=[_plain(each) for each, _ in heard], b=[_plain(w[0]) for w in written], autojunk=False
    ).get_opcodes()
    places = [
        first + (index - start) * (last - first) // (end - start)
        for _, start, end, first, last in steps
        for index in range(start, end)
    ]
    for _, resumed_ms in utterance.pauses:
        later = (at for at, (_, ms) in zip(places, heard, strict=True) if ms >= resumed_ms)
        place = next(later, len(written))
        if place in (0, len(written)):
            yield len(source) if place else 0
        else:  # an opening quotation mark or "¿" goes with the word after it
            start = written[place].start()
            yield source.rfind(" ", written[place - 1].end(), start) + 1 or start


def _plain(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


def dub_phrases(
    text: str, budgets: Sequence[int], language: str, count: SyllableCounter
) -> list[str]:
    """One part of `text` for each budget. Every mark in it holds, and the rest is proposed.

    With too few marks, each stands for the pause that it is nearest to. With too many, those that
    are left over stay inside their parts.
    """
    parts = marked_phrases(text)
    said = list(accumulate(map(count, parts)))
    # A short dub may still be being typed, so only a long one is scaled to its budget.
    scale = max(1, said[-1] / max(1, sum(budgets)))
    due = [scale * syllables for syllables in accumulate(budgets)]
    if len(parts) >= len(budgets):
        return [f" {MARK} ".join(parts[run]).strip() for run in _runs(said, due)]
    return [
        phrase
        for part, run in zip(parts, _runs(due, said), strict=True)
        for phrase in _divide(part, budgets[run], language, count)
    ]


def with_marks(text: str, parts: Sequence[str]) -> str:
    """`text` with a mark between each two of its `dub_phrases`. Those it has stay as they are."""
    marked, done = "", 0
    for part in filter(None, chain.from_iterable(map(marked_phrases, parts))):
        start = text.index(part, done)
        between = text[done:start]
        marked += (f" {MARK} " if done and MARK not in between else between) + part
        done = start + len(part)
    return marked + text[done:]


def _runs(ends: Sequence[float], targets: Sequence[float]) -> list[slice]:
    """Group pieces, given by where they end, into one run for each target, ending near it."""
    cuts = [0]
    for index, target in enumerate(targets[:-1]):
        places = range(cuts[-1] + 1, len(ends) - (len(targets) - index - 2))
        cuts.append(min((abs(ends[cut - 1] - target), cut) for cut in places)[1])
    return [slice(*run) for run in pairwise([*cuts, len(ends)])]


def _divide(text: str, shares: Sequence[int], language: str, count: SyllableCounter) -> list[str]:
    first, *rest = divide(text, shares, language, count)
    return [text if first == HELD else first, *("" if part == HELD else part for part in rest)]


def apportion(total: int, shares: Sequence[int]) -> list[int]:
    """Whole numbers that add up to `total`, in the proportion of `shares`."""
    ends = list(accumulate(shares if any(shares) else [1] * len(shares)))
    edges = [0, *(round(total * end / ends[-1]) for end in ends)]
    return [end - start for start, end in pairwise(edges)]
