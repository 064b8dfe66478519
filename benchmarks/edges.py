"""How near the detected edges of lines come to those of a forced alignment.

python -m benchmarks.edges SPEECH MUSIC

SPEECH is a folder of WAV files, each with a TextGrid of its words. MUSIC is a file whose first
eleven seconds have music and no speech.
"""

import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from praatio import textgrid

from dubeditor.media.sound import BLOCK, RATE, Samples, blocks_of
from dubeditor.media.speech import stretches_of
from dubeditor.media.voices import Voices
from dubeditor.media.voicing import Voicing
from dubeditor.media.waveform import Waveform
from dubeditor.script.cue import Span
from dubeditor.script.utterance import PAUSE_MS, Utterance, Word
from dubeditor.speech.syllables import Counter, syllable_counter

NEAR_MS = 150
MUSIC_S = 11
SUBTITLINGS = 50
PADDINGS_MS = (300, 500, 700, 1000)


def sound_of(path: Path) -> Samples:
    return np.concatenate(list(blocks_of(path, lambda _: None)))


def words_of(path: Path) -> list[Word]:
    entries = textgrid.openTextgrid(str(path), False).getTier("words").entries
    return [Word(each.label, round(each.start * 1000), round(each.end * 1000)) for each in entries]


def with_music(speech: Samples, words: Sequence[Word], music: Samples, below_db: int) -> Samples:
    spoken = np.concatenate(
        [speech[w.start_ms * RATE // 1000 : w.end_ms * RATE // 1000] for w in words]
    )
    bed = np.resize(music[RATE : MUSIC_S * RATE], len(speech))
    return speech + bed * (spoken.std() / bed.std() * 10 ** (-below_db / 20))


def voices_in(sound: Samples) -> Voices:
    from dubeditor.media.detector import likelihoods_of

    waveform = Waveform()
    waveform.add(sound)
    likelihoods = likelihoods_of(sound.reshape(-1, BLOCK))
    return Voices(waveform.peaks, stretches_of(likelihoods, waveform.peaks))


def cut_at_pauses(words: Sequence[Word], ends_line: Callable[[], bool]) -> list[list[Word]]:
    lines = [[words[0]]]
    for word in words[1:]:
        if word.start_ms - lines[-1][-1].end_ms >= PAUSE_MS and ends_line():
            lines.append([])
        lines[-1].append(word)
    return lines


def cued(cue: int, words: Sequence[Word], start_ms: int, end_ms: int) -> Utterance:
    text = " ".join(word.text for word in words)
    syllables = syllable_counter("en", Counter.PHONETIC)(text)
    span = Span(cue, start_ms, end_ms, syllables)
    return Utterance(cue, text, syllables, (span,), words=tuple(words))


def padded(words: Sequence[Word], padding_ms: int, overlap: bool) -> list[Utterance]:
    """Every pause ends a line. Cues that may not overlap meet in the middle of the pause."""
    lines = cut_at_pauses(words, lambda: True)
    times = [
        [max(line[0].start_ms - padding_ms, 0), line[-1].end_ms + padding_ms] for line in lines
    ]
    for cue, following in pairwise(times):
        if not overlap and following[0] < cue[1]:
            cue[1] = following[0] = (cue[1] + following[0]) // 2
    return [cued(cue, line, *times[cue]) for cue, line in enumerate(lines)]


def subtitled(words: Sequence[Word], chance: random.Random) -> list[Utterance]:
    """Two pauses in three end a line. Its cue is up to 400 ms early or 100 ms late, and ends up to
    100 ms early or lingers up to a second, until the next begins."""
    lines = cut_at_pauses(words, lambda: chance.random() < 2 / 3)
    starts = [max(line[0].start_ms + chance.randint(-400, 100), 0) for line in lines]
    utterances = []
    for cue, (line, start) in enumerate(zip(lines, starts, strict=True)):
        end = min([line[-1].end_ms + chance.randint(-100, 1000), *starts[cue + 1 :]])
        utterances.append(cued(cue, line, start, end))
    return utterances


def compared(
    voices: Voices, scripts: Iterable[list[Utterance]]
) -> Iterator[tuple[Utterance, Utterance]]:
    """Each line with its aligned times, and with those from the detector."""
    for lines in scripts:
        voicing = Voicing(voices, (line.spans for line in lines))
        for line in lines:
            yield line, Utterance(line.id, "", 0, line.spans, voiced=voicing.of(line.spans))


def report(name: str, pairs: Sequence[tuple[Utterance, Utterance]]) -> None:
    # Positive where speech is left out.
    errors = np.array([(b.start_ms - a.start_ms, a.end_ms - b.end_ms) for a, b in pairs])
    own = np.array(
        [(a.spans[0].start_ms - a.start_ms, a.end_ms - a.spans[0].end_ms) for a, _ in pairs]
    )
    real, heard = (sum(len(pair[side].pauses) for pair in pairs) for side in (0, 1))
    both = sum(
        any(start < other[1] and other[0] < end for other in b.pauses)
        for a, b in pairs
        for start, end in a.pauses
    )
    print(
        f"{name:38} near: {np.mean(abs(errors) <= NEAR_MS):4.0%}"
        f" (cues {np.mean(abs(own) <= NEAR_MS):.0%})  median: {np.median(abs(errors)):3.0f} ms"
        f"  speech cut: {np.mean(errors > NEAR_MS):5.1%}, at most {errors.max()} ms"
        + (f"  pauses: {both / real:.0%} found, {both / max(heard, 1):.0%} real" if real else "")
    )


if __name__ == "__main__":
    os.environ["OMP_THREAD_LIMIT"] = "1"
    music = sound_of(Path(sys.argv[2]))
    for path in sorted(Path(sys.argv[1]).glob("*.wav")):
        speech, words = sound_of(path), words_of(path.with_suffix(".TextGrid"))
        voices = voices_in(speech)
        for name, overlap in (("touching", False), ("overlapping", True)):
            scripts = [padded(words, padding_ms, overlap) for padding_ms in PADDINGS_MS]
            report(f"{path.stem}, padded, {name}", list(compared(voices, scripts)))
        scripts = [subtitled(words, random.Random(seed)) for seed in range(SUBTITLINGS)]
        report(path.stem, list(compared(voices, scripts)))
        for below_db in (15, 5, 0, -5):
            voices = voices_in(with_music(speech, words, music, below_db))
            report(f"{path.stem}, music {below_db} dB below", list(compared(voices, scripts)))
