import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from dubeditor.errors import FileError
from dubeditor.fit.line import line_of
from dubeditor.formats.glossary import read_glossary
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.glossary.terms import Term
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, FramingAlphas, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.edits.glossary import export_glossary, merge_terms, set_term
from dubeditor.workflow.memory.episode import episode_of
from dubeditor.workflow.memory.store import Memory

GLOSSARY = (
    Term("sword", "Klinge"),
    Term("Snow", "Schnee"),
    Term("Will", ""),
    Term("the Force", "die Macht"),
    Term("Los Angeles", "L.A."),
    Term("freeze", "einfrosten"),
)


def episode(source="Hello.", target="de", **settings):
    utterance = Utterance(1, source, 5, (Span(0, 0, 900, 5),))
    settings = Settings(EngineSettings("en", target), **settings)
    return Adaptation(Script(settings, [Cue(0, 900, source)], [utterance]))


@pytest.mark.parametrize(
    ("marks", "alpha"),
    [
        ({}, 0.3),
        ({"on_screen": "ON"}, 0.3),
        ({"on_screen": "OFF"}, 0.0),
        ({"close_up": True}, 0.6),
        ({"close_up": True, "alpha": 0.0}, 0.0),
    ],
)
def test_alpha_is_the_lines_or_its_framings_or_the_episodes(marks, alpha):
    script = episode(framing_alphas=FramingAlphas(off=0.0)).script
    assert line_of(script, replace(script.utterances[1], **marks)).alpha == alpha


@pytest.mark.parametrize(
    ("source", "text", "required"),
    [
        ("Give Will the sword.", "Give Will the Klinge.", ("Will", "Klinge")),
        ("Snow's swords.", "Schnee's Klinges.", ()),
        ("The Force is in Los Angeles.", "Die Macht is in L.A..", ("Macht", "L.A.")),
        ("Freeze him!", "Einfrosten him!", ("einfrosten",)),
        ("THE SWORD, WILL!", "THE KLINGE, WILL!", ("Klinge", "Will")),
        ("Will you see snow?", "Will you see snow?", ()),
    ],
)
def test_the_request_carries_the_terms(source, text, required):
    request = episode(source, glossary=GLOSSARY).lines[1].request
    assert (request.text, request.required) == (text, required)


def test_avoiding_a_terms_word_frees_the_line():
    adaptation = episode("The sword.", glossary=GLOSSARY)
    adaptation.avoid(1, "klinge")
    assert (adaptation.lines[1].request.text, adaptation.lines[1].request.required) == (
        "The sword.",
        (),
    )


def test_only_obedient_candidates_stand_in_after_a_new_term():
    adaptation = episode("The swords.")
    offered = Candidate("Die Schwerter.", 3, -0.1), Candidate("Die Klingen.", 3, -0.9)
    adaptation.receive(adaptation.settings.engine, [Result(adaptation.lines[1].request, offered)])
    set_term(adaptation, Term("sword", "Klinge"))
    assert (adaptation.lines[1].text, adaptation.lines[1].pending) == ("Die Klingen.", True)
    adaptation.history.undo()
    assert (adaptation.lines[1].text, adaptation.lines[1].pending) == ("Die Schwerter.", False)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_exported_glossary_stays_text_and_reads_back(tmp_path, suffix):
    terms = (Term("007", "=1+1", '@a, "b"'), Term("-san", "#NAME?"), Term("Source", "Target"))
    path = tmp_path / f"terms{suffix}"
    export_glossary(episode(target="pt-BR", glossary=terms), path)
    assert read_glossary(path, "en", "pt-BR") == terms
    if suffix == ".xlsx":
        assert openpyxl.load_workbook(path).active["B2"].data_type == "s"
    else:
        assert '"\'=1+1"' in path.read_text(encoding="utf-8-sig")
    with pytest.raises(FileError, match="no column is in German"):
        read_glossary(path, "en", "de")


def test_an_import_updates_terms_and_keeps_their_notes():
    adaptation = episode(glossary=(Term("sword", "Schwert", "old"),))
    assert merge_terms(adaptation, (Term("sword", "Klinge"), Term("axe", "Axt"))) == (1, 1)
    assert adaptation.settings.glossary == (Term("axe", "Axt"), Term("sword", "Klinge", "old"))


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [
        ("a/Harbour.S01E01.de.dub", "a/harbour s02e11 The Return.de.2.dub", True),
        ("a/ep1.de.dub", "a/Episode 02.de.dub", True),
        ("a/Pilot.de.dub", "a/The Return.de.2.dub", True),
        ("a/Harbour_101.de.dub", "a/Castle_101.de.dub", False),
        ("a/24.S01E01.de.dub", "a/1899.S01E01.de.dub", False),
        ("a/ep1.de.dub", "b/ep2.de.dub", False),
        ("Film.de.dub", "Advert.de.dub", False),
        ("Harbour 1x01.de.dub", "Harbour - Folge 2.de.dub", True),
    ],
)
def test_which_episodes_share_a_memory_unasked(one, other, shared):
    first, second = (episode_of(episode(), Path.home() / name).show for name in (one, other))
    assert (first == second) == shared


def test_a_name_and_the_languages_decide_before_the_folder(tmp_path):
    def show(folder, **settings):
        return episode_of(episode(**settings), tmp_path / folder / "ep1.dub").show

    assert show("a", show="Harbour") == show("b", show="HARBOUR") != show("b", show="Castle")
    assert show("a", target="pt") != show("a", target="pt-BR")


@pytest.fixture
def memory(tmp_path):
    with closing(Memory(tmp_path / "memory.sqlite")) as memory:
        yield memory


def test_two_windows_see_each_others_approvals(memory, tmp_path):
    first, second = (episode_of(episode(name), tmp_path / f"{name}.dub") for name in ("e1", "e2"))

    def found(source):
        return [(m.text, m.percent, m.origin) for m in memory.matches(second, 1, source)]

    assert found("Where is he?") == []
    with closing(Memory(memory.path)) as other:
        other.record(
            first, {1: ("Where is he?", "Wo / ist er?"), 2: ("Where is she?", "Wo ist sie?")}
        )
        assert found("Where is he?") == [("Wo ist er?", 100, "e1"), ("Wo ist sie?", 92, "e1")]
        assert found("where is he")[0] == ("Wo ist er?", 99, "e1")
        assert found("Who are you?") == []
        assert [m.text for m in other.matches(first, 1, "Where is he?")] == ["Wo ist sie?"]
        other.record(first, {2: ("Where is she?", "Wo steckt sie?")})
        assert found("Where is he?") == [("Wo steckt sie?", 92, "e1")]


def test_a_renamed_project_does_not_match_its_former_self(memory, tmp_path):
    for name in ("old", "new"):
        renamed = episode_of(episode(), tmp_path / f"{name}.dub")
        memory.record(renamed, {1: ("Hello.", "Hallo.")})
    assert memory.matches(renamed, 1, "Hello.") == []


def test_a_failed_import_leaves_nothing(memory, tmp_path):
    def pairs():
        yield "Yes.", "Ja."
        raise FileError(tmp_path, "damaged")

    show = episode_of(episode(), tmp_path / "e1.dub").show
    with pytest.raises(FileError):
        memory.add(show, "old.tmx", pairs())
    assert memory.pairs(show) == []


def test_a_newer_or_damaged_memory_is_left_alone(memory):
    memory.show_names()
    memory.close()
    with closing(sqlite3.connect(memory.path)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(FileError, match="newer dubeditor"):
        Memory(memory.path).show_names()
    memory.path.write_text("words " * 100)
    with pytest.raises(FileError, match="cannot be used"):
        Memory(memory.path).show_names()
    assert memory.path.read_text() == "words " * 100


def test_the_answer_for_a_term_reaches_its_line():
    adaptation = episode("The sword.", glossary=GLOSSARY)
    result = Result(adaptation.lines[1].request, (Candidate("Die Klinge.", 3, -0.1),))
    adaptation.receive(adaptation.settings.engine, [result])
    assert (adaptation.lines[1].text, adaptation.pending_requests()) == ("Die Klinge.", [])


def test_another_dub_language_keeps_only_the_names():
    adaptation = episode(glossary=GLOSSARY)
    french = replace(adaptation.settings, engine=EngineSettings("en", "fr"))
    adaptation.change_settings("Settings", french)
    assert adaptation.settings.glossary == (Term("Will", ""),)
