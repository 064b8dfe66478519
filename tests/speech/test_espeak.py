import os
import subprocess
import sys

import espeakng_loader
import pytest

from dubeditor.errors import DubError
from dubeditor.speech import espeak


def test_phonemes_of_every_clause():
    assert espeak.phonemes("Sol. Mar.", "es") == [["s", "ˈo", "l"], ["m", "ˈa", "ɾ"]]


def test_speech_has_sound_and_timed_phonemes():
    speech = espeak.synthesise("Sol", "es")
    starts, sounds = zip(*speech.phonemes, strict=True)
    assert sounds[:3] == ("s", "ˈo", "l")
    assert starts[0] < starts[1] < starts[2] < 1000 * len(speech.samples) / speech.sample_rate
    assert max(speech.samples) > 1000


def test_unknown_voice_is_named():
    with pytest.raises(DubError, match="nonesuch"):
        espeak.phonemes("word", "nonesuch")


def test_an_installation_too_deep_for_the_library_says_what_to_do(tmp_path):
    deep = tmp_path / ("d" * 200)
    deep.mkdir()
    (deep / "espeakng_loader").symlink_to(espeakng_loader.__path__[0])
    done = subprocess.run(
        [sys.executable, "-m", "dubeditor", "syllables", "--lang", "es"],
        env=os.environ | {"PYTHONPATH": str(deep)},
        input="Sol",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "Move dubeditor to a folder with a shorter one." in done.stderr


@pytest.mark.parametrize("changes", [140, 168])  # the library's ring nearly full, and just lapped
def test_the_first_speech_is_whole_after_many_changes_of_voice(changes):
    script = f"""
from dubeditor.speech import espeak
for voice in ("de", "fr") * {changes // 2}:
    espeak.phonemes("a", voice)
print(*(start for start, _ in espeak.synthesise("Sol", "es").phonemes[:3]))
"""
    s, o, end_of_o = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert s < 30
    assert end_of_o - o > 100
