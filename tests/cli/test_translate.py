import json
from contextlib import closing
from pathlib import Path

import pytest

from dubeditor.script.candidate import Candidate, Result
from dubeditor.workflow import translating
from dubeditor.workflow.adaptation import Adaptation

GERMAN = ("--from", "en", "--to", "de")


class Parrot:
    """Offers a faithful line that runs long and a worse one that fits, one request at a time."""

    def __init__(self):
        self.loads, self.asked, self.interrupt_at = [], [], None

    def load(self, settings, device, report):
        self.loads.append(settings)
        return self

    def translate(self, requests):
        for request in requests:
            if len(self.asked) == self.interrupt_at:
                raise KeyboardInterrupt
            self.asked.append(request.text)
            long = Candidate(f"Lang {request.text}", request.budget + 4, -0.1)
            fitting = Candidate(f"Kurz {request.text}", request.budget, -0.9)
            failed = "Xyzzy" in request.text
            yield [Result(request, (), "no words") if failed else Result(request, (long, fitting))]


@pytest.fixture
def parrot(monkeypatch):
    parrot = Parrot()
    monkeypatch.setattr(translating, "load_engine", parrot.load)
    return parrot


def read(name):
    return Path(name).read_text(encoding="utf-8")


def test_a_real_model_translates_subtitles(dubeditor):
    done = dubeditor(
        "translate", "scene.srt", *GERMAN, "--model", "t5-small", "--beam", 4, "-o", "de.srt"
    )
    assert (done.status, done.out) == (0, "")
    assert "3 of 3 lines translated" in done.err
    assert "00:00:01,000 --> 00:00:03,000\n<i>Wo ist der Hund?</i>" in read("de.srt")


@pytest.mark.parametrize(("alpha", "word"), [(0, "Lang"), (1, "Kurz")])
def test_text_keeps_its_lines_and_alpha_picks(dubeditor, parrot, alpha, word):
    Path("in.txt").write_text("Well,\n\nand then?\nWell,\n")
    assert dubeditor("translate", "in.txt", *GERMAN, "--alpha", alpha, "-o", "o.txt").status == 0
    assert read("o.txt") == f"{word} Well,\n\n{word} and then?\n{word} Well,\n"
    assert parrot.asked == ["Well,", "and then?"]


def test_candidates_are_written_one_utterance_a_line(dubeditor, parrot):
    options = ("--pace", 1.5, "--candidates", "c.jsonl")
    dubeditor("translate", "scene.srt", *GERMAN, *options, "-o", "de.srt")
    first, _, _ = map(json.loads, read("c.jsonl").splitlines())
    assert first == {
        "source": "Where is the dog?",
        "source_syllables": 4,
        "budget": 6,
        "candidates": [
            {
                "text": "Lang Where is the dog?",
                "syllables": 10,
                "translation_score": -0.1,
                "omitted": [],
                "origin": [],
            },
            {
                "text": "Kurz Where is the dog?",
                "syllables": 6,
                "translation_score": -0.9,
                "omitted": [],
                "origin": [],
            },
        ],
    }


def test_several_scripts_go_into_a_folder_with_one_load(dubeditor, parrot):
    Path("b.txt").write_text("Hello.\n")
    Path("c.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\nGoodbye.\n")
    scripts = ("scene.srt", "b.txt", "c.vtt")
    done = dubeditor("translate", *scripts, *GERMAN, "-o", "de", "--candidates", "de/c.jsonl")
    assert (done.status, len(parrot.loads)) == (0, 1)
    assert {p.name for p in Path("de").iterdir()} == {"scene.srt", "b.txt", "c.vtt", "c.jsonl"}
    assert "Lang Goodbye." in read("de/c.vtt")
    assert len(read("de/c.jsonl").splitlines()) == 5


def test_a_trailing_slash_makes_a_folder_for_one_script(dubeditor, parrot):
    dubeditor("translate", "scene.srt", *GERMAN, "-o", "de/")
    assert "Lang" in read("de/scene.srt")


def test_an_untranslated_line_is_listed_as_plain_text(dubeditor, parrot):
    Path("[red]a.txt").write_text("Hello.\nXyzzy :smile: now.\n")
    done = dubeditor("translate", "[red]a.txt", *GERMAN, "-o", "[bold]b.txt")
    assert "[bold]b.txt: line 2 at " in done.err
    assert "is not translated (no words): Xyzzy :smile: now." in done.err
    assert "1 of 2 lines translated" in done.err


def test_ctrl_c_keeps_the_work_and_the_same_command_resumes(dubeditor, parrot):
    command = ("translate", "scene.srt", *GERMAN, "-o", "a.dub")
    parrot.interrupt_at = 1
    assert dubeditor(*command).status == 130
    assert dubeditor("export", "a.dub", "-o", "part.srt").err.count("is not translated") == 2
    parrot.interrupt_at = None
    assert dubeditor(*command).status == dubeditor(*command).status == 0
    assert parrot.asked == ["Where is the dog?", "I do not know.", "The house is empty."]
    assert len(parrot.loads) == 2


def test_resuming_keeps_edits_and_settings_that_are_not_given_again(dubeditor, parrot):
    dubeditor("translate", "scene.srt", *GERMAN, "--pace", 1.2, "--beam", 3, "-o", "a.dub")
    with closing(Adaptation.open(Path("a.dub"))) as adaptation:
        adaptation.type_dub(next(iter(adaptation.lines)), "Wo steckt Rex?")
    Path("scene.srt").rename("moved.srt")
    assert dubeditor("translate", "moved.srt", *GERMAN, "--alpha", 1, "-o", "a.dub").status == 0
    assert dubeditor("export", "a.dub", "-o", "de.txt").status == 0
    assert read("de.txt").splitlines()[:2] == ["Wo steckt Rex?", "Kurz I do not know."]
    assert len(parrot.loads) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("scene.srt", "--from", "en", "--to", "fr"), "translates en→de"),
        (("reworded.srt", *GERMAN), "another script"),
        (("retimed.srt", *GERMAN), "other times"),
        (("scene.srt", *GERMAN, "--counter", "pyphen"), "phonetic counter"),
    ],
)
def test_a_project_of_other_work_is_refused_untouched(dubeditor, parrot, arguments, cause):
    Path("reworded.srt").write_text(read("scene.srt").replace("dog", "cat"))
    Path("retimed.srt").write_text(read("scene.srt").replace("03,000", "03,500"))
    dubeditor("translate", "scene.srt", *GERMAN, "-o", "a.dub")
    before = Path("a.dub").read_bytes()
    assert dubeditor("translate", *arguments, "-o", "a.dub").refused("a.dub", cause)
    assert Path("a.dub").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gone.srt -o de.srt", "gone.srt: cannot be read"),
        ("film.mp4 -o de.srt", "film.mp4"),
        ("scene.srt empty.srt -o de", "empty.srt"),
        ("scene.srt -o de.xyz", "cannot export this format"),
        ("scene.srt -o gone/de.srt", "folder does not exist"),
        ("scene.srt -o gone/de.dub", "cannot be opened or created"),
        ("scene.srt -o ./scene.srt", "overwrite an input"),
        ("scene.srt -o .", "overwrite an input"),
        ("scene.srt b.txt -o de.srt", "has to be a folder"),
        ("scene.srt scene.webvtt -o de", "would both become"),
        ("scene.srt b.txt -o de --alignment b.txt", "one script"),
        ("scene.srt -o de.srt --alignment gone.TextGrid", "gone.TextGrid"),
        ("scene.srt -o de.srt --candidates scene.srt", "overwrite an input"),
        ("scene.srt -o de.srt --candidates de.srt", "overwrite the output"),
        ("scene.srt -o de.srt --candidates gone/c.jsonl", "folder does not exist"),
        ("scene.srt -o de.dub --model nonesuch", "no model has that name"),
        ("scene.srt -o de.dub --model opus-mt-en-fr", "translates en→fr, not en→de"),
        ("scene.srt -o de.dub --to ru", "no listed model translates en→ru"),
        ("scene.srt -o de.dub --to klingon", "klingon"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(dubeditor, parrot, arguments, cause):
    Path("b.txt").write_text("Hello.\n")
    for name in ("film.mp4", "empty.srt", "scene.webvtt"):
        Path(name).touch()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert dubeditor("translate", *GERMAN, *arguments.split()).refused(cause)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    assert parrot.loads == []


@pytest.mark.parametrize(
    "option",
    [
        "alpha=1.1",
        "alpha=-0.1",
        "alpha=nan",
        "pace=0",
        "pace=inf",
        "pace=nan",
        "beam=0",
        "search=x",
    ],
)
def test_a_value_out_of_range_is_refused(dubeditor, option):
    done = dubeditor("translate", "scene.srt", *GERMAN, "-o", "de.srt", f"--{option}")
    assert done.status == 2
    assert f"--{option.partition('=')[0]}" in done.err


def test_export_never_replaces_the_script(dubeditor, parrot):
    dubeditor("translate", "scene.srt", *GERMAN, "-o", "a.dub")
    assert dubeditor("export", "a.dub", "-o", "scene.srt").refused("overwrite an input")


def test_export_knows_the_script_in_a_folder_that_has_moved(dubeditor, parrot):
    Path("old").mkdir()
    Path("scene.srt").rename("old/scene.srt")
    dubeditor("translate", "old/scene.srt", *GERMAN, "-o", "old/a.dub")
    Path("old").rename("new")
    assert dubeditor("export", "new/a.dub", "-o", "new/scene.srt").refused("original script")
    assert "Where is the dog?" in read("new/scene.srt")
    assert [dubeditor("export", "new/a.dub", "-o", "scene.srt").status for _ in range(2)] == [0, 0]
