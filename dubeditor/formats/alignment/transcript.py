"""What every kind of alignment file is read into, and the script that it makes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS, MAX_HOURS, TOO_LONG, clean
from dubeditor.formats.subtitles.tags import voice_tag
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.alignment import Alignment
from dubeditor.script.cue_text.building import MAX_GAP_MS
from dubeditor.script.cue_text.markup import escape
from dubeditor.script.timecode import timecode
from dubeditor.script.utterance import Word
from dubeditor.script.vocabulary import is_title
from dubeditor.script.wording import CLOSERS, UNSPACED, join_words

MAX_WORDS = 500_000
MAX_SECONDS = MAX_HOURS * 3600

_LONGEST_CUE_MS = 8000
_MOST_WORDS = 60
_UNTIMED_WORD_MS = 300
_SILENCE = re.compile(r"sil|sp|!?SIL|<(?:eps|sil|p:|/?s|noise)>|\{\w+\}|\[(?!bracketed)\w+\]|\W*")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_UNKNOWN = re.compile(r"<unk>|<UNK>|spn|\[bracketed\]")
_SENTENCE_END = re.compile(r"(?:(?<!\.)\.|[?!。？！؟।])$")


@dataclass(frozen=True, slots=True)
class Passage:
    """One speaker's words in order. No cue reaches from one passage into another."""

    speaker: str
    words: Sequence[Word]


@dataclass(frozen=True, slots=True)
class Transcript:
    aligned: Sequence[Passage]  # word by word
    written: Sequence[Passage]  # for the script; a "word" may be a phrase with no finer times
    language: str | None = None

    def alignment(self) -> Alignment:
        speakers: defaultdict[str, list[Word]] = defaultdict(list)
        for passage in self.aligned:
            speakers[passage.speaker] += passage.words
        return {speaker: in_order(words) for speaker, words in speakers.items() if words}

    def cues(self) -> list[Cue]:
        cues = [
            Cue(words[0].start_ms, max(word.end_ms for word in words), markup)
            for passage in self.written
            for sentence in _sentences(passage.words)
            for words in _breaths(sentence)
            if (markup := _markup(passage.speaker, words))
        ]
        return sorted(cues, key=lambda cue: cue.start_ms)


def timed_word(path: Path, text: str, start: float, end: float, place: str) -> Word:
    """From seconds. A time before the start of the film becomes zero."""
    if not (abs(start) <= MAX_SECONDS and abs(end) <= MAX_SECONDS):
        raise FileError(path, f"a time is not within {MAX_HOURS:,} hours", place)
    if end < start:
        raise FileError(path, f"“{text.strip()[:30]}” ends before it starts", place)
    return Word(one_line(text), round(max(start, 0) * 1000), round(max(end, 0) * 1000))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def is_silence(label: str) -> bool:
    """Whether an aligner's label marks a silence or a noise."""
    return _SILENCE.fullmatch(label.strip()) is not None


def in_order(words: Iterable[Word]) -> list[Word]:
    """By time and without doubles. Words that start together stay as they were given."""
    return sorted(dict.fromkeys(words), key=lambda word: word.start_ms)


def check_word_count(path: Path, count: int) -> None:
    if count > MAX_WORDS:
        raise FileError(path, f"the alignment has more than the limit of {MAX_WORDS:,} words")


def check_length(path: Path, text: str, start_ms: int) -> None:
    if len(text) > MAX_CUE_CHARACTERS:
        raise FileError(path, f"the text {TOO_LONG}", f"at {timecode(start_ms)}")


def interpolated(words: Sequence[Word | str], start_ms: int, end_ms: int | None) -> list[Word]:
    """Time the words that are only text, between their neighbours or the given bounds."""
    timed: list[Word] = []
    for untimed, group in groupby(enumerate(words), key=lambda pair: isinstance(pair[1], str)):
        run = list(group)
        if not untimed:
            timed += [word for _, word in run if isinstance(word, Word)]
            continue
        after = words[run[-1][0] + 1] if run[-1][0] + 1 < len(words) else None
        usual = _UNTIMED_WORD_MS * len(run)
        start = timed[-1].end_ms if timed else start_ms
        end = after.start_ms if isinstance(after, Word) else end_ms or start + usual
        start = min(start, end) if not timed else start
        end = max(start, end)
        # In a long silence the words stay with the sentence that they belong to.
        if end - start > usual + MAX_GAP_MS and (timed or after):
            if timed and not (after and _ends_sentence(timed[-1].text)):
                end = start + usual
            else:
                start = end - usual
        times = [start + (end - start) * done // len(run) for done in range(len(run) + 1)]
        timed += [
            Word(one_line(str(text)), *time)
            for (_, text), time in zip(run, pairwise(times), strict=True)
        ]
    return timed


def whole_words(pieces: Iterable[tuple[str, Word]]) -> list[Word]:
    """Join each piece that is written without a leading space to the last: " 3" and ".5"."""
    words: list[list[Word]] = []
    for written, piece in pieces:
        if words and not written[:1].isspace() and not is_unspaced(written):
            words[-1].append(piece)
        else:
            words.append([piece])
    return [_joined(word) for word in words]


def is_unspaced(text: str) -> bool:
    return _UNSPACED.match(text) is not None


def _joined(pieces: Sequence[Word]) -> Word:
    """Punctuation that is a token of its own is often timed over the silence after it."""
    heard = [piece for piece in pieces if any(map(str.isalnum, piece.text))] or pieces
    text = "".join(piece.text for piece in pieces)
    return Word(text, heard[0].start_ms, max(piece.end_ms for piece in heard))


def _ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip(CLOSERS + " ")[-2:]) is not None and not is_title(text)


def _sentences(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    first = 0
    for index, (word, following) in enumerate(pairwise(words), 1):
        ends = _ends_sentence(word.text) and not following.text[:1].islower()
        if ends or following.start_ms - word.end_ms >= MAX_GAP_MS:
            yield words[first:index]
            first = index
    if words:
        yield words[first:]


def _breaths(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Cut what is too long for a cue at its longest pauses, where a comma counts as one."""

    def pause(index: int) -> int:
        comma = MAX_GAP_MS // 4 if words[index - 1].text.endswith((",", ";", ":", "，")) else 0
        return words[index].start_ms - words[index - 1].end_ms + comma

    first = 0
    while first < len(words):
        end = first + 1
        while (
            end < min(len(words), first + _MOST_WORDS)
            and words[end].end_ms - words[first].start_ms <= _LONGEST_CUE_MS
        ):
            end += 1
        if end < len(words):  # the latest of equal pauses, and none that leaves a scrap
            latest = max(min(end, len(words) - 3), first + 1)
            end = max(range(latest, min(first + (end - first) // 4, latest - 1), -1), key=pause)
        yield words[first:end]
        first = end


def _markup(speaker: str, words: Sequence[Word]) -> str:
    text = join_words("…" if _UNKNOWN.fullmatch(word.text) else word.text for word in words)
    return voice_tag(speaker) + escape(text) if text.strip("… ") else ""
