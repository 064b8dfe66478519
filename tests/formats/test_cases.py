import json
from pathlib import Path

import pytest

from dubeditor.errors import FileError
from dubeditor.formats.reading import Reading
from dubeditor.formats.scripts import read_file
from dubeditor.script.cue_text.markup import plain_text
from dubeditor.speech.languages import language

CASES = Path(__file__).parents[1] / "cases"
LANGUAGES = json.loads((CASES / "languages.json").read_text())
WARNED = {"title_before_first_cue.srt", "short_fraction.srt", "arrow_damaged_in_one_cue.srt"}


@pytest.mark.parametrize("name", LANGUAGES)
def test_case_reads_as_expected(name):
    path = CASES / name
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    code_pages = language(LANGUAGES[name]).code_pages
    reading = Reading(path)
    if "error" in expected:
        with pytest.raises(FileError) as refusal:
            read_file(reading, code_pages)
        assert all(word in str(refusal.value) for word in [name, *expected["error"].split()])
        return
    cues = read_file(reading, code_pages)
    read = [{"start_ms": c.start_ms, "end_ms": c.end_ms, "text": plain_text(c)} for c in cues]
    assert read == expected["cues"]
    assert bool(reading.notices) == (name in WARNED or name.startswith(("cp125", "gbk")))
