"""From the files a user hands over to a script."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from dubeditor.errors import DubError, FileError
from dubeditor.formats import textgrid
from dubeditor.formats.options import ReadOptions
from dubeditor.formats.scripts import SCRIPT_SUFFIXES, read_cues
from dubeditor.script.cue_text.alignment import Alignment, match_words
from dubeditor.script.cue_text.building import build_utterances, invent_times
from dubeditor.script.script import Script
from dubeditor.script.settings import Settings
from dubeditor.script.utterance import Utterance
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter

_VIDEO = ".mp4 .m4v .mov .mkv .webm .avi .mpg .mpeg .ts .mts .m2ts .mxf .wmv .flv .ogv"
_AUDIO = ".wav .mp3 .m4a .aac .flac .ogg .oga .opus .aif .aiff .ac3 .wma .mka"
# By the field of Inputs that they fill.
SUFFIXES = {
    "script": SCRIPT_SUFFIXES,
    "alignment": (".textgrid",),
    "media": (*_VIDEO.split(), *_AUDIO.split()),
    "project": (".dub",),
}
_KINDS = {suffix: kind for kind, suffixes in SUFFIXES.items() for suffix in suffixes}

# A name such as "pilot.en.sdh" or "pilot-pt_BR". "Let.It" ends in a word, not in a code.
_TAGGED_STEM = re.compile(
    r"""(?P<title>.+?) [._-]
        (?P<code> [a-z]{2}(?:[_-](?:[A-Z]{2}|br|pt|us|gb|mx|cn|tw|Han[st]|419))? | [A-Z]{2} )
        (?i: [._-](?:sdh|cc|forced|default) | \.hi )*
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Inputs:
    script: Path | None = None
    alignment: Path | None = None
    media: Path | None = None
    project: Path | None = None
    translation: Path | None = None  # existing subtitles in the target language
    options: ReadOptions = field(default_factory=ReadOptions)


def sort_inputs(paths: Iterable[Path]) -> Inputs:
    """Tell by their extensions what the files are, in whichever order they come."""
    found: dict[str, Path] = {}
    for path in paths:
        _check_is_file(path)
        kind = _KINDS.get(path.suffix.lower())
        if kind is None:
            known = f"a script ({', '.join(SCRIPT_SUFFIXES)}), a .TextGrid, video, audio or a .dub"
            raise FileError(path, f"unknown kind of file; open {known}")
        if not found.setdefault(kind, path).samefile(path):
            raise DubError(f"{found[kind]} and {path} are both {kind} files; open one at a time")
    return Inputs(**found)


def with_siblings(inputs: Inputs) -> Inputs:
    """Fill the gaps with files of the same name beside the given ones, where only one fits."""
    given = [path for path in (inputs.script, inputs.media, inputs.alignment) if path]
    if inputs.project or not given:
        return inputs
    siblings = {sibling for path in given for sibling in _siblings(path)}

    def only(kind: str) -> Path | None:
        fitting = [path for path in siblings if _KINDS[path.suffix.lower()] == kind]
        # Beside subtitles, a text file is more likely notes than the script.
        fitting = [path for path in fitting if path.suffix.lower() != ".txt"] or fitting
        return fitting[0] if len(fitting) == 1 else None

    return Inputs(
        inputs.script or only("script"),
        inputs.alignment or only("alignment"),
        inputs.media or only("media"),
    )


def guess_language(path: Path) -> str | None:
    """The language that a file's name ends in, as in "pilot.en.srt"."""
    return _split_stem(path)[1]


def project_stem(script: Path, target_language: str) -> str:
    """friday.de, for friday.en.vtt."""
    return f"{_split_stem(script)[0]}.{target_language}"


def scripts_beside(path: Path) -> list[Path]:
    """The scripts of the same title, in whichever language."""
    return sorted(other for other in _siblings(path) if other.suffix.lower() in SCRIPT_SUFFIXES)


def read_script(inputs: Inputs, settings: Settings) -> tuple[Script, list[str]]:
    """The script, and notices for the user about what was repaired or left out."""
    if inputs.script is None:
        raise DubError(f"There is no script to translate; add one ({', '.join(SCRIPT_SUFFIXES)}).")
    source = language(settings.engine.source_language)
    cues, notices = read_cues(inputs.script, source.code_pages)
    count = syllable_counter(settings.engine.source_language, settings.engine.counter)
    utterances = build_utterances(cues, source.base, count)
    if not utterances:
        notices.append(f"{inputs.script.name}: nothing in it is spoken")
    elif inputs.alignment:
        alignment = textgrid.read(inputs.alignment, source.code_pages)
        utterances, remark = _align(utterances, alignment, timed=cues[0].timed)
        notices += [f"{inputs.alignment.name}: {remark}"] if remark else []
    if not cues[0].timed:
        cues, utterances = invent_times(cues, utterances)
    settings = replace(
        settings,
        media=str(inputs.media.resolve()) if inputs.media else settings.media,
        inputs=tuple(str(path.resolve()) for path in (inputs.script, inputs.alignment) if path),
    )
    return Script(settings, cues, utterances), notices


def _check_is_file(path: Path) -> None:
    try:
        if not path.is_file():
            raise FileError(path, "this is not a file" if path.exists() else "no such file")
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror})") from error


def _align(
    utterances: list[Utterance], alignment: Alignment, timed: bool
) -> tuple[list[Utterance], str]:
    """The utterances with their words, and what the user should know about that."""
    if not alignment:
        return utterances, "not used, because it has no tier of single words"
    aligned = match_words(utterances, alignment, timed)
    if aligned is not None:
        missing = sum(not utterance.words for utterance in aligned)
        return aligned, f"no words found for {missing} of {len(aligned)} lines" if missing else ""
    if timed and match_words(utterances, alignment, timed=False):
        return utterances, "not used, because its words come at other times than the subtitles"
    return utterances, "not used, because its words do not match the script"


def _split_stem(path: Path) -> tuple[str, str | None]:
    """The title in a file's name, and its language."""
    if tagged := _TAGGED_STEM.fullmatch(path.stem):
        with suppress(DubError):
            return tagged["title"], language(tagged["code"]).code
    return path.stem, None


def _siblings(path: Path) -> list[Path]:
    """Files with the same title, unless they are marked with another language."""
    title, code = _split_stem(path)
    try:
        others = [other for other in path.parent.iterdir() if other.suffix.lower() in _KINDS]
    except OSError:
        return []
    return [
        other
        for other, (other_title, other_code) in zip(others, map(_split_stem, others), strict=True)
        if other_title.casefold() == title.casefold()
        and (code == other_code or None in (code, other_code))
        and other.is_file()
    ]
