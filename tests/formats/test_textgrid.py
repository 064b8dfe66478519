import pytest
from praatio import textgrid as praatio

from dubeditor.errors import FileError
from dubeditor.formats.alignment.alignments import read_alignment, read_as_script
from dubeditor.formats.options import ReadOptions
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
    return read_alignment(path, ["cp1252"], ReadOptions())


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
    assert read_alignment(path, ["cp1252"], ReadOptions()) == {"": words}


def test_a_tier_of_phrases_for_each_speaker_makes_a_script(tmp_path):
    grid = """"ooTextFile" "TextGrid" 0 9 <exists> 3
        "IntervalTier" "Phone voice" 0 9 2 0 2 "Is it far?" 4 6 "Then we walk."
        "IntervalTier" "Kane" 0 9 2 2.5 3 "No." 7 8 "Fine."
        "IntervalTier" "notes" 0 9 1 0 9 "recorded on deck" """
    assert read(tmp_path, grid) == {}
    cues, _ = read_as_script(tmp_path / "a.TextGrid", ["cp1252"], ReadOptions())
    assert [(cue.start_ms, cue.text) for cue in cues] == [
        (0, "<v Phone voice>Is it far?"),
        (2500, "<v Kane>No."),
        (4000, "<v Phone voice>Then we walk."),
        (7000, "<v Kane>Fine."),
    ]


def test_utterances_beside_the_words_give_the_script_its_punctuation(tmp_path):
    grid = """"ooTextFile" "TextGrid" 0 2 <exists> 2
        "IntervalTier" "words" 0 2 2 0 1 "go" 1 2 "now"
        "IntervalTier" "utterances" 0 2 1 0 2 "Go, now!" """
    assert read(tmp_path, grid) == {"": [Word("go", 0, 1000), Word("now", 1000, 2000)]}
    cues, _ = read_as_script(tmp_path / "a.TextGrid", ["cp1252"], ReadOptions())
    assert [cue.text for cue in cues] == ["Go, now!"]
