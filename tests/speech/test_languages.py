import codecs

import pytest

from dubeditor.errors import DubError
from dubeditor.speech.languages import language, languages


@pytest.mark.parametrize(
    ("written", "code", "base", "voice"),
    [
        ("DE", "de", "de", "de"),
        ("pt_br", "pt-BR", "pt", "pt-br"),
        ("de-at", "de-AT", "de", "de"),
        ("zh-hant-tw", "zh-Hant-TW", "zh", "cmn"),
        ("no", "nb", "nb", "nb"),
    ],
)
def test_codes_are_made_canonical(written, code, base, voice):
    found = language(written)
    assert (found.code, found.base, found.voice) == (code, base, voice)


@pytest.mark.parametrize("code", ["xx", "", "german", "en-"])
def test_unknown_code_is_named(code):
    with pytest.raises(DubError, match=f'Unknown language "{code}"'):
        language(code)


def test_listed_languages_can_be_looked_up_and_decoded():
    for entry in languages():
        assert language(entry.code) == entry
        assert [codecs.lookup(page) for page in entry.code_pages]
