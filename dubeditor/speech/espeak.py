"""espeak-ng through ctypes: text to phonemes, and text to sound in memory.

The library keeps its state in globals and holds one voice at a time, so every call takes one lock.
"""

import ctypes
import os
import re
import sys
import threading
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import espeakng_loader

from dubeditor.errors import DubError

# From speak_lib.h.
_OUTPUT_SYNCHRONOUS = 2  # samples go to the callback, and no audio device is opened
_PHONEME_EVENTS_IN_IPA = 0x0003
_DONT_EXIT = 0x8000
_CHARS_UTF8 = 1
_POSITION_CHARACTER = 1
_PARAMETER_RATE = 1
_EVENT_END_OF_LIST, _EVENT_WORD, _EVENT_PHONEME = 0, 1, 7
_SEPARATOR = "_"
_SEPARATED_IPA = 0x02 | ord(_SEPARATOR) << 8

# In bytes. The library cuts a longer path to its data short, and then finds no voice.
_LONGEST_PATH = 229 if sys.platform == "win32" else 159

# A loan word comes back as "(en)_w_ˈiː_k_(fr)".
_LANGUAGE_SWITCH = re.compile(r"\([^)]*\)")


class _Event(ctypes.Structure):
    class _Id(ctypes.Union):
        _fields_ = (("name", ctypes.c_char_p), ("phoneme", ctypes.c_char * 8))

    _fields_ = (
        ("type", ctypes.c_int),
        ("unique_identifier", ctypes.c_uint),
        ("text_position", ctypes.c_int),
        ("length", ctypes.c_int),
        ("audio_position", ctypes.c_int),
        ("sample", ctypes.c_int),
        ("user_data", ctypes.c_void_p),
        ("id", _Id),
    )


_Callback = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.POINTER(_Event)
)


@dataclass
class Speech:
    """Synthesised sound, and when each of its words and phonemes starts."""

    sample_rate: int
    samples: array[int] = field(default_factory=lambda: array("h"))  # mono, 16 bits
    words: list[tuple[int, int]] = field(default_factory=list)  # (start_ms, index into the text)
    phonemes: list[tuple[int, str]] = field(default_factory=list)  # (start_ms, IPA); a pause is ""


class _Espeak:
    def __init__(self) -> None:
        folder = espeakng_loader.get_data_path()
        if len(os.fsencode(folder)) > _LONGEST_PATH:
            raise DubError(
                f"espeak-ng cannot read its voices from so long a path as {folder}."
                " Move dubeditor to a folder with a shorter one."
            )
        self.library = ctypes.CDLL(espeakng_loader.get_library_path())
        self.library.espeak_TextToPhonemes.restype = ctypes.c_char_p
        self.sample_rate: int = self.library.espeak_Initialize(
            _OUTPUT_SYNCHRONOUS,
            0,
            os.fsencode(folder),
            _PHONEME_EVENTS_IN_IPA | _DONT_EXIT,
        )
        self.voice = ""

    def select(self, voice: str) -> None:
        if voice == self.voice:
            return
        self.voice = ""
        if self.library.espeak_SetVoiceByName(voice.encode()):
            folder = espeakng_loader.get_data_path()
            raise DubError(f'espeak-ng cannot load the voice "{voice}" from {folder}.')
        # The change waits in a ring of 170 commands that only speaking empties. Left to fill, it
        # leaks each voice that it overwrites, and cuts or mutes the next speech.
        self.speak(" ")
        self.voice = voice

    def speak(self, text: str) -> Speech:
        encoded = text.encode()
        speech = Speech(self.sample_rate)
        callback = _Callback(partial(_collect, speech))
        self.library.espeak_SetSynthCallback(callback)
        size = ctypes.c_size_t(len(encoded) + 1)
        if self.library.espeak_Synth(
            encoded, size, 0, _POSITION_CHARACTER, 0, _CHARS_UTF8, None, None
        ):
            raise DubError(f'espeak-ng cannot speak "{text}".')
        return speech


_espeak = cache(_Espeak)
_lock = threading.Lock()


@contextmanager
def _speaking(voice: str) -> Iterator[_Espeak]:
    with _lock:
        espeak = _espeak()
        espeak.select(voice)
        yield espeak


def phonemes(text: str, voice: str) -> list[list[str]]:
    """The IPA phonemes of each spoken word. A stress mark stays on its vowel."""
    encoded = text.encode()
    cursor = ctypes.c_char_p(encoded)
    clauses = []
    with _speaking(voice) as espeak:
        # Each call reads one clause and moves the cursor, to null after the last.
        while cursor:
            clause = espeak.library.espeak_TextToPhonemes(
                ctypes.byref(cursor), _CHARS_UTF8, _SEPARATED_IPA
            )
            clauses.append(clause.decode(errors="ignore"))
    words = _LANGUAGE_SWITCH.sub("", " ".join(clauses)).split()
    return [sounds for word in words if (sounds := list(filter(None, word.split(_SEPARATOR))))]


def synthesise(text: str, voice: str, words_per_minute: int = 175) -> Speech:
    """Speak into memory. The voice may name a variant, as in "en-us+f3"."""
    with _speaking(voice) as espeak:
        espeak.library.espeak_SetParameter(_PARAMETER_RATE, words_per_minute, 0)
        return espeak.speak(text)


def _collect(speech: Speech, samples: Any, count: int, events: Any) -> int:
    speech.samples.extend(samples[:count])
    for event in events:
        if event.type == _EVENT_END_OF_LIST:
            break
        if event.type == _EVENT_WORD:
            speech.words.append((event.audio_position, event.text_position - 1))
        elif event.type == _EVENT_PHONEME:
            speech.phonemes.append((event.audio_position, event.id.phoneme.decode(errors="ignore")))
    return 0  # go on
