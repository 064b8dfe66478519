import pytest

from dubeditor.script.glossary.terms import Term, mentions, missed_terms

GLOSSARY = tuple(
    Term(source, "")
    for source in (
        *("Will", "Don", "Mark", "Rose", "rose", "US", "ANNA", "C++", "Dr. No", "The Wall"),
        *("warp", "warp drive", "drive shaft housing", "colony", "wolf", "Spider-Man", "光剑"),
    )
)


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("I came with Will.", ["Will"]),
        ("Will is here. Will, come!", ["Will", "Will"]),
        ("Will is here?", ["Will"]),
        ("That is Will's.", ["Will"]),
        ("GET DOWN, WILL!", ["Will"]),
        ("I will go, willing or not.", []),
        ("Will you come? Will Tom come? Will do.", []),
        ("I WILL GO.", []),
        ("Mark my words. Don't go.", []),
        ("Give Rose a rose.", ["Rose", "rose"]),
        ("Tell us about the US.", ["US"]),
        ("Anna knows C++, not C.", ["ANNA", "C++"]),
        ("Dr No is at the Wall, by the wall.", ["Dr. No", "The Wall"]),
        ("The Warp Drive is at warp.", ["warp drive", "warp"]),
        ("Go to warp, drive on.", ["warp"]),
        ("The warp drive shaft housing.", ["warp", "drive shaft housing"]),
        ("Wolves in the colonies' warp-drives.", ["wolf", "colony", "warp drive"]),
        ("Spider Man is warped.", ["Spider-Man"]),
        ("这是光剑吗", ["光剑"]),
    ],
)
def test_terms_are_found(source, found):
    assert [mention.term.source for mention in mentions(GLOSSARY, source)] == found


@pytest.mark.parametrize(
    ("target", "dub"),
    [
        ("Lichtschwert", "Mit den Lichtschwertern."),
        ("Lichtschwert", "Ein Doppellichtschwert-Kampf."),
        ("Zauberstab", "Die Zauberstäbe!"),
        ("die Macht", "Zur Macht."),
        ("Dunkler Lord", "Dem Dunklen Lord."),
        ("Warp-Antrieb", "Der Warpantrieb."),
        ("beamen", "Er wurde gebeamt."),
        ("Tom", "Toms Hut."),
        ("Rote Zone", "In der roten Zone."),
        ("sable de luz", "Los sables de luz."),
        ("Empire", "Vive l'Empire !"),
        ("Marek", "Nie ma Marka."),
        ("Анна", "Я видел Анну."),
        ("광선검", "광선검을 들어"),
        ("光剑", "这是光剑吗"),
        ("Eiserner Thron", "Der Eiserne / Thron."),
    ],
)
def test_an_inflected_form_is_no_miss(target, dub):
    assert not missed_terms((Term("thing", target),), "The thing.", dub)


@pytest.mark.parametrize(
    ("target", "dub"),
    [
        ("Lichtschwert", "Mit dem Laserschwert."),
        ("Schwert", "Meine Schwester."),
        ("die Macht", "Das macht nichts."),
        ("Will", "Ich will nicht."),
        ("Tom", "Eine Tomate."),
        ("Kapitän", "Das Kapital."),
        ("Sektor 7", "In Sektor 71."),
        ("Dunkler Lord", "Der Lord ist dunkel."),
        ("", "Das Ding."),
    ],
)
def test_another_word_is_a_miss(target, dub):
    glossary = (Term("thing", target),)
    assert missed_terms(glossary, "The thing, that thing.", dub) == list(glossary)


def test_an_edited_glossary_is_searched_anew():
    drive, warp = Term("drive", "Antrieb"), Term("warp drive", "Warpantrieb")
    for glossary, found in [((drive,), drive), ((drive, warp), warp), ((drive,), drive)]:
        assert [mention.term for mention in mentions(glossary, "Warp drives!")] == [found]
