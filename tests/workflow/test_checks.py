from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dubeditor.fit.line import summarise
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.glossary.terms import Term
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.speech.languages import language
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.checks import checker
from dubeditor.workflow.checks.address import address_of
from dubeditor.workflow.checks.checker import Checker, all_problems
from dubeditor.workflow.checks.numbers import changed_numbers
from dubeditor.workflow.checks.problem import Kind
from dubeditor.workflow.checks.survey import STEPS, Surveyor


def episode(*lines, target="de", every=2000, lasting=1500, timed=True, **settings):
    """Each line is a character, a source of 6 syllables and a dub. Ids count from 0."""
    cues = [Cue(every * n, every * n + lasting, x[1], timed=timed) for n, x in enumerate(lines)]
    utterances = [
        Utterance(n, cue.text, 6, (Span(n, cue.start_ms, cue.end_ms, 6),), lines[n][0])
        for n, cue in enumerate(cues)
    ]
    script = Script(Settings(EngineSettings("en", target), **settings), cues, utterances)
    adaptation = Adaptation(script)
    for number, (*_, dub) in enumerate(lines):
        if dub:
            adaptation.type_dub(number, dub)
    return adaptation


def found(adaptation, kind):
    return {each.line_id: each.message for each in all_problems(adaptation) if each.kind is kind}


def test_approval_accepts_a_length_and_nothing_else():
    dub = "Das Schiff hat bedauerlicherweise insgesamt nur noch vier Kabinen für uns alle übrig."
    adaptation = episode(
        ("ANNA", "The Nomad has three rooms.", dub), glossary=(Term("Nomad", "Nomade"),)
    )
    kinds = [problem.kind for problem in all_problems(adaptation)]
    assert kinds == [Kind.NUMBER, Kind.GLOSSARY, Kind.OVER, Kind.FAST]
    adaptation.set_approved(0, True)
    assert [problem.message for problem in all_problems(adaptation)] == [
        "The dub has 4 where the source has 3.",
        "The glossary has “Nomade” for “Nomad”.",
    ]


def test_empty_short_and_fitting_lines():
    adaptation = episode(("", "A.", ""), ("", "B.", "Ja."), ("", "C.", "Das ist wirklich gut."))
    problems = [(each.line_id, each.kind) for each in all_problems(adaptation)]
    assert problems == [(0, Kind.UNTRANSLATED), (1, Kind.UNDER)]


@pytest.mark.parametrize(
    ("source", "code", "dub", "lost", "added"),
    [
        ("It costs 1,250.50.", "de", "Es kostet 1.250,50.", "", ""),
        ("It costs 1,250.50.", "fr", "Ça coûte 1\u202f250,5.", "", ""),
        ("It costs 1,250.", "de", "Es kostet 1,25.", "1250", "1.25"),
        ("Wait 2.5 hours.", "de", "Warte 25 Stunden.", "2.5", "25"),
        ("Wait 5 hours.", "de", "Warte 2,5 Stunden.", "5", "2.5"),
        ("Twenty-one men.", "de", "Einundzwanzig Mann.", "", ""),
        ("Twenty-one men.", "es", "Veintiún hombres.", "", ""),
        ("Twenty-one men.", "de", "Zwölf Mann.", "21", "12"),
        ("I am 99.", "fr", "J'ai quatre-vingt-dix-neuf ans.", "", ""),
        ("I am 99.", "fr", "J'ai quatre-vingt-neuf ans.", "99", "89"),
        ("2.5 million", "es", "2.500.000", "", ""),
        ("Three billion", "de", "Drei Milliarden", "", ""),
        ("Three million", "fr", "Trois milliards", "3000000", "3000000000"),
        ("In nineteen eighty-four.", "de", "Im Jahr 1984.", "", ""),
        ("15 dogs.", "de", "Ein alter Mann mit 5 Hunden.", "15", "5"),
        ("At 8 p.m.", "de", "Um 20 Uhr.", "", ""),
        ("At 8 p.m.", "de", "Um 21 Uhr.", "8", "21"),
        ("At 2:30.", "de", "Um halb drei.", "", ""),
        ("Red Five, go.", "de", "Red Five, los.", "", ""),
        ("It is 2.50.", "de", "Es sind zwei Euro fünfzig.", "", ""),
        ("At 10.30.", "fr", "À 10 h 30.", "", ""),
        ("At 10:30.", "fr", "À 10 h 30.", "", ""),
        ("One dog.", "de", "Zwei Hunde.", "1", "2"),
        ("Two dogs.", "de", "Ein Hund.", "2", ""),
        ("The third door.", "de", "Die vierte Tür.", "3", "4"),
        ("A dog.", "de", "3 Hunde.", "", "3"),
        ("No one saw the two of us.", "de", "Niemand sah uns.", "", ""),
        ("Wait a second.", "es", "Espera un momento.", "", ""),
        ("In private.", "de", "Unter vier Augen.", "", ""),
        ("A five-year-old.", "de", "Ein Fünfjähriger.", "", ""),
        ("Ten percent.", "fr", "Dix pour cent.", "", ""),
        ("Seven days.", "sv", "Sju dagar.", "", ""),
        ("Seven days.", "sv", "Åtta dagar.", "7", "8"),
    ],
)
def test_numbers(source, code, dub, lost, added):
    changed = changed_numbers(source, language("en"), dub, language(code))
    assert changed == (lost.split(), added.split())


@given(st.lists(st.sampled_from([*"0123456789 .,:'-٣²", "zwei ", "hundert", " Million"])))
def test_a_text_has_its_own_numbers(parts):
    text, german = "".join(parts), language("de")
    assert changed_numbers(text, german, text, german) == ([], [])


@pytest.mark.parametrize(
    ("code", "source", "dub", "informal", "formal"),
    [
        ("de", "Are you coming?", "Kommen Sie?", "", "Sie"),
        ("de", "You are late.", "Sie sind spät dran.", "", "Sie"),
        ("de", "They are late.", "Sie sind spät dran.", "", ""),
        ("de", "Look. She loves you.", "Schau. Sie liebt dich.", "dich", ""),
        ("de", "Mum loves you.", "Sie liebt dich.", "dich", ""),
        ("de", "You said it.", "Du sagtest „Gehen Sie“.", "Du", ""),
        ("de", "Remove it.", "Deinstallieren!", "", ""),
        ("fr", "I love you.", "Je t’aime.", "t'", ""),
        ("fr", "Are you coming?", "Vous venez ?", "", "Vous"),
        ("fr", "Are you guys coming?", "Vous venez ?", "", ""),
        ("fr", "You are late.", "Vous êtes tous en retard.", "", ""),
        ("fr", "The tone of the date.", "Le ton du rendez-vous.", "", ""),
        ("es", "And you?", "¿Y usted?", "", "usted"),
        ("es", "Tea for you.", "Té para ustedes.", "", ""),
        ("da", "Are you coming?", "Kommer De?", "", "De"),
        ("da", "They come.", "De kommer.", "", ""),
        ("it", "And you?", "E Lei?", "", "Lei"),
        ("nl", "And you?", "En u?", "", "u"),
        ("pt", "And you?", "E o senhor?", "", "o senhor"),
        ("sv", "Are you coming?", "Kommer ni?", "", ""),
    ],
)
def test_forms_of_address(code, source, dub, informal, formal):
    address = address_of(dub, code, source)
    assert (address.informal, address.formal) == (informal, formal)


DU, SIE = ("ANNA", "Come.", "Kommst du?"), ("Anna", "Come.", "Kommen Sie?")
BEN, CARL = ("BEN", "Yes.", "Ja."), ("CARL", "Yes.", "Ja.")


@pytest.mark.parametrize(
    ("lines", "odd"),
    [
        ([DU, BEN, SIE, BEN, DU], [2]),
        ([SIE, BEN, DU, BEN, DU], [0]),
        ([SIE, BEN, SIE, BEN, DU, BEN, DU, BEN, DU], [4]),
        ([DU, SIE], [1]),
        ([DU, BEN, CARL, SIE, CARL], []),
        ([DU, BEN, SIE, CARL], []),
        ([DU, ("BEN", *SIE[1:])], []),
        ([DU, BEN, ("ANNA", "Come, Carl.", SIE[2]), BEN, CARL], []),
        ([DU, BEN, ("ANNA", "Come, sir.", SIE[2])], []),
        ([("", *DU[1:]), ("", *SIE[1:])], []),
        ([("", "Give me your hat.", "Gibst du mir Ihren Hut?")], [0]),
    ],
)
def test_address_is_compared_for_the_same_listener(lines, odd):
    assert list(found(episode(*lines), Kind.ADDRESS)) == odd


def test_a_switch_names_the_listener_and_outlasts_approval():
    adaptation = episode(DU, BEN, SIE)
    adaptation.set_approved(2, True)
    assert found(adaptation, Kind.ADDRESS) == {
        2: "Anna says “Sie” to BEN here, but “du” at 00:00.0."
    }
    assert not found(episode(DU, BEN, SIE, every=60_000), Kind.ADDRESS)


def test_vous_may_be_for_two_when_a_third_is_near():
    talk = [("ANNA", "Come.", "Tu viens ?"), BEN] * 3 + [("ANNA", "Come.", "Vous venez ?"), BEN]
    assert list(found(episode(*talk, target="fr"), Kind.ADDRESS)) == [6]
    assert not found(episode(*talk, CARL, target="fr"), Kind.ADDRESS)


def test_only_a_named_character_overlaps_themselves():
    nobody = ("", "Hm.", "Hm.")
    lines = (DU, BEN, SIE, nobody, nobody)
    assert found(episode(*lines, every=500), Kind.OVERLAP) == {
        2: "Overlaps Anna’s own line at 00:00.0 by 0.5 s."
    }
    assert not found(episode(*lines, every=740), Kind.OVERLAP)
    assert not found(episode(*lines, every=500, timed=False), Kind.OVERLAP)


def test_only_what_changed_is_checked_again(monkeypatch):
    adaptation, checked, real = episode(DU, BEN, SIE), [], checker.problems_of
    monkeypatch.setattr(
        checker, "problems_of", lambda *given: checked.append(given[0].text) or real(*given)
    )
    kept = Checker(adaptation)

    def kinds():
        checked.clear()
        list(kept.compare())
        return {each.kind for line_id in adaptation.lines for each in kept.check(line_id)}

    assert Kind.ADDRESS in kinds()
    adaptation.set_episode_alpha(0.9)
    adaptation.type_dub(0, "Gehen Sie?")
    assert (Kind.ADDRESS in kinds(), checked) == (False, ["Gehen Sie?"])
    glossary = (Term("yes", "jawohl"),)
    adaptation.change_settings("Glossary", replace(adaptation.settings, glossary=glossary))
    assert Kind.GLOSSARY in kinds()


WORDINGS = st.lists(st.tuples(st.integers(1, 12), st.floats(-3, 0)), min_size=1, max_size=8)


@given(st.lists(WORDINGS, min_size=5, max_size=5), st.integers(0, STEPS))
def test_the_curve_foretells_what_moving_alpha_does(offers, step):
    adaptation = episode(*[("", f"Line {n}.", "" if n else "Ja.") for n in range(6)])
    adaptation.set_line_alpha(1, 0.7)
    adaptation.edit("OFF", replace(adaptation.lines[2].utterance, on_screen="OFF"))
    for line, offer in zip(list(adaptation.lines.values()), offers, strict=False):
        best_first = sorted(offer, key=lambda each: -each[1])
        candidates = tuple(Candidate("la", *each) for each in best_first)
        adaptation.receive(adaptation.settings.engine, [Result(line.request, candidates)])
    steps = Surveyor(adaptation).survey()
    with pytest.raises(StopIteration) as end:
        while True:
            next(steps)
    survey = end.value.value
    adaptation.set_episode_alpha(step / STEPS)
    ranked = [adaptation.lines[n] for n in range(1, 5)]
    lost = [x.candidates[0].translation_score - x.dub.translation_score for x in ranked]
    assert (survey.following, survey.misfits.total()) == (2, 5)
    assert survey.synchrony[step] == summarise(adaptation.lines.values()).synchrony
    assert survey.meaning_lost[step] == pytest.approx(sum(lost) / 4)
