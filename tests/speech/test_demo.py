import re

import av
import pysrt
from praatio import textgrid

from dubeditor.paths import RESOURCES

DEMO = RESOURCES / "demo"


def test_each_cue_holds_its_aligned_words():
    grid = textgrid.openTextgrid(str(DEMO / "scene.TextGrid"), includeEmptyIntervals=False)
    words = sorted(w for name in ("MIA", "LEO") for w in grid.getTier(f"{name} - words").entries)
    for cue in pysrt.open(str(DEMO / "scene.en.srt")):
        spoken = re.sub(r"^[A-Z]+:|\(.*?\)|\[.*?\]|<.*?>", "", cue.text)
        start, end = cue.start.ordinal / 1000, cue.end.ordinal / 1000
        heard = [word.label for word in words if start <= word.start and word.end <= end]
        assert heard == re.findall(r"\w+", spoken.lower())


def test_video_is_small_and_outlasts_the_subtitles():
    last_cue = pysrt.open(str(DEMO / "scene.en.srt"))[-1]
    with av.open(str(DEMO / "scene.mp4")) as video:
        assert [stream.codec_context.name for stream in video.streams] == ["h264", "aac"]
        assert video.duration / 1000 > last_cue.end.ordinal
        assert video.size < 1_000_000
