"""The commands that show how text is read: `inspect` and `syllables`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.options import COUNTER, SOURCE_LANGUAGE, Alignment, language_option
from dubeditor.cli.terminal import notify, print_table
from dubeditor.errors import DubError
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.timecode import timecode
from dubeditor.speech.syllables import Counter, syllable_counter


def inspect(
    path: Annotated[Path, typer.Argument(metavar="IN", help="Subtitles or text.")],
    source_language: Annotated[str, SOURCE_LANGUAGE],
    alignment: Alignment = None,
    counter: Annotated[Counter, COUNTER] = Counter.PHONETIC,
    as_json: Annotated[bool, typer.Option("--json", help="Print cues and utterances.")] = False,
) -> None:
    """Show the utterances that a script is read as."""
    from dubeditor.workflow.opening import Inputs, read_script

    settings = Settings(EngineSettings(source_language, source_language, counter=counter))
    script, notices = read_script(Inputs(path, alignment), settings)
    for notice in notices:
        notify(notice)
    if as_json:
        print(json.dumps(_described(script), ensure_ascii=False))
        return
    rows = (
        [timecode(u.start_ms, 3), timecode(u.end_ms, 3), u.character, str(u.syllables), u.source]
        for u in script.utterances.values()
    )
    print_table(["Start", "End", "Character", "Syllables", "Text"], rows)


def syllables(
    language: Annotated[str, language_option("--lang", "Language of the text.")],
    counter: Annotated[Counter, COUNTER] = Counter.PHONETIC,
) -> None:
    """Print the syllable count of each line of standard input."""
    count = syllable_counter(language, counter)
    for number, line in enumerate(sys.stdin.buffer, start=1):
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise DubError(f"standard input, line {number}: the text is not UTF-8") from error
        print(count(text.strip()), flush=True)  # a program may wait for each answer


def _described(script: Script) -> dict[str, object]:
    from dubeditor.script.cue_text.markup import plain_text

    return {
        "cues": [
            {"start_ms": cue.start_ms, "end_ms": cue.end_ms, "text": plain_text(cue)}
            for cue in script.cues
        ],
        "utterances": [
            {
                "start_ms": utterance.start_ms,
                "end_ms": utterance.end_ms,
                "text": utterance.source,
                "character": utterance.character,
                "syllables": utterance.syllables,
                "pauses": utterance.pauses,
            }
            for utterance in script.utterances.values()
        ],
    }
