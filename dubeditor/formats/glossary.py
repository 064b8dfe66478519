"""Glossaries in CSV, TSV and XLSX: one term a row."""

from collections.abc import Iterable
from pathlib import Path

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS, TOO_LONG, read_text
from dubeditor.formats.glossary_columns import Columns, find_columns, find_header, header_strength
from dubeditor.formats.table import delimited
from dubeditor.formats.table.rows import FAILED_FORMULA, Row, row_notice
from dubeditor.script.glossary.terms import MAX_TERM_CHARACTERS, MAX_TERMS, Glossary, Term
from dubeditor.speech.languages import Language, language
lazy from dubeditor.formats.table.workbook import read_sheets

GLOSSARY_SUFFIXES = (".xlsx", ".csv", ".tsv", ".txt")


def read_glossary(
    path: Path, source_language: str, target_language: str, notices: list[str] | None = None
) -> Glossary:
    """The terms for a pair of languages. What the user should know is added to `notices`."""
    source, target = language(source_language), language(target_language)
    notices = [] if notices is None else notices
    terms: dict[str, Term] = {}
    for rows, columns in _tables(path, source, target, notices):
        rivals = []
        for row in _body(path, rows, columns, notices):
            term = _term(path, row, columns)
            if terms.setdefault(term.source, term).wording != term.wording:
                rivals.append(row)
            if len(terms) > MAX_TERMS:
                raise FileError(path, f"there are more than the limit of {MAX_TERMS:,} terms")
        notices += row_notice(path, rivals, "skipped a second translation of a term")
    if not terms:
        raise FileError(path, "there are no terms in it")
    return tuple(terms.values())


def _tables(
    path: Path, source: Language, target: Language, notices: list[str]
) -> list[tuple[list[Row], Columns]]:
    """Every sheet that holds terms. Beside those with a header, one without is a cover."""
    if path.suffix.lower() not in GLOSSARY_SUFFIXES:
        raise FileError(path, f"a glossary has to be one of {', '.join(GLOSSARY_SUFFIXES)}")
    if path.suffix.lower() == ".xlsx":
        sheets = read_sheets(path)
    else:
        text = read_text(path, (*target.code_pages, *source.code_pages), notices)
        sheets = {"": rows} if (rows := delimited.read_rows(path, text, header_strength)) else {}
    headed = {name: rows for name, rows in sheets.items() if find_header(rows)}
    tables, faults = {}, []
    for name, rows in (headed or sheets).items():
        try:
            tables[name] = rows, find_columns(path, rows, source, target)
        except FileError as fault:
            faults.append(fault)
    if faults and not tables:
        raise faults[0]
    if left_out := ", ".join(f"“{name}”" for name in sheets if name not in tables):
        notices.append(f"{path.name}: sheets left out: {left_out}")
    return list(tables.values())


def _body(path: Path, rows: list[Row], columns: Columns, notices: list[str]) -> Iterable[Row]:
    if header := columns.header:
        full = [row for row in rows if row.number < header.number and row.cell(columns.target)]
        notices += row_notice(path, full, "skipped, as it is above the header")
        rows = [row for row in rows if row.number > header.number and row.cells != header.cells]
    else:
        # A name to keep looks just like a title, so only one that stands apart counts as a title.
        first = next((n for n, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
        above = [n for n in range(1, first + 1) if _is_title(rows[n - 1], rows[n], rows[first])]
        notices += row_notice(path, rows[: max(above, default=0)], "skipped as a title")
        rows = rows[max(above, default=0) :]
    nameless = [row for row in rows if not row.cell(columns.source) and row.cell(columns.target)]
    notices += row_notice(path, nameless, "skipped a translation without a term")
    return (row for row in rows if any(map(str.isalnum, row.cell(columns.source))))


def _is_title(row: Row, below: Row, first_pair: Row) -> bool:
    apart = below.number > row.number + 1 or len(row.cells) < len(first_pair.cells)
    return apart or len(" ".join(row.cells).split()) > 3 or "gloss" in "".join(row.cells).lower()


def _term(path: Path, row: Row, columns: Columns) -> Term:
    if columns.header and any(row.cells[len(columns.header.cells) :]):
        cause = "there are more cells than in the header; text with a separator needs quotes"
        raise row.fault(path, cause)
    texts = []
    for column in (columns.source, columns.target):
        text = row.cell(column) or ("" if column is None else row.merged.get(column, ""))
        if FAILED_FORMULA.fullmatch(text) and column not in row.literal:
            raise row.fault(path, f"the spreadsheet took the term for a formula, and left {text}")
        if len(text) > MAX_TERM_CHARACTERS:
            cause = f"a term is longer than the limit of {MAX_TERM_CHARACTERS} characters"
            raise row.fault(path, cause)
        texts.append(" ".join(text.split()))
    note = " ".join("; ".join(filter(None, map(row.cell, columns.notes))).split())
    if len(note) > MAX_CUE_CHARACTERS:
        raise row.fault(path, f"a note {TOO_LONG}")
    return Term(texts[0], texts[1], note)
