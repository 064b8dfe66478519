"""Time and memory for the analysis of a long 720p video, on Linux or macOS.

python -m benchmarks.analysis CLIP [MINUTES]

The clip is scaled to 720p once, and copied in a loop to the full length. It needs ffmpeg.
"""

import os
import resource
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from dubeditor.media.findings import Failure, Findings, Progress
from dubeditor.workflow.analysing import Analysis


def make_episode(clip: Path, minutes: float, folder: Path) -> Path:
    once, episode = folder / "once.mp4", folder / "episode.mp4"
    ffmpeg = ["ffmpeg", "-v", "error"]
    picture = ["-vf", "scale=1280:720,setsar=1", "-preset", "veryfast", "-b:v", "2500k"]
    sound = ["-ar", "48000", "-ac", "2"]
    subprocess.run([*ffmpeg, "-i", clip, *picture, *sound, once], check=True)
    loop = ["-stream_loop", "-1", "-i", once, "-t", str(60 * minutes), "-c", "copy"]
    subprocess.run([*ffmpeg, *loop, episode], check=True)
    return episode


def measure(episode: Path) -> None:
    start, seen = time.perf_counter(), set()

    def note(what: str) -> None:
        if what not in seen:
            seen.add(what)
            print(f"{time.perf_counter() - start:6.1f} s  {what}", flush=True)

    with closing(Analysis(episode)) as analysis:
        for event in analysis.events():
            match event:
                case Findings():
                    note("The waveform appears")
                case Progress(activity):
                    note(activity)
                case Failure(message):
                    sys.exit(message)
    note("Done")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(f"{megabytes:.0f} MB at most, in the larger of two processes")
    print(f"{usage.ru_utime + usage.ru_stime:.1f} s of processor time")


if __name__ == "__main__":
    if sys.argv[1] == "--measure":  # in a process whose only children are the analysis
        measure(Path(sys.argv[2]))
    else:
        with TemporaryDirectory() as home:
            os.environ["DUBEDITOR_HOME"] = home
            episode = make_episode(Path(sys.argv[1]), float((*sys.argv, 45)[2]), Path(home))
            for run in ("First run", "From the cache"):
                print(run, flush=True)
                command = [sys.executable, "-m", "benchmarks.analysis", "--measure", episode]
                subprocess.run(command, check=True)
