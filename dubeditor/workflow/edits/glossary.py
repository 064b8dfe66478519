"""Edits of an episode's glossary, and its way in and out of spreadsheets."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from dubeditor.errors import DubError, FileError
from dubeditor.formats.draft import write_atomically
from dubeditor.formats.files import MAX_CUE_CHARACTERS, TOO_LONG
from dubeditor.formats.table.writing import csv_table, xlsx_table
from dubeditor.script.glossary.terms import MAX_TERM_CHARACTERS, MAX_TERMS, Glossary, Term
from dubeditor.speech.languages import language
from dubeditor.workflow.adaptation import Adaptation, one_line
from dubeditor.workflow.exports.exporting import check_writable

GLOSSARY_FORMATS = {".xlsx": "Glossary for Excel", ".csv": "Glossary as CSV"}


def checked_term(source: str, target: str, note: str) -> Term:
    term = Term(one_line(source), one_line(target), one_line(note))
    if not any(map(str.isalnum, term.source)):
        raise DubError("A term needs at least one word.")
    if max(len(term.source), len(term.target)) > MAX_TERM_CHARACTERS:
        raise DubError(f"A term is longer than the limit of {MAX_TERM_CHARACTERS} characters.")
    if len(term.note) > MAX_CUE_CHARACTERS:
        raise DubError(f"The note {TOO_LONG}.")
    return term


def set_term(adaptation: Adaptation, term: Term, replacing: Term | None = None) -> None:
    """It also takes the place of a term with the same source."""
    others = (each for each in adaptation.settings.glossary if each != replacing)
    _store(adaptation, "Edit term" if replacing else "Add term", [*others, term])


def remove_terms(adaptation: Adaptation, terms: Collection[Term]) -> None:
    gone = set(terms)
    kept = (term for term in adaptation.settings.glossary if term not in gone)
    _store(adaptation, "Remove term" if len(gone) == 1 else "Remove terms", kept)


def merge_terms(adaptation: Adaptation, terms: Glossary) -> tuple[int, int]:
    """Returns how many were added and how many changed. A note stays unless a new one comes."""
    known = {term.source: term for term in adaptation.settings.glossary}
    merged = [
        replace(term, note=known[term.source].note)
        if term.source in known and not term.note
        else term
        for term in terms
    ]
    _store(adaptation, "Import glossary", [*known.values(), *merged])
    added = sum(term.source not in known for term in merged)
    return added, sum(known.get(term.source, term) != term for term in merged)


def export_glossary(adaptation: Adaptation, path: Path) -> None:
    """The headings name the languages, so that it cannot be imported for others by mistake."""
    settings = adaptation.settings
    if path.suffix.lower() not in GLOSSARY_FORMATS:
        raise FileError(path, f"a glossary is written as {' or '.join(GLOSSARY_FORMATS)}")
    check_writable(path, map(Path, settings.inputs))
    source, target = (
        language(settings.engine.source_language),
        language(settings.engine.target_language),
    )
    headings = {f"Source ({source.code})": 32, f"Target ({target.code})": 32, "Note": 55}
    rows = [(term.source, term.target, term.note) for term in settings.glossary]
    try:
        as_csv = path.suffix.lower() == ".csv"
        data = (
            csv_table(headings, rows)
            if as_csv
            else xlsx_table(headings, rows, path.stem, "Glossary")
        )
    except OSError as error:  # a workbook is put together in temporary files
        raise FileError(path, f"cannot be written ({error.strerror})") from error
    write_atomically(path, data)


def _store(adaptation: Adaptation, label: str, terms: Iterable[Term]) -> None:
    by_source = {term.source: term for term in terms}
    if len(by_source) > MAX_TERMS:
        raise DubError(f"The glossary would have more than the limit of {MAX_TERMS:,} terms.")
    glossary = tuple(sorted(by_source.values(), key=lambda t: (t.source.casefold(), t.source)))
    adaptation.change_settings(label, replace(adaptation.settings, glossary=glossary))
