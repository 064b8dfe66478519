import pytest
from praatio import textgrid as praatio

from dubeditor.errors import FileError
from dubeditor.formats import textgrid
from dubeditor.script.utterance import Word

GRID = '''File type = "ooTextFile"
Object class = "TextGrid"

0 2 <exists> 3
"IntervalTier" "Ana - words" 0 2 3
-0 1e-05 "sil"
1e-05 0.5006 "olé"
0.5006 2 ""
"IntervalTier" "Ana - phones" 0 2 1
0 2 "o"
"IntervalTier" "Ben - words" 0 2 1
1 2 """hi"""'''


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "a.TextGrid"
    path.write_text(text, encoding=encoding)
    return textgrid.read(path, ["cp1252"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_word_tiers_are_read_by_speaker(tmp_path, encoding):
    assert read(tmp_path, GRID, encoding) == {
        "Ana": [Word("olé", 0, 501)],
        "Ben": [Word('"hi"', 1000, 2000)],
    }


def test_a_grid_cut_anywhere_is_refused(tmp_path):
    for end in range(len(GRID) - len('"hi"""')):
        with pytest.raises(FileError):
            read(tmp_path, GRID[:end])


@pytest.mark.parametrize(
    "name",
    [
        "speech/acoustic_corpus",
        "speech/cold_corpus",
        "formats/textgrid-praatio/mary",
        "formats/textgrid-praatio/mary_longfile",
        "formats/textgrid-praatio/mary_with_negative_zero",
    ],
)
def test_real_grids_read_as_praatio_reads_them(shared_data, name):
    path = shared_data / f"{name}.TextGrid"
    grid = praatio.openTextgrid(str(path), includeEmptyIntervals=False)
    tier = next(tier for tier in grid.tiers if tier.name.startswith("word"))
    words = [
        Word(text, round(start * 1000), round(end * 1000)) for start, end, text in tier.entries
    ]
    assert textgrid.read(path, ["cp1252"]) == {"": words}
