"""The Swedish and Danish text that the phrase-based engine is measured on."""

from pathlib import Path

from dubeditor.workflow.corpus.lines import pair_lines, read_lines

DATA = Path(__file__).parents[2] / "shared" / "data"
LANGUAGES = SOURCE, TARGET = "sv", "da"


def pairs_of(stem: str) -> list[tuple[str, str]]:
    return pair_lines(*(DATA / "sv-da" / f"{stem}.{code}" for code in LANGUAGES), *LANGUAGES, [])


def training_pairs() -> list[tuple[str, str]]:
    files = sorted(DATA.glob(f"sv-da/train.*.{SOURCE}"))
    if not files:
        raise SystemExit(f"{DATA / 'sv-da'} has no training files")
    return [pair for file in files for pair in pairs_of(file.stem)]


def monolingual_lines() -> list[str]:
    files = sorted(DATA.glob("da-mono/*.xz"))
    return [line for file in files for line in read_lines(file, TARGET, [])]
