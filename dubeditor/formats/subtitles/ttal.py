"""Netflix's Timed Text Authoring Lineage: a dubbing script in JSON."""

import json
import re
from fractions import Fraction
from typing import Any

from dubeditor.errors import FileError
from dubeditor.formats.files import MAX_CUE_CHARACTERS, TOO_LONG, check_cue_count, check_end, clean
from dubeditor.formats.reading import Reading
from dubeditor.formats.subtitles.events import Event, cues_of
from dubeditor.formats.subtitles.tags import tidy
from dubeditor.script.cue import Cue
from dubeditor.script.cue_text.markup import escape
from dubeditor.script.frames import parse_rate

MAX_OBJECTS = 500_000

Fields = dict[str, Any]

_SIGNATURE = re.compile(r'"fps"\s*:\s*"FPS_')


def recognises(text: str) -> bool:
    return text.lstrip().startswith("{") and _SIGNATURE.search(text) is not None


def read(text: str, reading: Reading) -> list[Cue]:
    path = reading.path
    if text.count("{") + text.count("[") > MAX_OBJECTS:
        raise FileError(path, f"the file has more than the limit of {MAX_OBJECTS:,} objects")
    try:
        return _cues(json.loads(text), reading)
    except json.JSONDecodeError as error:
        cause = f"the JSON is damaged ({error.msg})"
        raise FileError(path, cause, f"line {error.lineno}") from error
    except RecursionError as error:
        raise FileError(path, "the JSON is nested too deeply") from error
    except KeyError as error:
        raise FileError(path, f"the TTAL script lacks {error}") from error
    except (AttributeError, TypeError, ValueError) as error:
        raise FileError(path, f"the TTAL script holds a wrong value ({error})") from error


def _cues(document: Fields, reading: Reading) -> list[Cue]:
    meta = document["meta"]
    if meta.get("timeFormat", "FRAMES") != "FRAMES":
        raise FileError(reading.path, "only TTAL scripts that are timed in frames can be read")
    rate = reading.frame_rate = parse_rate(
        str(Fraction(int(meta["fps"].removeprefix("FPS_")[:9]), 100))
    )
    language, original = _text(meta, "lang"), _text(meta, "originalLanguage")
    translated = original.lower() not in ("", language.lower())
    reading.declared = (original or language or None, None)
    check_cue_count(reading.path, len(document["events"]))
    names = {key: _text(each, "name") for key, each in (document.get("characters") or {}).items()}
    events = [
        _event(fields, names, rate, language, translated) for fields in document["events"].values()
    ]
    for number, event in enumerate(events, 1):
        check_end(reading.path, event.start_ms or 0, event.end_ms or 0, number)
    return cues_of(sorted(events, key=lambda event: event.start_ms or 0), reading)


def _event(
    fields: Fields, names: dict[str, str], rate: Fraction, language: str, translated: bool
) -> Event:
    text, original = (tidy(escape(_text(fields, key))) for key in ("txt", "transcriptionText"))
    # A dialogue list in the original language may repeat its text as the transcription.
    is_dub = bool(text) and (translated or original not in ("", text))
    speakers = dict.fromkeys([_text(fields, "characterId"), *(fields.get("characterIds") or ())])
    annotations = fields.get("dubAnnotations") or []
    notes = [annotations] if isinstance(annotations, dict) else annotations
    remarks = ["On-screen text"] * (fields.get("type") == "fn") + [_text(n, "text") for n in notes]
    start, end = (round(_frame(fields, side) * 1000 / rate) for side in ("start", "end"))
    return Event(
        start,
        end,
        " & ".join(filter(None, map(names.get, speakers))),
        original if is_dub else text or original,
        {language: text} if is_dub else {},
        _text(fields, "onScreen"),
        "\n".join(filter(None, remarks)),
    )


def _frame(fields: Fields, side: str) -> int:
    if not (written := re.fullmatch(r"(\d{1,12})(?:\.0)?", str(fields[side]).strip())):
        raise ValueError(f"an event's {side} is “{str(fields[side])[:30]}”, not a frame number")
    return int(written[1])


def _text(fields: Fields, key: str) -> str:
    text = fields.get(key) or ""
    if len(text) > MAX_CUE_CHARACTERS:
        raise ValueError(f"{key} {TOO_LONG}")
    text.encode()  # JSON can spell half a surrogate pair, which could never be stored
    return clean(text).strip()
