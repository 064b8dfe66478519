"""From the files a user hands over to a script."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from operator import eq
from pathlib import Path

from dubeditor.errors import DubError, FileError
from dubeditor.formats.alignment.alignments import (
    ALIGNMENT_SUFFIXES,
    declared_language,
    is_alignment,
    read_alignment,
    read_as_script,
)
from dubeditor.formats.options import ReadOptions
from dubeditor.formats.reading import Languages, Reading
from dubeditor.formats.scripts import RICH_SUFFIXES, SCRIPT_SUFFIXES, SUBTITLE_SUFFIXES, read_file
from dubeditor.formats.subtitles import tracks
from dubeditor.script import frames
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.alignment import Alignment, match_words
from dubeditor.script.cue_text.building import build_utterances, invent_times, with_dubs
from dubeditor.script.cue_text.markup import escape
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.speech.languages import Language, language
from dubeditor.speech.syllables import syllable_counter
from dubeditor.workflow.inputs.file_names import known_language, namesakes, split_stem
from dubeditor.workflow.inputs.importing import with_translation
from dubeditor.workflow.inputs.rereading import on_project_clock

_VIDEO = ".mp4 .m4v .mov .mkv .webm .avi .mpg .mpeg .ts .mts .m2ts .mxf .wmv .flv .ogv"
_AUDIO = ".wav .mp3 .m4a .aac .flac .ogg .oga .opus .aif .aiff .ac3 .wma .mka"
# By the field of Inputs that they fill.
SUFFIXES = {
    "script": SCRIPT_SUFFIXES,
    "alignment": ALIGNMENT_SUFFIXES,
    "media": (*_VIDEO.split(), *_AUDIO.split()),
    "project": (".dub",),
}
# Unasked, a file with so general a suffix is not taken for the script.
_GENERAL_SUFFIXES = (".json", ".xml")


@dataclass(frozen=True, slots=True)
class Inputs:
    script: Path | None = None
    alignment: Path | None = None
    media: Path | None = None
    project: Path | None = None
    translation: Path | None = None  # existing subtitles in the target language
    options: ReadOptions = field(default_factory=ReadOptions)


def sort_inputs(paths: Iterable[Path]) -> Inputs:
    """Tell what the files are, in whichever order. A second script is the translation."""
    found: dict[str, Path] = {}
    for path in paths:
        _check_is_file(path)
        if (kind := _kind(path)) is None:
            known = f"a script ({', '.join(SCRIPT_SUFFIXES)}), an alignment, video, audio or a .dub"
            raise FileError(path, f"unknown kind of file; open {known}")
        if kind == "script" and not found.setdefault(kind, path).samefile(path):
            kind = "translation"
        if not found.setdefault(kind, path).samefile(path):
            raise DubError(f"{found[kind]} and {path} are both {kind} files; open one at a time")
    if "translation" in found:
        found["script"], found["translation"] = _pair(found["script"], found["translation"])
    script, alignment, media, project = map(found.get, SUFFIXES)
    return Inputs(script, alignment, media, project, found.get("translation"))


def with_siblings(inputs: Inputs) -> Inputs:
    """Fill the gaps with files of the same name beside the given ones, where only one fits."""
    given = [path for path in (inputs.script, inputs.media, inputs.alignment) if path]
    if inputs.project or not given:
        return inputs
    siblings = {other: _kind(other) for path in given for other in namesakes(path)}

    def only(kind: str) -> Path | None:
        fitting = [path for path in siblings if siblings[path] == kind]
        if kind == "script":
            fitting = [p for p in fitting if _could_be_script(p) and p != inputs.translation]
            # Beside subtitles, a text file or a table is more likely notes than the script.
            fitting = [p for p in fitting if p.suffix.lower() in SUBTITLE_SUFFIXES] or fitting
        return fitting[0] if len(fitting) == 1 else None

    return replace(
        inputs,
        script=inputs.script or only("script"),
        alignment=inputs.alignment or only("alignment"),
        media=inputs.media or only("media"),
    )


def guess_language(path: Path) -> str | None:
    """The language that a file's name ends in, as in "pilot.en.srt"."""
    return split_stem(path)[1]


def project_stem(script: Path, target_language: str) -> str:
    """friday.de, for friday.en.vtt."""
    return f"{split_stem(script)[0]}.{target_language}"


def scripts_beside(path: Path) -> list[Path]:
    """The scripts of the same title, in whichever language."""
    return sorted(filter(_could_be_script, namesakes(path)))


def declared_languages(inputs: Inputs) -> Languages:
    """The source and target language, as far as the files' contents or names tell."""
    named = inputs.script or inputs.alignment
    source, target = _languages_of(named, inputs.options) if named else (None, None)
    if inputs.translation:
        own, dubbed = _languages_of(inputs.translation, ReadOptions())
        target = dubbed or own or target
    return source, target


def read_script(inputs: Inputs, settings: Settings) -> tuple[Script, list[str]]:
    """The script, and notices for the user about what was repaired or left out."""
    engine = settings.engine
    inputs = _in_order(inputs, engine)
    if inputs.media:
        _check_is_file(inputs.media)
    path, options = _source(inputs), inputs.options
    media = inputs.media or (path if _kind(path) == "media" else None)
    if media and options.frame_rate is None:
        options = replace(options, frame_rate=tracks.frame_rate(media))
    reading = Reading(path, options, (engine.source_language, engine.target_language))
    cues, utterances = _read_lines(reading, inputs, engine)
    rate = reading.frame_rate or options.frame_rate
    files = (inputs.script, inputs.alignment, inputs.translation)
    settings = replace(
        settings,
        media=str(media.resolve()) if media else settings.media,
        inputs=tuple(str(file.resolve()) for file in files if file),
        frame_rate=str(rate) if rate else settings.frame_rate,
        start_timecode=reading.start_timecode or options.start_timecode or settings.start_timecode,
    )
    _check_start(settings)
    script = Script(settings, cues, utterances)
    if inputs.translation is None:
        return script, reading.notices
    translation, notices = read_translation(inputs.translation, settings)
    script, remarks = with_translation(script, translation)
    return script, reading.notices + notices + remarks


def read_translation(path: Path, settings: Settings) -> tuple[list[Cue], list[str]]:
    """The cues of an existing translation, on the clock of a script with these settings."""
    engine = settings.engine
    options = on_project_clock(ReadOptions(), settings)
    reading = Reading(path, options, (engine.source_language, engine.target_language))
    cues = read_file(reading, language(engine.target_language).code_pages)
    return translation_in(cues), reading.notices


def translation_in(cues: Sequence[Cue]) -> list[Cue]:
    """A dubbing script holds it beside the source; in subtitles it is the text."""
    if any(cue.dub for cue in cues):
        return [replace(cue, text=escape(cue.dub)) for cue in cues]
    return list(cues)


def _kind(path: Path) -> str | None:
    """The suffix decides, unless scripts and alignments share it."""
    kinds = [kind for kind, suffixes in SUFFIXES.items() if path.suffix.lower() in suffixes]
    if len(kinds) > 1:
        return "alignment" if is_alignment(path) else "script"
    return kinds[0] if kinds else None


def _could_be_script(path: Path) -> bool:
    return path.suffix.lower() not in _GENERAL_SUFFIXES and _kind(path) == "script"


def _languages_of(path: Path, options: ReadOptions) -> Languages:
    named = guess_language(path)
    if _kind(path) == "alignment":  # a recogniser only guesses, so the name comes first
        return named or known_language(declared_language(path)), None
    reading = Reading(path, options)
    dubbed = False
    if path.suffix.lower() in RICH_SUFFIXES:
        with suppress(FileError):  # reading it for real will tell the user
            dubbed = any(cue.dub for cue in read_file(reading, language(named or "en").code_pages))
    source, target = map(known_language, reading.declared)
    if dubbed:
        return source, target or named
    # Subtitle tools write "en" into a file unless they are told otherwise.
    return (named or source if path.suffix.lower() in SUBTITLE_SUFFIXES else source or named), None


def _pair(first: Path, second: Path) -> tuple[Path, Path]:
    """The script and its translation. "pilot.srt" is the script of "pilot.de.srt"."""
    codes = guess_language(first), guess_language(second)
    if codes[0] and codes[0] == codes[1]:
        raise DubError(f"{first} and {second} are both script files; open one at a time")
    return (second, first) if codes[0] and not codes[1] else (first, second)


def _in_order(inputs: Inputs, engine: EngineSettings) -> Inputs:
    """With the languages chosen, the names may show that the two scripts came the wrong way."""
    if inputs.script is None or inputs.translation is None:
        return inputs
    wanted = [language(code).base for code in (engine.source_language, engine.target_language)]
    codes = map(guess_language, (inputs.script, inputs.translation))
    named = [code and language(code).base for code in codes]
    if sum(map(eq, reversed(named), wanted, strict=False)) > sum(
        map(eq, named, wanted, strict=False)
    ):
        return replace(inputs, script=inputs.translation, translation=inputs.script)
    return inputs


def _source(inputs: Inputs) -> Path:
    """Where the text comes from. A subtitle track is better text than a recogniser's."""
    if inputs.script:
        return inputs.script
    if inputs.media and inputs.alignment and tracks.subtitle_tracks(inputs.media):
        return inputs.media
    if source := inputs.alignment or inputs.media:
        return source
    raise DubError(f"There is no script to translate; add one ({', '.join(SCRIPT_SUFFIXES)}).")


def _read_lines(
    reading: Reading, inputs: Inputs, engine: EngineSettings
) -> tuple[list[Cue], list[Utterance]]:
    source = language(engine.source_language)
    cues, alignment = _read_cues(reading, source)
    if inputs.alignment and inputs.alignment != reading.path:
        # The encoding was chosen for the script, and so was the track if it is a video's.
        options = ReadOptions(track=reading.options.track if inputs.script else None)
        alignment = read_alignment(inputs.alignment, source.code_pages, options)
    utterances = build_utterances(cues, source.base, syllable_counter(source.code, engine.counter))
    if any(cue.dub for cue in cues):
        count = syllable_counter(engine.target_language, engine.counter)
        utterances = with_dubs(cues, utterances, count)
    if not utterances:
        reading.note("nothing in it is spoken")
    elif inputs.alignment or alignment:
        utterances, remark = _align(utterances, alignment, timed=cues[0].timed)
        aligner = inputs.alignment or reading.path
        reading.notices += [f"{aligner.name}: {remark}"] if remark else []
    if cues and not cues[0].timed:
        return invent_times(cues, utterances)
    return cues, utterances


def _read_cues(reading: Reading, source: Language) -> tuple[list[Cue], Alignment]:
    path, options = reading.path, reading.options
    kind = _kind(path)
    if kind == "alignment":
        return read_as_script(path, source.code_pages, options)
    if kind == "media":
        return tracks.read_track(path, options, source.code), {}
    return read_file(reading, source.code_pages), {}


def _check_start(settings: Settings) -> None:
    """Refuse now what would stop the recording script from being exported later."""
    rate = Fraction(settings.frame_rate or "60000/1001")  # at which any timecode can exist
    try:
        frames.to_ms(settings.start_timecode, rate, settings.start_timecode)
    except ValueError as error:
        raise DubError(f"The start timecode cannot be used: {error}.") from error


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
