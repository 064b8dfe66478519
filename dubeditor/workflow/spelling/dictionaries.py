"""Where the dictionary for a language is."""

import os
from collections.abc import Iterator
from pathlib import Path

from dubeditor.paths import RESOURCES, data_folder
from dubeditor.speech.languages import Language

_SYSTEM = ("/usr/share/hunspell", "/usr/share/myspell", "~/Library/Spelling", "/Library/Spelling")
# Where the main variety is not named as de_DE is.
_HOMELANDS = {"en": "us", "da": "dk", "sv": "se", "nb": "no", "cs": "cz", "uk": "ua", "el": "gr"}
_REGIONS = {"es_419": "es_mx"}


def own_folder() -> Path:
    return data_folder() / "dictionaries"


def find_dictionary(language: Language) -> Path | None:
    """A .dic file with its .aff. The right region counts first, then the user's own folder."""
    code, base = language.code.lower().replace("-", "_"), language.base
    names = [_REGIONS.get(code, code), f"{base}_{_HOMELANDS.get(base, base)}"]

    def distance(path: Path) -> int:
        name = _name(path)
        whole = [each for each in names if name == each or name.startswith(f"{each}_")]
        if code == base:  # "de" is the start of de_AT as well
            return 0 if name == base or names[1] in whole else 1
        return names.index(whole[0]) if whole else len(names)

    fitting = (path for path in _dictionaries() if _name(path).partition("_")[0] == base)
    return min(fitting, key=distance, default=None)


def how_to_add(language: Language) -> str:
    name = language.code.replace("-", "_")
    return (
        f"There is no spelling dictionary for {language.name}. Put a Hunspell dictionary, such as"
        f" LibreOffice’s, into {own_folder()} as {name}.dic and {name}.aff."
        " On Linux, its hunspell package will do too."
    )


def _name(path: Path) -> str:
    return path.stem.lower().replace("-", "_")


def _dictionaries() -> Iterator[Path]:
    listed = filter(None, os.environ.get("DICPATH", "").split(os.pathsep))  # as Hunspell's own
    system = (Path(folder).expanduser() for folder in (*listed, *_SYSTEM))
    for folder in (own_folder(), RESOURCES / "dictionaries", *system):
        for path in sorted(folder.glob("*.dic")):
            if path.with_suffix(".aff").is_file():
                yield path
