import json
from contextlib import closing
from pathlib import Path

import pytest

from dubeditor.paths import RESOURCES
from dubeditor.script.candidate import Result
from dubeditor.script.glossary.terms import Term
from dubeditor.script.settings import FramingAlphas
from dubeditor.workflow import translating
from dubeditor.workflow.adaptation import Adaptation

SUBTITLES, VIDEO, WORDS = (RESOURCES / "demo" / f"scene.{s}" for s in ("en.srt", "mp4", "TextGrid"))
GERMAN = ("--from", "en", "--to", "de")


@pytest.fixture(autouse=True)
def engine(monkeypatch):
    class Speechless:
        def translate(self, requests):
            yield [Result(request, ()) for request in requests]

    monkeypatch.setattr(translating, "load_engine", lambda *_: Speechless())


def inspected(dubeditor, *arguments):
    return json.loads(dubeditor("inspect", *arguments, "--from", "en", "--json").out)


def edges(described):
    """Without the pauses that only just count as one."""
    times = []
    for line in described["utterances"]:
        inside = [ms for start, end in line["pauses"] if end - start > 320 for ms in (start, end)]
        times += [line["start_ms"], *inside, line["end_ms"]]
    return times


def stored(name):
    with closing(Adaptation.open(Path(name))) as adaptation:
        return adaptation.script


def test_media_gives_the_times_that_an_alignment_would(dubeditor):
    heard = inspected(dubeditor, SUBTITLES, "--media", VIDEO)
    aligned = inspected(dubeditor, SUBTITLES, "--alignment", WORDS)
    assert heard["cues"] == aligned["cues"]
    assert edges(heard) == pytest.approx(edges(aligned), abs=60)
    assert inspected(dubeditor, SUBTITLES, "--alignment", WORDS, "--media", VIDEO) == aligned


def test_a_noisy_recording_is_timed_within_150_ms(dubeditor, shared_data):
    Path("cold.srt").write_text(
        "1\n00:00:09,600 --> 00:00:13,200\n"
        "Um, the recording environment is also quite different.\n\n"
        "2\n00:00:13,200 --> 00:00:19,200\n"
        "And I'm saying a bunch of different words that I did not say in the original one, uh.\n"
    )
    heard = inspected(dubeditor, "cold.srt", "--media", shared_data / "speech/cold_corpus.wav")
    assert edges(heard) == pytest.approx([9890, 12730, 13500, 17090, 17780, 18320], abs=150)


def test_speech_is_still_heard_after_long_music(dubeditor, shared_data):
    trailer = shared_data / "video/sintel_trailer"
    done = dubeditor("inspect", f"{trailer}.en.srt", "--from", "en", "--media", f"{trailer}.mp4")
    assert done.status == 0
    assert "no clear speech" not in done.err


def test_made_up_times_are_left_alone(dubeditor):
    Path("lines.txt").write_text("Leo, where are you?\nI am in the garden!\n")
    assert inspected(dubeditor, "lines.txt", "--media", VIDEO) == inspected(dubeditor, "lines.txt")


def test_bad_media_is_refused(dubeditor):
    Path("junk.mp4").write_text("not a video")
    for media, cause in (("junk.mp4", "cannot be read as video"), ("gone.mp4", "no such file")):
        done = dubeditor("inspect", "scene.srt", "--from", "en", "--media", media)
        assert done.refused(media, cause)
    several = dubeditor("translate", "scene.srt", SUBTITLES, *GERMAN, "--media", VIDEO, "-o", "de/")
    assert several.refused("media belongs to one script")


def test_a_project_is_given_media_and_a_glossary_when_resumed(dubeditor):
    command = ("translate", SUBTITLES, *GERMAN, "-o", "scene.dub")
    assert dubeditor(*command).status == 0
    assert stored("scene.dub").settings.framing_alphas == FramingAlphas()
    Path("terms.csv").write_text("Source,Target\ncake,Torte\n")
    done = dubeditor(*command, "--media", VIDEO, "--glossary", "terms.csv", "--alpha", 0.3)
    script = stored("scene.dub")
    assert (done.status, script.settings.media) == (0, str(VIDEO.resolve()))
    assert all(line.voiced for line in script.utterances.values())
    assert script.settings.glossary == (Term("cake", "Torte"),)
    assert script.settings.framing_alphas == FramingAlphas(None, None, None)


def test_the_glossary_is_not_overwritten(dubeditor):
    Path("terms.csv").write_text(terms := "Source,Target\ncake,Torte\n")
    done = dubeditor(
        "translate", "scene.srt", *GERMAN, "--glossary", "terms.csv", "-o", "terms.csv"
    )
    assert done.refused("terms.csv")
    assert Path("terms.csv").read_text() == terms
