"""How numbers and lines are put into words."""

from collections.abc import Sequence
from html import escape

from dubeditor.fit.line import Line, Status
from dubeditor.script.settings import EngineSettings
from dubeditor.speech.languages import language

SYNCHRONY = "Syllables off the budget, as a share of it. 0 is a perfect fit."


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def from_source(line: Line) -> str:
    """The dub's syllables against the source's, whatever the pace."""
    if line.misfit is None:
        return ""
    return signed(line.misfit + line.budget - line.utterance.syllables)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def language_pair(engine: EngineSettings) -> str:
    return f"{language(engine.source_language).name} → {language(engine.target_language).name}"


def is_revised(line: Line) -> bool:
    return bool(line.utterance.revised_from)


def on_screen(line: Line) -> str:
    place = line.utterance.on_screen.replace("_", "/")
    if not line.utterance.close_up:
        return place
    return f"Close-up, {place}" if "/" in place else "Close-up"


def status_name(line: Line) -> str:
    if is_revised(line):
        return "Revised"
    if line.status is Status.UNTRANSLATED:
        return "Waiting" if line.pending and line.dub is None else "Empty"
    return line.status.capitalize()


def plain_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so plain text has to be sent as HTML."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def left_out(words: Sequence[str]) -> str:
    return f"without {', '.join(words)}" if words else ""


def qt_position(text: str, index: int) -> int:
    """Qt counts in UTF-16."""
    return len(text[:index].encode("utf-16-le")) // 2


def text_index(text: str, position: int) -> int:
    """The reverse of `qt_position`."""
    return len(text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))
