"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from dubeditor.speech.languages import language
from dubeditor.speech.syllables import Counter


def language_option(flag: str, help: str) -> typer.models.OptionInfo:
    """Takes "pt_br" and hands on "pt-BR"."""
    option: typer.models.OptionInfo = typer.Option(
        flag,
        metavar="L",
        help=help,
        callback=lambda code: None if code is None else language(code).code,
    )
    return option


SOURCE_LANGUAGE = language_option("--from", "Language of the script, such as en.")
TARGET_LANGUAGE = language_option("--to", "Language of the dub, such as de or pt-BR.")
COUNTER = typer.Option(help="How syllables are counted.", show_default=Counter.PHONETIC.value)

Alignment = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Word times, as a Praat TextGrid.")
]
