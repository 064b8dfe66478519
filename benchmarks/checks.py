"""How often the checks for numbers and address are right, on parallel text.

    python benchmarks/checks.py DIALOGUE_FOLDER

The folder holds line-aligned files: STEM.en and STEM.L for each of STEMS, and cocoa.formal.L.
"""

import argparse
import re
from pathlib import Path

from text_to_num import alpha2digit

from dubeditor.speech.languages import language
from dubeditor.workflow.checks.address import address_of
from dubeditor.workflow.checks.numbers import changed_numbers

LANGUAGES = ("de", "es", "fr")
STEMS = ("cocoa", "diabla", "tos")


def pairs(source: Path, target: Path) -> list[tuple[str, str]]:
    sides = (path.read_text(encoding="utf-8").splitlines() for path in (source, target))
    return list(zip(*sides, strict=True))


def measure_address(folder: Path, code: str) -> None:
    for form, name in (("informal", f"cocoa.{code}"), ("formal", f"cocoa.formal.{code}")):
        lines = pairs(folder / "cocoa.en", folder / name)
        found = [address_of(dub, code, source) for source, dub in lines]
        told = [bool(address.formal) for address in found if address.word]
        right = told.count(form == "formal")
        clashes = sum(address.clash for address in found)
        counts = f"{right} right, {len(told) - right} wrong, {clashes} mixed"
        print(f"{code} {form}: {counts} of {len(lines)}")


def measure_numbers(folder: Path, code: str) -> None:
    """A reference should pass. With its first number above 2 raised by 7, it should not."""
    lines = [
        pair
        for source in (folder / f"{stem}.en" for stem in STEMS)
        if (target := source.with_suffix(f".{code}")).exists()
        for pair in pairs(source, target)
    ]

    def flagged(source: str, dub: str) -> bool:
        return any(changed_numbers(source, language("en"), dub, language(code)))

    spoilt = [
        (source, f"{digits[: number.start()]}{int(number[0]) + 7}{digits[number.end() :]}")
        for source, dub in lines
        if (number := re.search(r"\b(\d\d+|[3-9])\b", digits := alpha2digit(dub, code)))
    ]
    alarms, caught = (sum(flagged(*pair) for pair in each) for each in (lines, spoilt))
    print(f"{code} numbers: {alarms} of {len(lines)} flagged, {caught} of {len(spoilt)} spoilt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for code in LANGUAGES:
        measure_address(folder, code)
        measure_numbers(folder, code)


if __name__ == "__main__":
    main()
