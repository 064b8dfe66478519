from copy import replace

import pytest

from dubeditor.engines import loading
from dubeditor.engines.catalogue import Model
from dubeditor.engines.engine import Device
from dubeditor.script.candidate import Candidate, Request, Result
from dubeditor.script.settings import EngineSettings, Search

REQUEST = Request("Mother is here.", 4)
PLAIN = Candidate("Sie ist jetzt hier.", 4, -0.30, origin=("scripted",))
LONGER = Candidate("Die Mutter ist hier.", 5, -0.305, origin=("scripted",))
FITTING = Candidate("Mutter ist hier.", 4, -0.31, origin=("scripted",))


@pytest.fixture
def ask(monkeypatch):
    """Through `load_engine`, with a model that answers what the test says."""

    def translate(requests, *candidates, search=Search.FIT):
        class Scripted:
            device_name = "cpu"

            def translate(self, requests):
                translate.seen = list(requests)
                yield [Result(request, candidates) for request in requests]

        monkeypatch.setattr(loading, "obtain", lambda *_, **__: (Model("scripted", ()), None, ""))
        monkeypatch.setattr(loading, "_neural_engine", lambda *_: Scripted())
        settings = EngineSettings("en", "de", search=search)
        engine = loading.load_engine(settings, Device.CPU, lambda event: None)
        return [result for batch in engine.translate(requests) for result in batch]

    return translate


def test_rivals_of_one_length_trade_their_scores(ask):
    (result,) = ask([REQUEST], PLAIN, LONGER, FITTING)
    assert result.candidates == (
        replace(FITTING, translation_score=PLAIN.translation_score),
        LONGER,
        replace(PLAIN, translation_score=FITTING.translation_score),
    )


@pytest.mark.parametrize(
    "candidates",
    [
        (PLAIN, replace(FITTING, translation_score=-0.9)),
        (PLAIN, replace(FITTING, omitted=("here",))),
        (replace(PLAIN, text="Du bist ja hier."), replace(FITTING, text="Mutter, Sie hier.")),
    ],
)
def test_the_lips_do_not_pay_for_meaning(ask, candidates):
    assert ask([REQUEST], *candidates)[0].candidates == candidates


def test_the_papers_search_is_left_alone(ask):
    assert ask([REQUEST], PLAIN, FITTING, search=Search.RESCORE)[0].candidates == (PLAIN, FITTING)


@pytest.mark.parametrize(
    ("typed", "told", "completed"),
    [
        ("Mutter / ", "Mutter ", "Mutter / ist hier."),
        ("Mutter /", "Mutter ", "Mutter / ist hier."),
        ("Mutter // is", "Mutter is", "Mutter // ist hier."),
        ("/", "", "/ Mutter ist hier."),
        ("Mutter ", "Mutter ", "Mutter ist hier."),
    ],
)
def test_a_model_completes_a_text_without_seeing_its_marks(ask, typed, told, completed):
    request = replace(REQUEST, prefix=typed)
    assert ask([request], FITTING) == [Result(request, (replace(FITTING, text=completed),))]
    assert ask.seen == [replace(REQUEST, prefix=told)]


def test_wordings_that_differ_only_in_their_marks_are_asked_for_once(ask):
    requests = [replace(REQUEST, like=like) for like in ("Sie / ist da.", "Sie ist da.")]
    assert [result.request for result in ask(requests, FITTING)] == requests
    assert ask.seen == requests[1:]
