"""Plain text: one utterance a line."""

from collections.abc import Iterable
from dataclasses import replace

from dubeditor.formats.files import check_cue_count, check_cue_length
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.tags import cue_markup
from dubeditor.script.cue import Cue


def read(text: str, reading: Reading) -> list[Cue]:
    """A cue for each line that is not blank. Their times are yet to be made up."""
    cues: list[Cue] = []
    blank = 0
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        check_cue_length(reading.path, line, number)
        if markup := line and cue_markup(line).replace("\n", " "):
            cues.append(Cue(0, 0, markup, timed=False, blank_lines=(blank, 0)))
            check_cue_count(reading.path, len(cues))
            blank = 0
        else:
            blank += 1
    if cues:
        cues[-1] = replace(cues[-1], blank_lines=(cues[-1].blank_lines[0], blank))
    return cues


def write(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
