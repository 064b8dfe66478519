"""What an episode gives to its show's translation memory, and what it takes from it."""

import re
import tempfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

from dubeditor.formats.tmx import Pair
from dubeditor.paths import data_folder
from dubeditor.script.pause_marks import without_marks
from dubeditor.script.utterance import Dub
from dubeditor.speech.languages import language
from dubeditor.workflow.adaptation import Adaptation, one_line
from dubeditor.workflow.inputs.file_names import split_stem

# What follows the title in "Harbour.S01E02", "Harbour 1x02", "Harbour - Folge 2" or "harbour02".
_NUMBERED = re.compile(
    r"""(?P<title>.*?) [\W_]*
        (?: (?<![^\W_]) (?: s|e|ep|episod[ei]o?|season|staffel|folge|cap|cap[ií]tulo|part|reel )
            [\W_]* )? \d""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER_AS_TITLE = re.compile(r"\d+(?=.*(?<![^\W_])(?:s\d+[\W_]*e|ep?[\W_]*)\d)", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"(?<=\.[a-z]{2})\.\d+$")


@dataclass(frozen=True, slots=True)
class Show:
    """Episodes share a memory when all of this is the same."""

    name: str  # as a person gave it, in small letters
    place: str  # for want of a name
    source_language: str
    target_language: str  # with its region, as each gets a dub of its own


@dataclass(frozen=True, slots=True)
class Episode:
    show: Show
    path: str
    title: str
    fingerprint: int  # of its script, by which it is known again under another name


@dataclass(frozen=True, slots=True)
class Match:
    source: str
    text: str
    percent: int  # 100 only for the very same source
    origin: str  # the title of an episode, or the name of an imported file
    imported: bool


def episode_of(adaptation: Adaptation, project: Path) -> Episode:
    path, engine = project.resolve(), adaptation.settings.engine
    title = split_stem(path.with_stem(_COPY_NUMBER.sub("", path.stem)))[0]
    name = adaptation.settings.show.casefold()
    languages = language(engine.source_language).base, language(engine.target_language).code
    show = Show(name, "" if name else str(_place(path, title)), *languages)
    script = "\n".join(cue.text for cue in adaptation.script.cues)
    return Episode(show, str(path), title, zlib.crc32(script.encode(errors="replace")))


def approved_pairs(adaptation: Adaptation) -> dict[int, Pair]:
    """By line id, as they stand in the project."""
    utterances = adaptation.script.utterances.values()
    return {u.id: (u.source, u.dub.text) for u in utterances if u.approved and u.dub}


def as_remembered(pair: Pair) -> Pair:
    """Pause marks belong to one performance."""
    return one_line(pair[0]), one_line(without_marks(pair[1]))


def name_show(adaptation: Adaptation, name: str) -> None:
    adaptation.change_settings("Name the show", replace(adaptation.settings, show=one_line(name)))


def take_match(adaptation: Adaptation, line_id: int, match: Match) -> None:
    """A person wrote it, so α leaves it alone."""
    utterance = adaptation.lines[line_id].utterance
    if not (utterance.approved and utterance.dub and utterance.dub.text == match.text):
        dub = Dub(match.text, adaptation.count_dub(match.text), edited=True)
        adaptation.edit("Take match", replace(utterance, dub=dub, approved=False))


def _place(path: Path, title: str) -> Path:
    """The folder, and in it the series that a numbered episode's name begins with."""
    number = _NUMBER_AS_TITLE.match(title)  # "24.S01E02"
    numbered = _NUMBERED.match(title, number.end() if number else 0)
    series = title[: numbered.end("title")] if numbered else ""
    if words := re.findall(r"[^\W_]+", series.casefold()):
        return path.parent / " ".join(words)
    return path if path.parent in _catch_alls() else path.parent


def _catch_alls() -> set[Path]:
    """Folders that say nothing about whose a file is."""
    folders = (
        Path.home(),
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_downloads_path(),
        platformdirs.user_videos_path(),
        Path(tempfile.gettempdir()),
        data_folder(),
    )
    return {folder.resolve() for folder in folders}
