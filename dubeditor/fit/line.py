"""Lines: utterances as the translator sees them, with their current dub and its fit."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from dubeditor.fit.ranking import budget_for, pick, rank
from dubeditor.script.candidate import Candidate, Request
from dubeditor.script.glossary.steering import steered
from dubeditor.script.glossary.terms import mentions
from dubeditor.script.glossary.words import has_form_of
from dubeditor.script.script import Script
from dubeditor.script.settings import Settings
from dubeditor.script.utterance import Dub, Framing, Utterance

# Syllables off the budget: up to NEAR fits, and past FAR the ranking formula is too flat to help.
NEAR = 1
FAR = 2


class Status(StrEnum):
    UNTRANSLATED = "untranslated"
    FAILED = "failed"
    MACHINE = "machine"
    PICKED = "picked"
    EDITED = "edited"
    APPROVED = "approved"


@dataclass(frozen=True, slots=True)
class Line:
    utterance: Utterance
    request: Request
    alpha: float
    candidates: tuple[Candidate, ...]
    dub: Dub | Candidate | None  # a person's text, or else the ranking's pick
    pending: bool  # no engine has answered `request` yet
    failure: str
    notice: str  # why its candidates come from a lesser model

    @property
    def budget(self) -> int:
        return self.request.budget

    @property
    def text(self) -> str:
        return self.dub.text if self.dub else ""

    @property
    def syllables(self) -> int:
        return self.dub.syllables if self.dub else 0

    @property
    def omitted(self) -> tuple[str, ...]:
        return self.dub.omitted if self.dub else ()

    @property
    def misfit(self) -> int | None:
        return self.syllables - self.budget if self.text.strip() else None

    @property
    def status(self) -> Status:
        if not self.text.strip():
            return Status.FAILED if self.failure else Status.UNTRANSLATED
        if self.utterance.approved:
            return Status.APPROVED
        if isinstance(self.dub, Dub):
            return Status.EDITED if self.dub.edited else Status.PICKED
        return Status.MACHINE

    def ranked(self) -> list[Candidate]:
        return rank(self.candidates, self.budget, self.alpha)


def inherited_alpha(settings: Settings, utterance: Utterance) -> float:
    """The α of a line without one of its own: its framing's, or else the episode's."""
    alphas, alpha = settings.framing_alphas, None
    match utterance.framing:
        case Framing.OFF:
            alpha = alphas.off
        case Framing.ON:
            alpha = alphas.on
        case Framing.CLOSE_UP:
            alpha = alphas.close_up
    return settings.alpha if alpha is None else alpha


def _alpha_of(settings: Settings, utterance: Utterance) -> float:
    return inherited_alpha(settings, utterance) if utterance.alpha is None else utterance.alpha


def line_of(script: Script, utterance: Utterance) -> Line:
    budget = utterance.budget or budget_for(utterance.syllables, script.settings.pace)
    bare = Request(utterance.source, budget, required=utterance.required, banned=utterance.banned)
    request, terms = steered(bare, script.settings.glossary)
    alpha = _alpha_of(script.settings, utterance)
    answer = script.result_for(request)
    shown = answer or script.stand_in_for(request) or (script.stand_in_for(bare) if terms else None)
    candidates = shown.candidates if shown else ()
    if terms:
        obeying = tuple(c for c in candidates if all(has_form_of(term, c.text) for term in terms))
        # An answer that has a term nowhere is still a start, and the checks point it out.
        candidates = obeying or (candidates if answer else ())
    return Line(
        utterance,
        request,
        alpha,
        candidates,
        dub=utterance.dub or pick(candidates, budget, alpha),
        pending=answer is None,
        failure=answer.failure if answer else "",
        notice=shown.notice if shown else "",
    )


def picked_anew(line: Line, settings: Settings) -> Line:
    """What `line_of` gives when only an α has changed, and quick enough to follow a slider."""
    utterance, request, candidates = line.utterance, line.request, line.candidates
    if (alpha := _alpha_of(settings, utterance)) == line.alpha:
        return line
    dub = utterance.dub or pick(candidates, request.budget, alpha)
    return Line(utterance, request, alpha, candidates, dub, line.pending, line.failure, line.notice)


def affected_since(before: Settings, script: Script) -> list[Utterance]:
    """Those whose requests or candidates may be different under the script's present settings."""

    def asking(settings: Settings) -> object:
        return settings.engine, settings.pace

    now, utterances = script.settings, script.utterances.values()
    if asking(before) != asking(now):
        return list(utterances)
    if before.glossary is now.glossary:
        return []
    old, new = ([mentions(s.glossary, u.source) for u in utterances] for s in (before, now))
    return [each for each, had, has in zip(utterances, old, new, strict=True) if had != has]


@dataclass(frozen=True, slots=True)
class Summary:
    lines: int
    translated: int
    approved: int
    fitting: int  # within NEAR of the budget
    synchrony: float | None  # Σ|misfit| / Σbudget over the translated lines


def summarise(lines: Iterable[Line]) -> Summary:
    total = translated = approved = fitting = misfits = budgets = 0
    for line in lines:
        total += 1
        if (misfit := line.misfit) is not None:
            translated += 1
            approved += line.utterance.approved
            fitting += abs(misfit) <= NEAR
            misfits += abs(misfit)
            budgets += line.budget
    return Summary(total, translated, approved, fitting, misfits / budgets if budgets else None)
