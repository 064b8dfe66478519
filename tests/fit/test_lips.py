import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dubeditor.fit.lips import MarkKind, lip_fit, marks_of, mouth_of
from dubeditor.speech.languages import languages


def shown(text, language, kind):
    """The text with its marks of one kind in brackets."""
    for mark in reversed(marks_of(text, language)):
        if mark.kind is kind:
            text = f"{text[: mark.start]}[{text[mark.start : mark.end]}]{text[mark.end :]}"
    return text


def bare(text):
    return text.replace("[", "").replace("]", "")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The psychology of a phone / (mumbles) [p]u[mp], a dou[b]le doubt"),
        ("de", "Das [P]ferd ist gel[b], Philosoph"),
        ("es", "La [v]aca en i[nv]ierno"),
        ("fr", "Le temps est [b]eaucoup trop long"),
        ("ru", "[М]ы [б]ыли до[м]а"),
    ],
)
def test_closures_are_sounds_and_not_letters(language, text):
    assert shown(bare(text), language, MarkKind.CLOSURE) == text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The ban[a]na of the hot[e]l"),
        ("de", "der Verk[äu]fer"),
        ("es", "el tel[é]fono de la ciud[a]d"),
        ("zh", "妈妈不要"),
    ],
)
def test_stress_falls_on_one_vowel_of_each_word_that_matters(language, text):
    assert shown(bare(text), language, MarkKind.STRESS) == text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.text("abmpoéİß 12,./()<>’-妈м😀\u0301", max_size=30),
    st.sampled_from([each.code for each in languages()]),
)
def test_marks_lie_in_the_text_and_in_the_order_of_time(text, language):
    marks = marks_of(text, language)
    assert all(0 <= mark.start < mark.end <= len(text) and 0 < mark.at < 1 for mark in marks)
    assert [mark.at for mark in marks] == sorted(mark.at for mark in marks)


def test_a_closure_in_its_place_beats_none_and_one_elsewhere():
    source = mouth_of("Mother is here", "en")
    there, absent, elsewhere = (
        lip_fit(source, mouth_of(dub, "de"), 4)
        for dub in ("Mutter ist da", "Vater ist da", "Vater ist arm")
    )
    assert lip_fit(source, source, 4) == 1
    assert there > max(absent, elsewhere) + 0.3
