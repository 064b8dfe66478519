import pytest

from dubeditor.fit.line import line_of
from dubeditor.fit.pace import suggested_pace
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Dub, Utterance

SCRIPT = Script(Settings(EngineSettings("en", "de")), (), ())


def lines(lengths, **fields):
    """Dubs of these lengths, for sources of ten syllables."""
    fields = {"approved": True} | fields
    return [
        line_of(SCRIPT, Utterance(n, "Source", 10, (), dub=Dub("Dub", length, True), **fields))
        for n, length in enumerate(lengths)
    ]


@pytest.mark.parametrize(
    ("lengths", "pace", "suggestion"),
    [
        ([11, 13] * 5, 1, 1.2),
        ([8, 9] * 5, 1, 0.85),
        ([10] * 10, 1.2, 1),
        ([40] * 10, 1, 2),
        ([12] * 9, 1, None),  # too few
        ([6, 18] * 5, 1, None),  # too scattered
        ([6, 18] * 50, 1, 1.2),
        ([10, 10, 11] * 100, 1, None),  # certain, but a trifle
        ([11, 13] * 5, 1.2, None),
    ],
)
def test_a_pace_needs_evidence_and_a_real_difference(lengths, pace, suggestion):
    assert suggested_pace(lines(lengths), pace) == suggestion


@pytest.mark.parametrize("fields", [{"approved": False}, {"budget": 20}])
def test_unapproved_lines_and_own_budgets_are_no_evidence(fields):
    assert suggested_pace(lines([12] * 10) + lines([20] * 10, **fields), 1) == 1.2
