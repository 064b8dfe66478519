import openpyxl
import pytest

from dubeditor.errors import FileError
from dubeditor.formats.glossary import read_glossary
from dubeditor.script.glossary.terms import MAX_TERMS, Term

TERMS = (Term("sword", "Säbel", "old"), Term("Will", ""), Term("Name", "Titel"))
BODY = "sword,Säbel,old\nWill,,\nName,Titel,\n"


def read(tmp_path, text, encoding="utf-8", target="de", notices=None):
    path = tmp_path / "terms.csv"
    path.write_bytes(text.encode(encoding))
    return read_glossary(path, "en", target, notices)


@pytest.mark.parametrize(
    "head",
    [
        "",
        "Source,Target,Note\n",
        "TERM,TRANSLATION,COMMENTS\n",
        "English,German,Notes\n",
        "en-US,de_DE,Notes\n",
        "Englisch,Deutsch,Anmerkung\n",
        "Source term (English),Translation (German),Note\n",
        "Harbour,,\n\nSource,Target,Note\n,,\n",
        "Harbour\n",
        "Harbour glossary,,\n",
    ],
)
@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_as_people_save_it(tmp_path, head, separator, encoding):
    assert read(tmp_path, (head + BODY).replace(",", separator), encoding) == TERMS


def test_columns_go_by_their_language(tmp_path):
    text = "Deutsch,English\nSäbel,sword\n"
    assert read(tmp_path, text) == (Term("sword", "Säbel"),)
    with pytest.raises(FileError, match="no column is in French; there are “Deutsch”"):
        read(tmp_path, text, target="fr")


def test_a_list_of_names_keeps_them(tmp_path):
    assert read(tmp_path, "Names\nWill\nJon Snow\n") == (Term("Will", ""), Term("Jon Snow", ""))
    assert read(tmp_path, "Will,\nsword,Säbel\n") == (Term("Will", ""), Term("sword", "Säbel"))


@pytest.mark.parametrize(
    ("target", "term"),
    [
        ("de", Term("The Wall", "die Mauer", "of ice; feminine")),
        ("es", Term("The Wall", "el Muro", "of ice")),
        ("es-419", Term("The Wall", "la Muralla", "of ice")),
    ],
)
def test_key_names_and_phrases(tmp_path, target, term):
    book = openpyxl.Workbook()
    book.active.append(["Confidential"])
    sheet = book.create_sheet("KNP")
    sheet.append(["Harbour, season 1"])
    languages = ["Spanish (Latin America)", "Notes", "German", "Notes", "Spanish (Spain)"]
    sheet.append(["Type", "Source Term", "Notes", "Frequency", *languages])
    sheet.append(["Place", "The Wall", "of ice", 4, "la Muralla", "", "die Mauer", "feminine"])
    sheet["I3"] = "el Muro"
    book.save(tmp_path / "knp.xlsx")
    assert read_glossary(tmp_path / "knp.xlsx", "en", target) == (term,)


def test_a_second_translation_is_pointed_out(tmp_path):
    notices = []
    assert read(tmp_path, "ship,Schiff\nship,Boot\n", notices=notices) == (Term("ship", "Schiff"),)
    assert notices == ["terms.csv, row 2: skipped a second translation of a term"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,c,d\ne,f,g,h\n", "no header row"),
        ("Source,Target\n", "no terms"),
        ("Source,Target\nship,Schiff, das\n", "row 2: there are more cells"),
        ("Source,Target\nship,#NAME?\n", "row 2: the spreadsheet took"),
        ("Source,Target,Translation\nship,Schiff,Boot\n", "both “Target” and “Translation”"),
        ("ship," + "x" * 201, "limit of 200"),
        ("".join(f"ship {n},x\n" for n in range(MAX_TERMS + 1)), "limit of 10,000"),
    ],
    ids=range(7),
)
def test_refusals_name_their_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path, text)
