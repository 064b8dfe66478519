"""Give each utterance the aligned words that speak it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import Match, SequenceMatcher

from dubeditor.script.utterance import PAUSE_MS, Utterance, Word
from dubeditor.script.wording import UNSPACED

Alignment = Mapping[str, Sequence[Word]]  # in time order, by speaker; "" for an unnamed one

# How far speech may lie outside its cues. Every line has its narrow look before any has the
# wide one, so that none takes the same words from its neighbour.
_SLACKS_MS = (250, 2000)
# Tokens looked at beyond an utterance's own number. The bound keeps matching linear.
_LOOKAHEAD = 60
_MAX_LOOKAHEAD = 2000
_SPOKEN_NUMBER = 4  # words that a number in digits may take

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_UNSAID = re.compile("['’ʼ\u0300-\u036f]")


def match_words(
    utterances: Sequence[Utterance], alignment: Alignment, timed: bool
) -> list[Utterance] | None:
    """The utterances with their words, or None if the alignment is of some other speech.

    `timed` utterances are looked for near their cues, and others in their order.
    """
    tracks = [_Track(speaker, words) for speaker, words in alignment.items() if words]
    texts = [tokens_of(utterance.source) for utterance in utterances]
    finds = _find_timed(utterances, texts, tracks) if timed else list(_find_in_order(texts, tracks))
    # Either side may cover only a part of the other.
    possible = min(sum(map(len, texts)), sum(len(track.tokens) for track in tracks))
    if 2 * sum(find.matched for find in finds if find) <= possible:
        return None
    return [
        replace(utterance, words=find.words(), character=utterance.character or find.track.speaker)
        if find
        else utterance
        for utterance, find in zip(utterances, finds, strict=True)
    ]


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(_UNSAID.sub("", unicodedata.normalize("NFKD", text.casefold())))


class _Track:
    """One speaker's words as tokens: "ad-lib" is two, however the aligner wrote it."""

    def __init__(self, speaker: str, words: Sequence[Word]) -> None:
        pairs = [(token, word) for word in words for token in tokens_of(word.text) or [""]]
        self.speaker = speaker
        self.tokens = [token for token, _ in pairs]
        self.words = [word for _, word in pairs]
        self.starts = [word.start_ms for word in self.words]
        self.taken: set[int] = set()

    def find(self, text: list[str], start: int, end: int) -> _Find | None:
        """The stretch between two tokens that holds at least half of `text`."""
        free = [i for i in range(start, min(end, len(self.tokens))) if i not in self.taken]
        heard = [self.tokens[i] for i in free]
        blocks = SequenceMatcher(None, text, heard, autojunk=False).get_matching_blocks()[:-1]
        blocks = _without_strays(blocks)
        matched = sum(block.size for block in blocks)
        if not blocks or 2 * matched < len(text):
            return None
        first, last = blocks[0], blocks[-1]
        places = free[first.b : last.b + last.size]
        return _Find(self, places, matched, text[: first.a], text[last.a + last.size :])

    def find_near(self, utterance: Utterance, text: list[str], slack_ms: int) -> _Find | None:
        start = bisect_left(self.starts, utterance.start_ms - slack_ms)
        end = bisect_left(self.starts, utterance.end_ms + slack_ms)
        return self.find(text, start, min(end, start + 2 * len(text) + _LOOKAHEAD))

    def take_beside(self, place: int, step: int, unmatched: list[str]) -> list[int]:
        """Take the free words that stand for text the aligner spelt otherwise ("9", "nine")."""
        places: list[int] = []
        for _ in range(sum(_SPOKEN_NUMBER if token.isdigit() else 1 for token in unmatched)):
            beside = place + step
            if not 0 <= beside < len(self.words) or beside in self.taken:
                break
            earlier, later = sorted((place, beside))
            silence = self.words[later].start_ms - self.words[earlier].end_ms
            if silence >= PAUSE_MS * (1 if len(places) >= len(unmatched) else 3):
                break
            place = beside
            places.append(place)
        self.taken.update(places)
        return places[::step]


@dataclass(frozen=True, slots=True)
class _Find:
    track: _Track
    places: list[int]  # from the first matching token to the last, with all that is said between
    matched: int
    head: list[str]  # the text's tokens before the first match
    tail: list[str]

    def words(self) -> tuple[Word, ...]:
        """To be called once every utterance has taken its matches."""
        before = self.track.take_beside(self.places[0], -1, self.head)
        after = self.track.take_beside(self.places[-1], 1, self.tail)
        return tuple(dict.fromkeys(self.track.words[i] for i in before + self.places + after))


def _without_strays(blocks: list[Match]) -> list[Match]:
    """Drop a word or two at either end that matched far off, in a neighbour's speech."""

    def apart(left: Match, right: Match) -> bool:
        return (right.b - left.b) - (right.a - left.a) > 2 * min(left.size, right.size)

    while len(blocks) > 1 and blocks[0].size <= min(2, blocks[1].size) and apart(*blocks[:2]):
        blocks = blocks[1:]
    while len(blocks) > 1 and blocks[-1].size <= 2 and apart(*blocks[-2:]):
        blocks = blocks[:-1]
    return blocks


def _find_timed(
    utterances: Sequence[Utterance], texts: Sequence[list[str]], tracks: Sequence[_Track]
) -> list[_Find | None]:
    finds: list[_Find | None] = [None] * len(texts)
    for slack in _SLACKS_MS:
        for index, (utterance, text) in enumerate(zip(utterances, texts, strict=True)):
            earlier = finds[index]
            if earlier and earlier.matched == len(text):
                continue
            if earlier:
                earlier.track.taken.difference_update(earlier.places)
            options = [earlier, *(track.find_near(utterance, text, slack) for track in tracks)]
            if best := _best(options, utterance.character):
                best.track.taken.update(best.places)
            finds[index] = best
    return finds


def _best(finds: Sequence[_Find | None], character: str) -> _Find | None:
    return max(
        filter(None, finds),
        key=lambda find: (find.matched, find.track.speaker.casefold() == character.casefold()),
        default=None,
    )


def _find_in_order(texts: Sequence[list[str]], tracks: Sequence[_Track]) -> Iterator[_Find | None]:
    now_ms = missed = 0
    for text in texts:
        finds: list[_Find] = []
        # Each line that is not found widens the look, to get past speech that the script lacks.
        for extra in (2, min(_LOOKAHEAD * (1 + missed), _MAX_LOOKAHEAD)):
            for track in tracks:
                start = bisect_left(track.starts, now_ms)
                find = track.find(text, start, start + 2 * len(text) + extra)
                # A few common words are found anywhere: they count only close at hand.
                if find and find.places[0] - start <= 2 * find.matched**3:
                    finds.append(find)
            if any(find.matched == len(text) for find in finds):
                break
        best = max(finds, key=lambda f: (f.matched, -f.track.starts[f.places[0]]), default=None)
        if best:
            best.track.taken.update(best.places)
            now_ms = best.track.starts[best.places[-1]]
        missed = 0 if best else missed + 1
        yield best
