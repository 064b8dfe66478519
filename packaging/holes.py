"""Cuts functions out of a Linux library, as a linker would that knew they are never called.

Whole pages leave the file, and all that stays keeps its address. A call into a hole is a
segmentation fault, never a wrong result.
"""

import re
import struct
import subprocess
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

_PAGE = 4096
_SMALLEST_HOLE = 4 * _PAGE  # each one costs a mapping
_LOAD = 1
_SEGMENT = struct.Struct("<IIQQQQQQ")
# Of the ELF header: e_phoff, e_shoff, e_flags, e_ehsize, e_phentsize, e_phnum, and three more
# fields about sections.
_TABLES, _TABLES_AT = struct.Struct("<QQIHHHHHH"), 32


class _Segment(NamedTuple):
    kind: int
    flags: int
    offset: int
    address: int
    physical_address: int
    file_size: int
    memory_size: int
    alignment: int

    def holds(self, hole: range) -> bool:
        inside = self.address <= hole.start and hole.stop <= self.address + self.file_size
        return inside and self.kind == _LOAD and self.file_size == self.memory_size

    def part(self, start: int, stop: int) -> _Segment:
        offset, size = self.offset + start - self.address, stop - start
        return _Segment(_LOAD, self.flags, offset, start, start, size, size, _PAGE)


def spare_pages(library: str, functions: re.Pattern[str]) -> list[range]:
    """The addresses of pages with nothing but these. The library must have its symbols."""
    spans = sorted([*_runs(library, functions), *_between_sections(library)])
    pages = (range(start + -start % _PAGE, stop - stop % _PAGE) for start, stop in spans)
    return [each for each in pages if len(each) >= _SMALLEST_HOLE]


def _between_sections(library: str) -> Iterator[tuple[int, int]]:
    """A wheel's tools move a table that they lengthen, and leave the old one behind."""
    listing = subprocess.check_output(
        ["objdump", "--section-headers", "--wide", library], text=True
    )
    rows = (line.split() for line in listing.splitlines() if "ALLOC" in line)
    sections = sorted((int(row[3], 16), int(row[2], 16)) for row in rows)
    return ((address + size, after) for (address, size), (after, _) in pairwise(sections))


def _runs(library: str, functions: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    command = ["nm", "--defined-only", "--numeric-sort", "--portability", library]
    symbols = map(str.split, subprocess.check_output(command, text=True).splitlines())
    # Functions with the same code may share an address.
    places = ([*names] for _, names in groupby(symbols, lambda symbol: symbol[2]))

    def unused(place: list[list[str]]) -> bool:
        return all(kind in "Tt" and functions.match(name) for name, kind, *_ in place)

    for goes, run in groupby(places, unused):
        if goes:
            spans = [[int(number, 16) for number in place[0][2:]] for place in run]
            yield spans[0][0], sum(spans[-1])


def cut(library: Path, holes: list[range]) -> None:
    """Splits the segments around the holes. The section headers go too: no loader reads them."""
    data = bytearray(library.read_bytes())
    table, _, flags, header_size, entry_size, count, *_ = _TABLES.unpack_from(data, _TABLES_AT)
    segments, gone = [], []
    for fields in _SEGMENT.iter_unpack(data[table : table + count * entry_size]):
        rest = _Segment(*fields)
        for hole in filter(rest.holds, holes):
            segments.append(rest.part(rest.address, hole.start))
            gone.append(rest.part(hole.start, hole.stop))
            rest = rest.part(hole.stop, rest.address + rest.file_size)
        segments.append(rest)
    for hole_in_file in reversed(gone):
        del data[hole_in_file.offset : hole_in_file.offset + hole_in_file.file_size]
    # The table has outgrown its place, and moves to the end.
    data += bytes(-len(data) % 8)
    tables = (len(data), 0, flags, header_size, entry_size, len(segments), 0, 0, 0)
    _TABLES.pack_into(data, _TABLES_AT, *tables)
    for segment in segments:
        offset = segment.offset - sum(g.file_size for g in gone if g.offset < segment.offset)
        alignment = min(segment.alignment, _PAGE)
        data += _SEGMENT.pack(*segment._replace(offset=offset, alignment=alignment))
    library.write_bytes(data)
