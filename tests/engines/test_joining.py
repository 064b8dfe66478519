import pytest

from dubeditor.engines.joining import JoinedEngine
from dubeditor.engines.unmarked import UnmarkedEngine
from dubeditor.fit.ranking import pick
from dubeditor.script.candidate import Candidate, Request, Result

A, B, C = (Request(text, 2) for text in "abc")


class Scripted:
    def __init__(self, *batches):
        self.batches, self.stopped = batches, False

    def translate(self, requests):
        try:
            yield from self.batches
        finally:
            self.stopped = True


def offer(request, text="Ja."):
    return Result(request, (Candidate(text, 1, -1.0),))


def joined(net, house):
    ((), (result,)) = JoinedEngine({"net": Scripted([net]), "house": Scripted([house])}).translate(
        [A]
    )
    return result


def test_a_text_of_both_appears_once_with_both_origins_and_the_better_score():
    net = Candidate("Nej.", 1, -0.3), Candidate("Ja.", 1, -0.9, ("sir",))
    house = Candidate("Ja.", 1, -0.1), Candidate("Jo.", 1, -0.5)
    assert joined(Result(A, net), Result(A, house)).candidates == (
        Candidate("Ja.", 1, -0.1, ("sir",), ("net", "house")),
        Candidate("Nej.", 1, -0.3, origin=("net",)),
        Candidate("Jo.", 1, -0.5, origin=("house",)),
    )


def test_a_line_fails_only_if_both_do():
    saved = joined(Result(A, (), "too long"), offer(A))
    assert (saved.failure, saved.candidates[0].origin) == ("", ("house",))
    assert (
        joined(Result(A, (), "too long"), Result(A, (), "unknown")).failure == "too long; unknown"
    )


def test_a_line_is_answered_as_soon_as_both_have_it():
    net = Scripted([], [offer(C)], [], [offer(B), offer(A)])
    house = Scripted([offer(A), offer(C)], [offer(B)])
    batches = list(JoinedEngine({"net": net, "house": house}).translate([A, B, C]))
    assert [[each.request for each in batch] for batch in batches] == [[], [], [C], [], [], [B, A]]
    assert {each.candidates[0].origin for each in batches[2] + batches[5]} == {("net", "house")}


@pytest.mark.parametrize("turns", [2, 3])
def test_closing_stops_both(turns):
    engines = {origin: Scripted([], [], [], [offer(A)]) for origin in ("net", "house")}
    batches = UnmarkedEngine(JoinedEngine(engines)).translate([A])
    for _ in range(turns):
        next(batches)
    assert not any(each.stopped for each in engines.values())
    batches.close()
    assert all(each.stopped for each in engines.values())


FAITHFUL = Candidate("Jeg er bange.", 4, -0.2)


def beside_the_network(*house, houses=("house",)):
    engines = {"net": Scripted([Result(A, (FAITHFUL,))]), "house": Scripted([Result(A, house)])}
    ((), (result,)) = JoinedEngine(engines, houses).translate([A])
    return result.candidates


@pytest.mark.parametrize("alpha", [0, 0.6, 0.9, 1])
def test_an_outclassed_house_engine_is_listed_but_never_picked(alpha):
    listed = beside_the_network(
        Candidate("Mig er scared nu.", 4, -0.9), Candidate("Mig er.", 2, -1)
    )
    assert [each.text for each in listed] == [FAITHFUL.text, "Mig er scared nu."]
    assert pick(listed, A.budget, alpha).text == FAITHFUL.text


@pytest.mark.parametrize(("score", "houses"), [(-0.6, ["house"]), (-1.5, [])])
def test_a_sure_house_engine_or_a_second_network_wins_by_fit(score, houses):
    listed = beside_the_network(Candidate("Bange.", 2, score), houses=houses)
    assert pick(listed, A.budget, 0.9).text == "Bange."
