"""Text in the target language alone, from which a model learns what reads well."""

from collections.abc import Collection, Sequence
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS
from dubeditor.formats.scripts import SUBTITLE_SUFFIXES
from dubeditor.script.cue_text.building import build_utterances
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import syllable_counter
from dubeditor.workflow.corpus.files import (
    PROJECT,
    TMX,
    Title,
    closeness,
    files_in,
    is_plain,
    label,
    unpacked,
)
from dubeditor.workflow.corpus.lines import MAX_PAIRS, read_lines
from dubeditor.workflow.inputs.opening import read_translation
from dubeditor.workflow.memory.episode import as_remembered


def read_monolingual(
    paths: Sequence[Path], source: str, target: str, paired: Collection[Path], notices: list[str]
) -> list[str]:
    """A sentence or an utterance a line. The `paired` files are in the corpus already."""
    lines: list[str] = []
    read = {path.resolve() for path in paired}
    for path in paths:
        for file in _in_folder(path, target, notices) if path.is_dir() else [_named(path, target)]:
            if file.resolve() in read:
                continue
            read.add(file.resolve())
            lines += _read(file, source, target, notices)
            if len(lines) > MAX_PAIRS:
                cause = f"with it, the text has more than the limit of {MAX_PAIRS:,} lines"
                raise FileError(file, cause)
    return lines


def _named(path: Path, target: str) -> Path:
    if unpacked(path).suffix.lower() in (PROJECT, TMX, ".conllu"):
        raise FileError(path, "further text in the target language is plain text or subtitles")
    if (code := label(path)[1]) and language(code).base != language(target).base:
        raise FileError(path, f"its name says {code}, and further text must be in {target}")
    return path


def _in_folder(folder: Path, target: str, notices: list[str]) -> list[Path]:
    """One file of each title: beside "pilot.da.srt", "pilot.srt" is likely the original."""
    titles: dict[Title, list[tuple[int, Path]]] = {}
    others = 0
    for path in files_in(folder):
        title, code = label(path)
        is_text = unpacked(path).suffix.lower() in (".txt", *SUBTITLE_SUFFIXES)
        if code and not closeness(code, language(target).code):
            others += 1
        elif is_text or (code and title.plain):
            titles.setdefault(title, []).append((closeness(code, language(target).code), path))
    if not titles:
        raise FileError(folder, f"it holds no text or subtitle files in {target}")
    if others:
        notices.append(f"{folder}: files passed over as not in {target}: {others:,}")
    return [max(files)[1] for files in titles.values()]


def _read(path: Path, source: str, target: str, notices: list[str]) -> list[str]:
    if is_plain(path):
        lines = list(filter(None, read_lines(path, target, notices)))
        kept = [line for line in lines if len(line) <= MAX_CUE_CHARACTERS]
        if skipped := len(lines) - len(kept):
            cause = f"longer than {MAX_CUE_CHARACTERS:,} characters"
            notices.append(f"{path.name}: skipped {skipped:,} of {len(lines):,} lines as {cause}")
        return kept
    if unpacked(path) != path:
        raise FileError(path, "unpack these subtitles first")
    engine = EngineSettings(source, target)
    cues, remarks = read_translation(path, Settings(engine))
    notices += remarks
    spoken = build_utterances(cues, language(target).base, syllable_counter(target, engine.counter))
    return [text for each in spoken if (text := as_remembered(("", each.source))[1])]
