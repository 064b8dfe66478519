"""Which files a corpus path stands for, and which two belong together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dubeditor.errors import FileError
from dubeditor.formats.scripts import SCRIPT_SUFFIXES, SUBTITLE_SUFFIXES
from dubeditor.speech.languages import language, languages
from dubeditor.workflow.corpus.lines import UNPACKERS
from dubeditor.workflow.inputs.file_names import known_language, split_stem

PROJECT, TMX = ".dub", ".tmx"


class Title(NamedTuple):
    """What the files of one text have in common, whichever their language."""

    folder: Path
    name: str  # in small letters
    plain: bool  # a sentence a line, as opposed to a script


@dataclass(frozen=True, slots=True)
class Part:
    files: tuple[Path, ...]  # a project, a TMX file, or a source and its translation
    named: bool  # by the user; what merely lies in a folder may be skipped


def is_plain(path: Path) -> bool:
    return (suffix := unpacked(path).suffix.lower()) == ".txt" or suffix not in SCRIPT_SUFFIXES


def label(path: Path) -> tuple[Title, str | None]:
    """The title and language of "train.en", "train.en.xz" or "pilot.eng.srt"."""
    bare = unpacked(path)
    name, code = bare.name, None
    if bare.suffix.lower() in (*SCRIPT_SUFFIXES, PROJECT):
        name, code = split_stem(bare)
    title, _, tag = name.rpartition(".")
    if not code and title and (code := known_language(tag) or _by_iso3().get(tag.lower())):
        name = title
    plain = is_plain(path) and path.suffix.lower() != PROJECT
    return Title(path.parent.resolve(), name.casefold(), plain), code


def closeness(code: str | None, wanted: str) -> int:
    """0 for another language, and for another variety than the one that is asked for."""
    if not code or (base := language(code).base) != language(wanted).base:
        return 0
    return 3 if code == wanted else 2 if code == base else int(wanted == base)


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, in the order of their names."""
    for path in sorted(folder.rglob("*")):
        # Hidden ones are drafts, or what macOS leaves beside each file on a shared drive.
        hidden = any(name.startswith(".") for name in path.relative_to(folder).parts)
        if not hidden and path.is_file():
            yield path


def find_parts(paths: Sequence[Path], source: str, target: str, notices: list[str]) -> list[Part]:
    """In the order of the paths, and each once, however many of them lead to it."""
    finder = _Finder(paths, source, target, notices)
    parts: dict[tuple[Path, ...], Part] = {}
    for path in paths:
        for part in finder.parts(path):
            parts.setdefault(tuple(file.resolve() for file in part.files), part)
    return list(parts.values())


class _Finder:
    def __init__(self, paths: Sequence[Path], source: str, target: str, notices: list[str]) -> None:
        self._named = {path.resolve() for path in paths}
        self._languages = language(source).code, language(target).code
        self._titles_in = cache(_titles_in)
        self._notices = notices

    def parts(self, path: Path) -> Iterator[Part]:
        if path.is_dir():
            yield from self._in_folder(path)
        elif path.suffix.lower() in (PROJECT, TMX) and path.exists():
            yield Part((path,), named=True)
        elif path.exists():
            yield from self._of_file(path)
        else:
            yield self._of_stem(path)

    def _in_folder(self, folder: Path) -> Iterator[Part]:
        found = False
        for path in files_in(folder):
            suffix = path.suffix.lower()
            if suffix in (PROJECT, *SUBTITLE_SUFFIXES):
                found = True
                if files := (path,) if suffix == PROJECT else self._pair(path):
                    yield Part(files, named=False)
        if not found:
            cause = "it holds no subtitle files or projects; name text or TMX files themselves"
            raise FileError(folder, cause)

    def _of_file(self, path: Path) -> Iterator[Part]:
        if unpacked(path).suffix.lower() == TMX:
            raise FileError(path, "unpack this TMX file first")
        if not self._best(path.parent, label(path)[0]):
            raise FileError(path, self._why_not(path))
        if files := self._pair(path):  # a pattern such as "train.*" also finds other languages
            yield Part(files, named=True)

    def _of_stem(self, stem: Path) -> Part:
        name = stem.name.rstrip(".")
        for plain in (True, False):
            title = Title(stem.parent.resolve(), name.casefold(), plain)
            if files := self._best(stem.parent, title):
                return Part(files, named=True)
        wanted = " and ".join(f"{name}.{code}" for code in self._languages)
        raise FileError(stem, f"no such file or folder, nor a pair of files {wanted}")

    def _pair(self, path: Path) -> tuple[Path, ...]:
        """The source and translation of which this file is one. Any other file gets a notice."""
        files = self._best(path.parent, label(path)[0])
        if path in files:
            return files
        why = f"{files[0].name} and {files[1].name} are used" if files else self._why_not(path)
        self._notices.append(f"{path}: skipped; {why}")
        return ()

    def _best(self, folder: Path, title: Title) -> tuple[Path, ...]:
        """The file that the user named, else the closest variety, else the plainest name."""
        codes = dict(self._titles_in(folder).get(title, {}))
        files = []
        for wanted in self._languages:
            ranks = {
                path: (path.resolve() in self._named, near, -len(path.name))
                for path, code in codes.items()
                if (near := closeness(code, wanted))
            }
            if not ranks:
                return ()
            files.append(max(ranks, key=ranks.__getitem__))
            del codes[files[-1]]
        return tuple(files)

    def _why_not(self, path: Path) -> str:
        source, target = self._languages
        for own, other in ((source, target), (target, source)):
            if closeness(label(path)[1], own):
                return f"no file of the same name in {other} lies beside it"
        example = f"{{}}{path.suffix}" if path.suffix.lower() in SCRIPT_SUFFIXES else "{}"
        return "its name ends in neither ." + " nor .".join(map(example.format, self._languages))


def _titles_in(folder: Path) -> dict[Title, dict[Path, str]]:
    """The files whose names tell their language."""
    titles: dict[Title, dict[Path, str]] = defaultdict(dict)
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        title, code = label(path)
        if code and path.suffix.lower() != PROJECT and path.is_file():
            titles[title][path] = code
    return titles


def unpacked(path: Path) -> Path:
    """Its name without .gz or .xz."""
    return path.with_suffix("") if path.suffix.lower() in UNPACKERS else path


@cache
def _by_iso3() -> dict[str, str]:
    return {each.iso3: each.base for each in languages()}
