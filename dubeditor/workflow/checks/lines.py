"""The checks that look at one line alone."""

from collections.abc import Iterator

from dubeditor.fit.delivery import delivery_of
from dubeditor.fit.line import NEAR, Line
from dubeditor.script.glossary.terms import missed_terms
from dubeditor.script.pause_marks import marked_phrases
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.speech.languages import language
from dubeditor.workflow.checks.numbers import changed_numbers
from dubeditor.workflow.checks.problem import ACCEPTED_BY_APPROVAL, Kind, Problem

Finding = tuple[Kind, str]


def problems_of(line: Line, settings: Settings, timed: bool) -> list[Problem]:
    return [
        Problem(line.utterance.id, kind, message)
        for kind, message in _findings(line, settings, timed)
        if not (line.utterance.approved and kind in ACCEPTED_BY_APPROVAL)
    ]


def _findings(line: Line, settings: Settings, timed: bool) -> Iterator[Finding]:
    if (misfit := line.misfit) is None:
        yield Kind.UNTRANSLATED, f"Not translated. {line.failure}".strip()
        return
    yield from _numbers(line, settings.engine)
    for term in missed_terms(settings.glossary, line.utterance.source, line.text):
        yield Kind.GLOSSARY, f"The glossary has “{term.wording}” for “{term.source}”."
    if abs(misfit) > NEAR:
        kind = Kind.OVER if misfit > 0 else Kind.UNDER
        yield kind, f"{abs(misfit)} syllables {kind} the budget of {line.budget}."
    yield from _speed(line, settings.engine, timed)


def _numbers(line: Line, engine: EngineSettings) -> Iterator[Finding]:
    source, target = language(engine.source_language), language(engine.target_language)
    lost, added = map(
        " and ".join, changed_numbers(line.utterance.source, source, line.text, target)
    )
    if lost and added:
        yield Kind.NUMBER, f"The dub has {added} where the source has {lost}."
    elif lost:
        yield Kind.NUMBER, f"The dub lacks the source’s {lost}."
    elif added:
        yield Kind.NUMBER, f"The dub has {added}, which the source has not."


def _speed(line: Line, engine: EngineSettings, timed: bool) -> Iterator[Finding]:
    delivery = delivery_of(line, engine, timed)
    if delivery.too_fast:
        what, needed, available = "It", delivery.spoken_ms, delivery.available_ms
        marked = delivery.phrases if len(marked_phrases(line.text)) > 1 else ()
        if phrase := next((each for each in marked if each.too_fast), None):
            what, needed = f"“{phrase.text}”", phrase.spoken_ms
            available = phrase.end_ms - phrase.start_ms
        times = f"{needed / 1000:.1f} s to say, but has {available / 1000:.1f} s"
        yield Kind.FAST, f"{what} takes {times}."
