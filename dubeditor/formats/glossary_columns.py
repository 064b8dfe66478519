"""Which columns of a glossary hold the term, its translation and the notes."""

import re
from dataclasses import dataclass
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.table.columns import name_words
from dubeditor.formats.table.names import CLEAR_NAMES
from dubeditor.formats.table.rows import HEAD_ROWS, Row
from dubeditor.speech.languages import Language, languages

_ROLE_NAMES = {
    "note": CLEAR_NAMES["note"] + ", description, definition, context, contexto, beschreibung",
    "target": CLEAR_NAMES["dub"] + ", translations, translated, localized, localised, localization"
    ", ziel, zielsprache, zieltext, destino, cible",
    "source": "source, src, original, ov, origen, quelle, ausgangssprache, ausgangstext, оригинал",
    "term": "term, terms, name, names, word, phrase, entry, begriff, benennung, termino, terme"
    ", termine, termo, термин, 术语",
    "other": "type, category, frequency, id, no, number, episode, episodes, season, gender, status"
    ", pronunciation, phonetic, typ, kategorie, tipo, categoria, categorie, nr",
}
_ROLES = {
    name_words(name)[0]: role
    for role, names in _ROLE_NAMES.items()
    for name in names.split(",")
    if len(name_words(name)) == 1
}
_FILLERS = frozenset({"language", "text", "key", "and", "or", "in", "of", "the"})
_OTHER_NAMES = {
    "da": "dansk",
    "de": "deutsch ger aleman allemand tedesco",
    "en": "englisch ingles anglais inglese engelsk engelska",
    "es": "espanol castellano castilian spanisch espagnol spagnolo",
    "fi": "suomi",
    "fr": "francais fre franzosisch frances francese",
    "it": "italiano italienisch italien",
    "ja": "japanese jpn 日本語",
    "nb": "no norsk nor",
    "nl": "nederlands dut",
    "pl": "polski",
    "pt": "portugues",
    "ru": "русскии",
    "sv": "svenska",
    "tr": "turkce",
    "zh": "中文 zho chi",
    "he": "hebrew",
    "th": "thai",
}
_LANGUAGES = {
    **{name_words(each.name)[0]: each.base for each in languages()},
    **{code: each.base for each in languages() for code in (each.base, each.iso3)},
    **{name: base for base, names in _OTHER_NAMES.items() for name in [base, *names.split()]},
}
_VARIETIES = {
    "br": "brazil brazilian brasil",
    "419": "latin latam latinoamerica mx mexico",
    "gb": "uk british kingdom",
    "ca": "canada canadian",
    "hant": "traditional tw",
    "hans": "simplified cn",
}
_VARIETY_OF = {name: code for code, names in _VARIETIES.items() for name in [code, *names.split()]}
_LONGEST_HEADING = 5  # words


@dataclass(frozen=True, slots=True)
class Columns:
    source: int
    target: int | None  # None in a list of names to keep
    notes: tuple[int, ...]
    header: Row | None


@dataclass(frozen=True, slots=True)
class _Heading:
    role: str = ""
    language: str = ""
    variety: frozenset[str] = frozenset()


def header_strength(cells: list[str]) -> int:
    return len({heading for cell in cells if (heading := _heading(cell))})


def find_header(rows: list[Row]) -> Row | None:
    """Above the terms there can only be a title, so a term such as "Name" is not taken for it."""
    width = max(sum(map(bool, row.cells)) for row in rows[:HEAD_ROWS])
    header = max(rows[:HEAD_ROWS], key=lambda row: header_strength(row.cells))
    strength, filled = header_strength(header.cells), sum(map(bool, header.cells))
    if width == 1:
        return header if strength and header in rows[:2] and _is_list_heading(header) else None
    if strength < 2 or 3 * strength < filled:
        first = next(row for row in rows if sum(map(bool, row.cells)) > 1)
        roles = {heading.role for cell in first.cells if (heading := _heading(cell))}
        return first if roles & {"source", "target"} else None
    return header


def find_columns(path: Path, rows: list[Row], source: Language, target: Language) -> Columns:
    header = find_header(rows)
    if header is None:
        return _by_position(path, rows)
    headings = {n: _heading(cell) or _Heading() for n, cell in enumerate(header.cells) if cell}
    texts = {n: each for n, each in headings.items() if each.role not in ("note", "other")}

    def only(columns: list[int], what: str) -> int | None:
        if len(columns) > 1:
            first, second = (header.cells[column] for column in columns[:2])
            raise header.fault(path, f"both “{first}” and “{second}” could hold {what}")
        return columns[0] if columns else None

    def named(role: str) -> list[int]:
        return [n for n, each in texts.items() if each.role == role and not each.language]

    unknown = [n for n, each in texts.items() if each == _Heading()]
    own = _in_language(texts, source, besides="target")
    terms = only(named("source") or own or named("term") or unknown[:1], "the terms")
    if terms is None:
        raise header.fault(path, f"no column is named “Source” or “{source.name}”")
    del texts[terms]
    foreign = [n for n, each in texts.items() if each.language not in ("", source.base)]
    choices = _in_language(texts, target, besides="source") or named("target")
    if not choices and foreign:
        names = ", ".join(f"“{header.cells[column]}”" for column in foreign)
        raise header.fault(path, f"no column is in {target.name}; there are {names}")
    rest = [column for column in unknown if column != terms]
    translations = only(choices or rest, "the translations")
    notes = _notes(headings, translations, (source.base, target.base))
    return Columns(terms, translations, notes, header)


def _is_list_heading(row: Row) -> bool:
    return any((h := _heading(cell)) and h.role in ("source", "term") for cell in row.cells)


def _by_position(path: Path, rows: list[Row]) -> Columns:
    """Term, translation and note, after any columns that are empty or only number the rows."""
    body = [row for row in rows if sum(map(bool, row.cells)) > 1] or rows
    width = max(len(row.cells) for row in body)
    first = next(
        (n for n in range(width) if any(re.search(r"[^\W\d]", r.cell(n)) for r in body)), 0
    )
    if any(any(row.cells[first + 3 :]) for row in body):
        cause = "no header row was found; name the columns “Source”, “Target” and “Note”"
        raise FileError(path, cause)
    return Columns(first, first + 1, (first + 2,), None)


def _in_language(headings: dict[int, _Heading], language: Language, besides: str) -> list[int]:
    """Those of its variety, or else those of no stated variety, or else any."""
    columns = {
        column: heading.variety
        for column, heading in headings.items()
        if heading.language == language.base and heading.role != besides
    }
    variety = _variety(name_words(language.code)[1:])
    same = [column for column, each in columns.items() if each == variety]
    return same or [column for column, each in columns.items() if not each] or list(columns)


def _notes(
    headings: dict[int, _Heading], translations: int | None, bases: tuple[str, str]
) -> tuple[int, ...]:
    """A note that follows another language's column is about that language."""
    notes, ours = [], True
    for column, heading in headings.items():
        if heading.role != "note" and heading.language:
            ours = column == translations or heading.language == bases[0]
        elif heading.role == "note" and ours and heading.language in ("", *bases):
            notes.append(column)
    last = max(headings)
    shared = headings[last] == _Heading("note") and not notes
    return (last,) if shared else tuple(notes)


def _variety(words: list[str]) -> frozenset[str]:
    return frozenset(_VARIETY_OF[word] for word in words if word in _VARIETY_OF)


def _heading(cell: str) -> _Heading | None:
    """As in "Source term", "de-DE", "German notes" or "Translation (Latin American Spanish)"."""
    words = [word for word in name_words(cell) if word not in _FILLERS]
    if not 0 < len(words) <= _LONGEST_HEADING or re.search("[?!]", cell):
        return None
    roles = {_ROLES[word] for word in words if word in _ROLES}
    role = next(
        (each for each in ("note", "other", "target", "source", "term") if each in roles), ""
    )
    rest = [word for word in words if word not in _ROLES]
    spoken = sorted((word for word in rest if word in _LANGUAGES), key=lambda word: len(word) < 4)
    others = [word for word in rest if word not in spoken[:1]]
    strange = [word for word in others if word not in _VARIETY_OF and len(word) > 2]
    if not (role or spoken) or (strange and not (role or "(" in cell or len(strange) == 1)):
        return None
    return _Heading(role, _LANGUAGES[spoken[0]] if spoken else "", _variety(others))
