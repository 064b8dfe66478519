"""Episodes of any length, as the files that a translator is handed and as projects."""

import random
import subprocess
from collections.abc import Iterable
from pathlib import Path

from dubeditor.formats.subtitles import srt
from dubeditor.paths import RESOURCES
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.inputs.opening import Inputs, read_script

DATA = Path(__file__).parents[2] / "shared" / "data"
ENGLISH = DATA / "train" / "tatoeba.en-de.train.en"
SPANISH = DATA / "dialogue" / "isometric.es"
SCENE = RESOURCES / "demo" / "scene.mp4"
BUNDLED = EngineSettings("en", "es", "bundled-en-es")
EVERY_MS, CANDIDATES = 3000, 50
CAST = ["ANNA", "BEN", "CARLA", "DAVID", "ELENA", "FELIX", "GRETA", "HUGO"]


def sentences(corpus: Path, count: int) -> list[str]:
    """No two alike, so that no cache helps a long episode more than a short one."""
    lines = dict.fromkeys(corpus.read_text("utf-8").splitlines())
    usable = [line for line in lines if 25 <= len(line) <= 80 and line[-1] in ".?!"]
    return random.Random(0).sample(usable, count)


def write_script(path: Path, lines: int, corpus: Path = ENGLISH) -> Path:
    speaker = random.Random(0).choice
    return _write_cues(path, (f"{speaker(CAST)}: {text}" for text in sentences(corpus, lines)))


def write_translation(path: Path, lines: int) -> Path:
    """Spanish words at random, at the times of `write_script`."""
    generator, words = random.Random(1), SPANISH.read_text("utf-8").split()
    texts = (" ".join(generator.choices(words, k=7)) for _ in range(lines))
    return _write_cues(path, texts)


def _write_cues(path: Path, texts: Iterable[str]) -> Path:
    cues = [Cue(EVERY_MS * n, EVERY_MS * n + 2500, text) for n, text in enumerate(texts)]
    path.write_bytes(srt.write(cues))
    return path


def write_video(path: Path, lines: int) -> Path:
    """The demo scene, over and over. Needs ffmpeg."""
    source = ["-stream_loop", "-1", "-i", SCENE]
    length = ["-t", str(lines * EVERY_MS // 1000)]
    subprocess.run(["ffmpeg", "-v", "error", *source, *length, "-c", "copy", path], check=True)
    return path


def write_full_hd(path: Path) -> Path:
    """The demo scene once, at 1920 × 1080. Needs ffmpeg."""
    options = ["-s", "1920x1080", "-preset", "veryfast"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", SCENE, *options, path], check=True)
    return path


def write_glossary(path: Path, terms: int) -> Path:
    """English words past the first thousand to occur, each spelt backwards as its translation."""
    words = dict.fromkeys(word for word in ENGLISH.read_text("utf-8").split() if word.isalpha())
    rows = (f"{word},{word[::-1]}\n" for word in list(words)[1000 : 1000 + terms])
    path.write_text("Source,Target\n" + "".join(rows), "utf-8")
    return path


def write_untranslated(path: Path, script_file: Path, engine: EngineSettings) -> Path:
    script, _ = read_script(Inputs(script_file), Settings(engine))
    Adaptation.create(path, script).close()
    return path


def write_project(path: Path, script_file: Path) -> Path:
    """Translated at once: the candidates are Spanish words at random, with made-up counts."""
    generator, words = random.Random(0), SPANISH.read_text("utf-8").split()
    script, _ = read_script(Inputs(script_file), Settings(BUNDLED))
    for request in Adaptation(script).pending_requests():
        candidates = tuple(
            Candidate(
                " ".join(generator.choices(words, k=len(request.text.split()))),
                max(1, request.budget + generator.randint(-3, 6)),
                -0.3 - 0.02 * rank,
            )
            for rank in range(CANDIDATES)
        )
        script.add_result(BUNDLED, Result(request, candidates))
    Adaptation.create(path, script).close()
    return path
