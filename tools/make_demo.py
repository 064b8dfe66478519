"""Make the demo scene: its video, its subtitles and its word alignment.

Run `python tools/make_demo.py`. The voices are espeak-ng's, and every time comes from synthesis.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pysrt
from demo_picture import HEIGHT, WIDTH, Moment, draw
from numpy.typing import NDArray
from praatio import textgrid

from dubeditor.paths import RESOURCES
from dubeditor.speech import espeak

FPS = 25
SAMPLE_RATE = 22_050  # espeak-ng's
WORDS_PER_MINUTE = 160
VOICES = {"MIA": "en-us+f3", "LEO": "en-us+m3"}
DOORBELL = "[doorbell rings]"
OFF = "(OFF)"

# Each cue: the silence before it in ms, who speaks each of its dashes, and its text.
SCENE = [
    (800, ["MIA"], "MIA: Leo, where are you?"),
    (500, ["LEO"], f"LEO: {OFF} I am in the garden!"),
    (500, ["MIA"], "MIA: Come here. We have a problem."),
    (700, ["LEO"], "LEO: What happened?"),
    (500, ["MIA"], "MIA: Your mother arrives in 20 minutes,"),
    (300, ["MIA"], "and half of the cake is gone."),
    (700, ["MIA", "LEO"], "- Did you eat it?\n- Of course not!"),
    (600, ["MIA"], "MIA: Then why is there\nchocolate on your shirt?"),
    (800, ["LEO"], "LEO: Well... I think it was the cat."),
    (600, ["MIA"], "MIA: The cat does <i>not</i> use a fork."),
    (500, ["LEO"], "LEO: She is a very clever cat."),
    (500, [], DOORBELL),
    (300, ["MIA"], "MIA: Oh no, she is already here!"),
    (500, ["LEO"], "LEO: Open the door. I have an idea."),
    (500, ["MIA"], "MIA: What will you tell her?"),
    (600, ["LEO"], "LEO: <i>Half a cake for a woman\nwho looks half her age.</i>"),
]
PAUSE_MS = 700  # at "..."
TURN_MS = 350  # between the dashes of a cue
LEAD_MS, LINGER_MS = 40, 180  # a cue's margins around its speech

Sound = NDArray[np.float32]
Interval = tuple[int, int, str]  # start_ms, end_ms, label


@dataclass
class Recording:
    """The scene so far. `now` is the end of the last sound, in ms."""

    now: int = 0
    tracks: dict[str, list[tuple[int, Sound]]] = field(default_factory=lambda: defaultdict(list))
    tiers: dict[str, list[Interval]] = field(default_factory=lambda: defaultdict(list))
    cues: list[Interval] = field(default_factory=list)

    def play(self, track: str, sound: Sound) -> None:
        self.tracks[track].append((self.now, sound))
        self.now += len(sound) * 1000 // SAMPLE_RATE

    def say(self, character: str, phrase: str, gain: float) -> None:
        speech = espeak.synthesise(phrase, VOICES[character], WORDS_PER_MINUTE)
        phones = [
            (self.now + start, self.now + end, sound.strip("ˈˌ"))
            for (start, sound), (end, _) in pairwise(speech.phonemes)
            if sound and end > start
        ]
        self.tiers[f"{character} - words"] += align_words(phrase, VOICES[character], phones)
        self.tiers[f"{character} - phones"] += phones
        self.play(character, gain * np.array(speech.samples, np.float32) / 2**15)
        self.now = phones[-1][1]

    def mix(self, *tracks: str) -> Sound:
        mixed = np.zeros(self.now * SAMPLE_RATE // 1000, np.float32)
        for start_ms, sound in (take for track in tracks for take in self.tracks[track]):
            start = start_ms * SAMPLE_RATE // 1000
            mixed[start : start + len(sound)] += sound
        return mixed


def align_words(phrase: str, voice: str, phones: list[Interval]) -> list[Interval]:
    """Share the timed phones among the words. espeak-ng's word events join "in the" into one."""
    words = re.findall(r"[\w']+", phrase.lower())
    expected = [
        (index, sound.strip("ˈˌ"))
        for index, word in enumerate(words)
        for spoken in espeak.phonemes(word, voice)
        for sound in spoken
    ]
    matcher = SequenceMatcher(None, [sound for _, sound in expected], [p[2] for p in phones])
    owned = defaultdict(list)
    for _, first, last, heard_first, heard_last in matcher.get_opcodes():
        for offset, phone in enumerate(phones[heard_first:heard_last]):
            owned[expected[min(first + offset, max(last - 1, 0))][0]].append(phone)
    return [(owned[index][0][0], owned[index][-1][1], word) for index, word in enumerate(words)]


def doorbell() -> Sound:
    time = np.arange(int(0.7 * SAMPLE_RATE), dtype=np.float32) / SAMPLE_RATE
    chimes = [0.3 * np.sin(2 * np.pi * hertz * time) * np.exp(-6 * time) for hertz in (659, 523)]
    return np.concatenate(chimes)


def record() -> Recording:
    recording = Recording()
    for silence, characters, text in SCENE:
        recording.now += silence
        start = recording.now
        if text == DOORBELL:
            recording.play(DOORBELL, doorbell())
        turns = re.sub(r"^[A-Z]+:|\(.*?\)|<.*?>", "", text).split("\n- ")
        for turn, character in enumerate(characters):
            recording.now += TURN_MS if turn else 0
            for number, phrase in enumerate(turns[turn].split("...")):
                recording.now += PAUSE_MS if number else 0
                recording.say(
                    character, " ".join(phrase.strip("- ").split()), 0.4 if OFF in text else 0.8
                )
        recording.cues.append((start - LEAD_MS, recording.now + LINGER_MS, text))
    recording.now += 1500
    return recording


def write_subtitles(recording: Recording, path: Path) -> None:
    cues = [pysrt.SubRipItem(number, *cue) for number, cue in enumerate(recording.cues, start=1)]
    pysrt.SubRipFile(cues, eol="\n").save(str(path), encoding="utf-8")


def write_alignment(recording: Recording, path: Path) -> None:
    grid = textgrid.Textgrid()
    for name, intervals in recording.tiers.items():
        entries = [(start / 1000, end / 1000, label) for start, end, label in intervals]
        grid.addTier(textgrid.IntervalTier(name, entries, 0, recording.now / 1000))
    grid.save(str(path), format="long_textgrid", includeBlankSpaces=True)


def mouth_openings(sound: Sound) -> Sound:
    """From 0 to 1 for each frame, by loudness."""
    step = SAMPLE_RATE // FPS
    loudness = sound[: len(sound) // step * step].reshape(-1, step).std(axis=1)
    return np.minimum(loudness / np.percentile(loudness[loudness > 0.01], 90), 1)


def write_video(recording: Recording, path: Path) -> None:
    # Leo walks in once his line from off screen has ended.
    entrance = next(end for _, end, text in recording.cues if OFF in text) / 1000 + 1
    mouths = zip(*(mouth_openings(recording.mix(name)) for name in VOICES), strict=True)
    with av.open(str(path), "w", options={"movflags": "faststart"}) as container:
        # A key frame every two seconds keeps seeking quick.
        options = {"crf": "21", "tune": "animation", "g": str(2 * FPS)}
        video = container.add_stream("libx264", FPS, options, width=WIDTH, height=HEIGHT)
        audio = container.add_stream("aac", SAMPLE_RATE, layout="mono", bit_rate=40_000)
        for number, (mia, leo) in enumerate(mouths):
            picture = draw(Moment(number / FPS, number / FPS - entrance, float(mia), float(leo)))
            container.mux(video.encode(av.VideoFrame.from_ndarray(picture, "rgba")))
        sound = av.AudioFrame.from_ndarray(recording.mix(*recording.tracks)[None], "fltp", "mono")
        sound.sample_rate, sound.pts = SAMPLE_RATE, 0
        container.mux([*audio.encode(sound), *audio.encode(), *video.encode()])


def main() -> None:
    folder = RESOURCES / "demo"
    recording = record()
    write_subtitles(recording, folder / "scene.en.srt")
    write_alignment(recording, folder / "scene.TextGrid")
    write_video(recording, folder / "scene.mp4")


if __name__ == "__main__":
    main()
