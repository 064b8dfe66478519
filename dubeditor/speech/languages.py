"""The languages whose syllables can be counted."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache

from dubeditor.errors import DubError
from dubeditor.paths import RESOURCES

_TAG = re.compile(
    r"(?P<base>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-(?P<region>[a-z]{2}|[0-9]{3}))?"
)
# Subtitles marked as Norwegian are in Bokmål.
_ALIASES = {"no": "nb"}


@dataclass(frozen=True, slots=True)
class Language:
    code: str  # BCP 47, such as "pt-BR"
    name: str  # in English
    iso3: str  # ISO 639-3, by which OPUS-MT names a target language
    voice: str  # espeak-ng's
    code_pages: tuple[str, ...]  # legacy encodings, most likely first

    @property
    def base(self) -> str:
        """The code without script or region: "pt" for "pt-BR"."""
        return self.code.partition("-")[0]


def language(code: str) -> Language:
    """Look up "de", "pt-BR" or "pt_br". A region without an entry sounds like its base language."""
    table = _table()
    tag = _TAG.fullmatch(code.strip().lower().replace("_", "-"))
    base = _ALIASES.get(tag["base"], tag["base"]) if tag else ""
    if not tag or base not in table:
        raise DubError(f'Unknown language "{code}". Use one of: {", ".join(table)}.')
    subtags = [
        part for part in ((tag["script"] or "").title(), (tag["region"] or "").upper()) if part
    ]
    canonical = "-".join([base, *subtags])
    return table.get(canonical) or replace(
        table[base], code=canonical, name=f"{table[base].name} ({', '.join(subtags)})"
    )


def languages() -> list[Language]:
    """Every listed language, sorted by name."""
    return sorted(_table().values(), key=lambda entry: entry.name)


@cache
def _table() -> dict[str, Language]:
    entries = tomllib.loads((RESOURCES / "languages.toml").read_text(encoding="utf-8"))
    return {
        code: Language(
            code, entry["name"], entry["iso3"], entry["voice"], tuple(entry["code_pages"])
        )
        for code, entry in entries.items()
    }
