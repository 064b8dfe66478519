"""Options that several commands share."""

import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.formats.options import COLUMN_ROLES, ReadOptions
from dubeditor.script.frames import is_timecode, parse_rate
from dubeditor.speech.languages import language
from dubeditor.speech.syllables import Counter

_COLUMN = re.compile(r"\s*(?P<role>\w+)\s*=\s*(?:(?P<number>[1-9][0-9]{0,3})|(?P<letter>[a-z]))\s*")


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


def _encoding(name: str) -> str:
    try:
        b"\0".decode(name, "ignore")  # also refuses codecs that give no text, such as zip
    except (LookupError, ValueError) as error:
        raise typer.BadParameter(f'"{name}" is no encoding; try utf-8 or cp1252.') from error
    return name


def _frame_rate(text: str) -> Fraction:
    try:
        return parse_rate(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


def _timecode(text: str) -> str:
    if not is_timecode(text):
        raise typer.BadParameter(f'"{text}" is not a timecode, such as 01:00:00:00.')
    return text.strip()


def _columns(text: str) -> dict[str, int]:
    """From "start=1,source=C", counted as a spreadsheet does, to places from 0."""
    columns: dict[str, int] = {}
    for pair in text.split(","):
        found = _COLUMN.fullmatch(pair.lower())
        if not found or found["role"] not in COLUMN_ROLES:
            raise typer.BadParameter(
                f'"{pair}" is not ROLE=COLUMN, such as source=3 or source=C. '
                f"The roles are {', '.join(COLUMN_ROLES)}."
            )
        place = int(found["number"]) - 1 if found["number"] else ord(found["letter"]) - ord("a")
        if found["role"] in columns or place in columns.values():
            raise typer.BadParameter(f'"{pair}" repeats a role or a column.')
        columns[found["role"]] = place
    if "source" not in columns:
        raise typer.BadParameter("name the column with the dialogue, such as source=3.")
    return columns


def _option(metavar: str, help: str, parser: Callable[[str], object] | None = None) -> object:
    return typer.Option(metavar=metavar, help=help, parser=parser)


Alignment = Annotated[
    Path | None, _option("FILE", "Word times: TextGrid, Whisper, Gentle, CTM or Proscript.")
]
Media = Annotated[
    Path | None, _option("FILE", "Video or sound, to find where each line is spoken.")
]
Translation = Annotated[Path | None, _option("FILE", "An existing translation to start from.")]
Encoding = Annotated[str | None, _option("NAME", "The script's, such as cp1250.", _encoding)]
Fps = Annotated[
    Fraction | None, _option("RATE", "Of frame timecodes, such as 25 or 23.976.", _frame_rate)
]
StartTimecode = Annotated[
    str | None, _option("TC", "Of the picture's first frame, such as 01:00:00:00.", _timecode)
]
Columns = Annotated[
    dict[str, int] | None,
    _option("ROLE=N,...", "Of a dialogue list, such as start=1,character=2,source=4.", _columns),
]
Track = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Subtitle track, sheet or recording, from 1.")
]


def read_options(
    encoding: Encoding, fps: Fps, start_timecode: StartTimecode, columns: Columns, track: Track
) -> ReadOptions:
    return ReadOptions(encoding, fps, start_timecode, columns, None if track is None else track - 1)
