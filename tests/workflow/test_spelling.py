import pytest

from dubeditor.speech.languages import language
from dubeditor.workflow.spelling.dictionaries import find_dictionary, own_folder
from dubeditor.workflow.spelling.lexicon import Lexicon
from dubeditor.workflow.spelling.words import names_in, places_to_check


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        (
            "de",
            "Haustürschlüssel geht’s wär’s FBI-Agent scho\u0308n STRASSE",
            "Hauss nähmlich gehd's",
        ),
        ("es", "dámelo cómpratelo vámonos llamarte cuéntamelo", "cancion compratélo cómpralx"),
        ("fr", "l’homme a-t-il donne-le-moi qu'est-ce", "l'hommme malgrés"),
    ],
)
def test_real_dictionaries(code, right, wrong):
    dictionary = find_dictionary(language(code))
    if not dictionary:
        pytest.skip("./run installs the dictionary")
    lexicon = Lexicon(dictionary, code)
    assert [word for word in f"{right} {wrong}".split() if not lexicon.knows(word)] == wrong.split()


def add(name, words="1\nhus\n"):
    own_folder().mkdir(exist_ok=True)
    (own_folder() / f"{name}.aff").write_text("SET ISO8859-1\n")
    (own_folder() / f"{name}.dic").write_text(words, encoding="latin-1")
    return own_folder() / f"{name}.dic"


def test_the_dictionary_of_the_region_is_taken():
    austrian, german, brazilian, portuguese = map(add, ("de_AT", "de_DE_frami", "pt-BR", "pt_PT"))
    found = [find_dictionary(language(code)) for code in ("de", "de-AT", "pt", "pt-BR", "pt-AO")]
    assert found == [german, austrian, portuguese, brazilian, portuguese]


def test_a_dictionary_in_a_code_page():
    lexicon = Lexicon(add("sv_SE", "1\nhål\n"), "sv")
    assert (lexicon.knows("hål"), lexicon.knows("łódź")) == (True, False)
    assert (lexicon.suggestions("håll"), lexicon.suggestions("łódź")) == (["hål"], [])


def test_names_numbers_and_elisions_are_not_looked_up():
    names = names_in("Then Thom met CELIA and zork.")
    text = "Thoms Thom-Fann / qu'Celia 'ne 80er, zork Dr. X"
    assert [place.forms for place in places_to_check(text, names)] == [
        ("Fann",),
        ("zork",),
        ("Dr", "Dr."),
    ]
