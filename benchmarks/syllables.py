"""Print how often each counter agrees with pronouncing dictionaries, and what a line costs."""

import argparse
import csv
import timeit
from pathlib import Path
from time import process_time

from dubeditor.speech.syllables import Counter, SyllableCounter, syllable_counter

COMMONEST = 2500
LINE = "Well, I never thought that you would come back here."


def read_words(path: Path) -> list[tuple[str, set[int]]]:
    """Each word with its accepted counts, commonest first."""
    with path.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["word"], set(map(int, row["syllables"].split("|")))) for row in rows]


def accuracy(count: SyllableCounter, words: list[tuple[str, set[int]]]) -> float:
    return sum(count(word) in accepted for word, accepted in words) / len(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="one LANGUAGE.tsv word list per language")
    folder = parser.parse_args().folder

    print("| Language | Words | phonetic | pyphen |\n|---|---|---|---|")
    for path in sorted(folder.glob("*.tsv")):
        words = read_words(path)[:COMMONEST]
        shares = (accuracy(syllable_counter(path.stem, counter), words) for counter in Counter)
        print(f"| {path.stem} | {len(words):,} | {' | '.join(f'{s:.1%}' for s in shares)} |")

    count = syllable_counter("en")
    seconds = min(timeit.repeat(lambda: count(LINE), timer=process_time, number=10_000)) / 10_000
    print(f"\nA line of {len(LINE.split())} known words: {seconds * 1e6:.1f} µs")


if __name__ == "__main__":
    main()
