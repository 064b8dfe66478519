"""Sentences and their translations, from whichever files a studio keeps them in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from dubeditor.errors import DubError, FileError
from dubeditor.formats.tmx import Pair, read_pairs
from dubeditor.project.store import Project
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.speech.languages import language
from dubeditor.workflow.corpus.files import (
    PROJECT,
    Part,
    Title,
    closeness,
    find_parts,
    is_plain,
    label,
)
from dubeditor.workflow.corpus.lines import MAX_PAIRS, pair_lines
from dubeditor.workflow.inputs.importing import imported_dubs
from dubeditor.workflow.inputs.opening import Inputs, read_script, read_translation
from dubeditor.workflow.memory.episode import as_remembered


class _UnusableError(FileError):
    """A sound file that has nothing for this corpus."""


def read_corpus(paths: Sequence[Path], source: str, target: str, notices: list[str]) -> list[Pair]:
    """In the order of the paths and their lines. No text is empty, or has a line break."""
    parts = find_parts(paths, source, target, notices)
    read: dict[Part, list[Pair]] = {}
    projects: dict[Title, Path] = {}
    room = MAX_PAIRS
    # Subtitles beside a project may be its export, with every line that nobody has looked at.
    for part in sorted(parts, key=lambda part: not _is_project(part)):
        title = label(part.files[0])[0]
        if title in projects:
            notices.append(f"{part.files[-1]}: skipped; {projects[title].name} is used instead")
            continue
        try:
            read[part] = _read_part(part, source, target, notices)
        except _UnusableError as error:
            if part.named:
                raise
            notices.append(f"Skipped {error}")
            continue
        if _is_project(part):
            projects[title] = part.files[0]
        if (room := room - len(read[part])) < 0:
            cause = f"with it, the corpus has more than the limit of {MAX_PAIRS:,} lines"
            raise FileError(part.files[0], cause)
    if not any(read.values()):
        raise DubError(f"{', '.join(map(str, paths))}: no line with its {source}→{target} dub")
    return [pair for part in parts for pair in read.get(part, ())]


def read_pair_of_files(
    source_path: Path, target_path: Path, source: str, target: str, notices: list[str]
) -> list[Pair]:
    """Plain text is paired line by line, and subtitles by time. There is at least one pair."""
    read = pair_lines if is_plain(source_path) and is_plain(target_path) else _pair_scripts
    if pairs := read(source_path, target_path, source, target, notices):
        return pairs
    raise _UnusableError(target_path, f"it translates no line of {source_path}")


def _is_project(part: Part) -> bool:
    return part.files[0].suffix.lower() == PROJECT


def _read_part(part: Part, source: str, target: str, notices: list[str]) -> list[Pair]:
    if len(part.files) == 2:
        return read_pair_of_files(part.files[0], part.files[1], source, target, notices)
    if _is_project(part):
        return _read_project(part.files[0], source, target, notices)
    return list(islice(read_pairs(part.files[0], source, target, notices), MAX_PAIRS + 1))


def _pair_scripts(
    source_path: Path, target_path: Path, source: str, target: str, notices: list[str]
) -> list[Pair]:
    script, read = read_script(Inputs(source_path), Settings(EngineSettings(source, target)))
    cues, also_read = read_translation(target_path, script.settings)
    undubbed = (replace(utterance, dub=None) for utterance in script.utterances.values())
    dubbed, remarks = imported_dubs(Script(script.settings, script.cues, undubbed), cues)
    if remarks and not dubbed:
        raise _UnusableError(target_path, remarks[0])
    notices += [*read, *also_read, *(f"{target_path.name}: {remark}" for remark in remarks)]
    return _pairs_in(dubbed)


def _read_project(path: Path, source: str, target: str, notices: list[str]) -> list[Pair]:
    project, script = Project.open(path)
    project.close()
    engine = script.settings.engine
    own = engine.source_language, engine.target_language
    # As in a translation memory, only the dub's variety matters.
    if not (closeness(own[0], language(source).base) and closeness(own[1], language(target).code)):
        raise _UnusableError(path, f"the project is {own[0]}→{own[1]}, not {source}→{target}")
    # A line has a dub once a person has settled on one. After a revision it is the old source's.
    pairs = _pairs_in([each for each in script.utterances.values() if not each.revised_from])
    if len(pairs) < (lines := len(script.utterances)):
        notices.append(f"{path.name}: {len(pairs)} of {lines} lines are approved, picked or typed")
    return pairs


def _pairs_in(utterances: Sequence[Utterance]) -> list[Pair]:
    pairs = (as_remembered((each.source, each.dub.text)) for each in utterances if each.dub)
    return [pair for pair in pairs if all(pair)]
