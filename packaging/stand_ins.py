"""On Linux, a library that is linked must be there even if nothing calls it. A tiny one will do."""

import subprocess
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

_PREAMBLE = """\
#include <stdio.h>
#include <stdlib.h>
extern const void *class_type_info[] __asm__("_ZTVN10__cxxabiv117__class_type_infoE");
"""


@dataclass(frozen=True, order=True)
class Symbol:
    name: str
    version: str
    is_code: bool
    size: int


def exports(libraries: Iterable[str]) -> dict[str, Symbol]:
    """Each under name@version, or under a bare name."""
    found = {}
    for label, kind, _address, *size in _listing(libraries, "--defined-only"):
        name, _, version = label.partition("@")
        found[label] = Symbol(name, version, kind in "TWi", int(size[0], 16) if size else 0)
    return found


def imports(libraries: Iterable[str]) -> set[str]:
    return {label for label, *_ in _listing(libraries, "--undefined-only")}


def links(library: str) -> set[str]:
    """The names of the libraries that it cannot load without."""
    headers = subprocess.check_output(["objdump", "--private-headers", library], text=True)
    return {line.split()[1] for line in headers.splitlines() if line.startswith("  NEEDED")}


def write_stand_in(
    library: Path, symbols: Iterable[Symbol], working: Mapping[str, str] = frozendict()
) -> None:
    """Each function says that it is not there and ends the program, unless `working` has its C."""
    code = [_PREAMBLE]
    versions = defaultdict(list)
    for symbol in sorted(symbols):
        code.append(working.get(symbol.name) or _placeholder(symbol))
        if symbol.version:
            versions[symbol.version].append(symbol.name)
    library.parent.mkdir(parents=True, exist_ok=True)
    command = ["cc", "-shared", "-fPIC", f"-Wl,-soname,{library.name}", "-o", str(library)]
    if versions:
        script = library.with_name("versions")
        script.write_text(
            "".join(f"{v} {{ {'; '.join(names)}; }};" for v, names in versions.items())
        )
        command.append(f"-Wl,--version-script,{script}")
    subprocess.run([*command, "-x", "c", "-"], input="\n".join(code).encode(), check=True)


def _placeholder(symbol: Symbol) -> str:
    name = symbol.name
    if symbol.is_code:
        return f'void {name}(void) {{ fputs("{name} is not bundled\\n", stderr); abort(); }}'
    if name.startswith("_ZTI"):
        # A C++ class's type_info, in the Itanium ABI. pybind11 reads its name as a module loads.
        return f'const void *{name}[] = {{ class_type_info + 2, "{name.removeprefix("_ZTI")}" }};'
    return f"char {name}[{symbol.size}];"


def _listing(libraries: Iterable[str], which: str) -> Iterable[list[str]]:
    for library in libraries:
        command = ["nm", "--dynamic", "--portability", which, library]
        listing = subprocess.check_output(command, text=True).replace("@@", "@")
        yield from map(str.split, listing.splitlines())
