"""Qt's copy of ICU's data on Linux, with only what it takes to sort names as the locale does.

The rest is names of places, units and time zones, and old encodings. ICU takes a missing item for
an unsupported feature.
"""

import ctypes
import struct
from fnmatch import fnmatchcase
from itertools import pairwise
from pathlib import Path

from stand_ins import exports, write_stand_in

_KEPT = (b"*/coll/*", b"*.icu", b"*.nrm")
_ALIGNMENT = 16


def write_sorting_data(library: str, copy: Path) -> None:
    (symbol,) = (each for each in exports([library]).values() if each.name.startswith("icudt"))
    address = ctypes.addressof(ctypes.c_char.in_dll(ctypes.CDLL(library), symbol.name))
    package = copy.with_suffix(".dat")
    package.write_bytes(_reduced(ctypes.string_at(address, symbol.size)))
    lines = (
        *(".section .rodata", f".balign {_ALIGNMENT}", f".globl {symbol.name}"),
        *(f"{symbol.name}:", f'.incbin \\"{package}\\"', ".text"),
    )
    write_stand_in(copy, [symbol], {symbol.name: f'__asm__("{"\\n".join(lines)}");'})


def _reduced(package: bytes) -> bytes:
    """A header, a count, the offsets of each item's name and content, the names, the contents."""
    (header_size,) = struct.unpack_from("<H", package)
    header, body = package[:header_size], package[header_size:]
    (count,) = struct.unpack_from("<I", body)
    offsets = [*struct.iter_unpack("<II", body[4 : 4 + 8 * count]), (0, len(body))]
    items = {
        body[name : body.index(0, name)]: body[start:stop]
        for (name, start), (_, stop) in pairwise(offsets)
    }
    kept = [name for name in items if any(fnmatchcase(name, pattern) for pattern in _KEPT)]
    table = struct.pack("<I", len(kept))
    name_at = 4 + 8 * len(kept)
    names = b"".join(name + b"\0" for name in kept)
    names += bytes(-(name_at + len(names)) % _ALIGNMENT)
    content_at = name_at + len(names)
    for name in kept:
        table += struct.pack("<II", name_at, content_at)
        name_at += len(name) + 1
        content_at += len(items[name])
    return header + table + names + b"".join(items[name] for name in kept)
