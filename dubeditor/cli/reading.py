"""The commands that show how text is read: `inspect` and `syllables`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.options import (
    COUNTER,
    SOURCE_LANGUAGE,
    Alignment,
    Columns,
    Encoding,
    Fps,
    Media,
    StartTimecode,
    Track,
    Translation,
    language_option,
    read_options,
)
from dubeditor.cli.terminal import Progress, notify, print_table
from dubeditor.errors import DubError
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.timecode import timecode
from dubeditor.script.utterance import Utterance
from dubeditor.speech.syllables import Counter, syllable_counter
lazy from dubeditor.script.cue_text.markup import plain_text
lazy from dubeditor.workflow.adaptation import Adaptation
lazy from dubeditor.workflow.analysing import time_by_speech
lazy from dubeditor.workflow.inputs.opening import Inputs, read_script


def inspect(
    path: Annotated[
        Path,
        typer.Argument(metavar="IN", help="A script, an alignment, or a video with subtitles."),
    ],
    source_language: Annotated[str, SOURCE_LANGUAGE],
    alignment: Alignment = None,
    media: Media = None,
    translation: Translation = None,
    target_language: Annotated[
        str | None, language_option("--to", "Language of the translation.")
    ] = None,
    encoding: Encoding = None,
    fps: Fps = None,
    start_timecode: StartTimecode = None,
    columns: Columns = None,
    track: Track = None,
    counter: Annotated[Counter, COUNTER] = Counter.PHONETIC,
    as_json: Annotated[bool, typer.Option("--json", help="Print cues and utterances.")] = False,
) -> None:
    """Show the utterances that a script is read as."""
    reading = read_options(encoding, fps, start_timecode, columns, track)
    inputs = Inputs(path, alignment, media, translation=translation, options=reading)
    engine = EngineSettings(source_language, target_language or source_language, counter=counter)
    script, notices = read_script(inputs, Settings(engine))
    if script.settings.media:
        with Progress() as progress:
            notices += time_by_speech(Adaptation(script), media, progress.show)
    for notice in notices:
        notify(notice)
    if as_json:
        print(json.dumps(_described(script), ensure_ascii=False))
        return
    utterances = script.utterances.values()
    header = ["Start", "End", "Character", "Syllables", "Text"]
    header += ["Dub"] if any(utterance.dub for utterance in utterances) else []
    print_table(header, (_cells(utterance)[: len(header)] for utterance in utterances))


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


def _cells(utterance: Utterance) -> list[str]:
    times = (timecode(ms, 3) for ms in (utterance.start_ms, utterance.end_ms))
    dub = utterance.dub.text if utterance.dub else ""
    return [*times, utterance.character, str(utterance.syllables), utterance.source, dub]


def _directions(utterance: Utterance) -> dict[str, str]:
    """What only some scripts say."""
    dub = utterance.dub.text if utterance.dub else ""
    found = {"on_screen": utterance.on_screen, "note": utterance.note, "dub": dub}
    return {key: text for key, text in found.items() if text}


def _described(script: Script) -> dict[str, object]:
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
                **_directions(utterance),
            }
            for utterance in script.utterances.values()
        ],
    }
