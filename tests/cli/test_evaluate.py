import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
import sacrebleu
from PIL import Image

from dubeditor.engines.events import Ready
from dubeditor.script.candidate import Candidate, Result
from dubeditor.speech.syllables import syllable_counter
from dubeditor.workflow import evaluating, translating

SPANISH = ("--from", "en", "--to", "es")
TEXTS = ("a.en", "a.es", *SPANISH)
SOURCE = "Where is the dog?\nI do not know.\nThe house is empty.\n"  # 4, 4 and 5 syllables
REFERENCE = "¿Dónde está el perro?\nNo lo sé.\nLa casa está vacía.\n"  # 7, 3 and 8
OFFERS = {
    "Where is the dog?": {"¿Dónde está el perro?": -0.1, "¿Y el perro?": -0.5},
    "I do not know.": {"No lo sé.": -0.1, "Yo no lo sé.": -0.2},
    "The house is empty.": {"La casa está vacía.": -0.1, "Está vacía.": -2.0},
}
SUBTITLES = """1
00:00:01,100 --> 00:00:03,000
<i>¿Dónde está
el perro?</i>

2
00:00:04,000 --> 00:00:06,000
- No lo sé.
- La casa está vacía.
"""


class Phrasebook:
    def __init__(self):
        self.loads, self.asked = [], []

    def load(self, settings, device, report):
        self.loads.append(settings)
        report(Ready("phrasebook", "cpu"))
        return self

    def translate(self, requests):
        count = syllable_counter("es")
        for request in requests:
            self.asked.append(request.text)
            offers = OFFERS.get(request.text, {}).items()
            candidates = tuple(Candidate(text, count(text), score) for text, score in offers)
            yield [Result(request, candidates, "" if candidates else "unknown")]


@pytest.fixture
def engine(monkeypatch):
    engine = Phrasebook()
    for module in (evaluating, translating):
        monkeypatch.setattr(module, "load_engine", engine.load)
    return engine


@pytest.fixture(autouse=True)
def files(dubeditor):
    write({"a.en": SOURCE, "a.es": REFERENCE, "es.srt": SUBTITLES})


@pytest.fixture
def report(dubeditor):
    def report(*arguments):
        outcome = dubeditor("evaluate", *arguments, "--json")
        assert not outcome.status, outcome.err
        return json.loads(outcome.out)

    return report


def write(files):
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")


def scores(report):
    return report["systems"][0]["scores"]


def test_one_search_gives_the_whole_sweep(report, engine):
    (system,) = report(*TEXTS, "--alpha", 0.25)["systems"]
    sweep = {row.pop("alpha"): row for row in system["sweep"]}
    assert engine.asked == SOURCE.splitlines()
    assert list(sweep) == [0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 1]
    assert (system["name"], system["scores"]) == ("phrasebook, fit search", sweep[0.25])
    assert sweep[0]["bleu"] == pytest.approx(100)
    assert (sweep[0]["synchrony_source"], sweep[0]["synchrony_reference"]) == (7 / 13, 0)
    assert (sweep[1]["synchrony_source"], sweep[1]["synchrony_reference"]) == (0, 7 / 18)
    assert "synchrony_budget" not in sweep[0]


def test_a_pace_adds_the_synchrony_against_the_budget(report, engine):
    found = scores(report(*TEXTS, "--alpha", 0, "--pace", 1.5))  # budgets of 6, 6 and 8
    assert (found["synchrony_source"], found["synchrony_budget"]) == (7 / 13, 4 / 20)
    assert found["within_one"] == pytest.approx(200 / 3)


@pytest.mark.parametrize("alpha", [0, 0.4, 0.9])
def test_text_is_scored_as_translate_writes_it_and_counted_as_spoken(
    dubeditor, report, engine, alpha
):
    source = "TOM: Where is the dog?\n\nMARY: I do not know. [sighs]\nTOM: The house is empty.\n"
    reference = "TOM: ¿Y el perro?\n\nMARY: No lo sé. [suspira]\nTOM: La casa está vacía.\n"
    write({"en.txt": source, "es.txt": reference})
    options = (*SPANISH, "--alpha", alpha)
    summary = dubeditor("translate", "en.txt", *options, "-o", "out.txt").err
    found = scores(report("en.txt", "es.txt", *options))
    output = Path("out.txt").read_text("utf-8").splitlines()
    assert found["bleu"] == sacrebleu.corpus_bleu(output, [reference.splitlines()]).score
    assert f"synchrony {found['synchrony_source']:.3f}" in summary
    assert found == scores(report("en.txt", "es.txt", *SPANISH, "--translation", "out.txt"))


@pytest.mark.parametrize("search", ["fit", "paper"])
def test_a_real_model_picks_as_in_translate(dubeditor, report, search):
    options = (*SPANISH, "--model", "bundled-en-es", "--search", search, "--pace", 1.2)
    sweep = report("scene.srt", "es.srt", *options)["systems"][0]["sweep"]
    dubeditor("translate", "scene.srt", *options, "--alpha", 0.8, "-o", "out.txt")
    ready = report("scene.srt", "es.srt", *SPANISH, "--pace", 1.2, "--translation", "out.txt")
    assert sweep[8] == {"alpha": 0.8} | scores(ready)


@pytest.mark.parametrize(
    "pair", [("scene.srt", "es.srt"), ("scene.srt", "a.es"), ("a.en", "es.srt")]
)
def test_subtitles_score_as_their_utterances(report, engine, pair):
    assert report(*pair, *SPANISH)["systems"] == report(*TEXTS)["systems"]


@pytest.mark.parametrize(
    "data",
    [
        REFERENCE.encode("utf-16"),
        REFERENCE.encode("cp1252"),
        REFERENCE.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        REFERENCE.strip().encode(),
    ],
)
def test_a_reference_as_people_save_it(report, engine, data):
    Path("saved.es").write_bytes(data)
    assert report("a.en", "saved.es", *SPANISH)["systems"] == report(*TEXTS)["systems"]


def test_a_line_without_translation_counts_as_empty(report, engine):
    write({"a.en": SOURCE + "Go.\n", "a.es": REFERENCE + "Vete de aquí.\n", "b": REFERENCE + "\n"})
    (system,) = report(*TEXTS, "--alpha", 0)["systems"]
    expected = sacrebleu.corpus_bleu(
        [*REFERENCE.splitlines(), ""], [[*REFERENCE.splitlines(), "Vete de aquí."]]
    )
    assert (system["untranslated"], system["scores"]["bleu"]) == (1, expected.score)
    assert (system["scores"]["synchrony_source"], system["scores"]["within_one"]) == (8 / 14, 25)
    assert scores(report(*TEXTS, "--translation", "b")) == system["scores"]


def test_a_cue_that_ready_subtitles_lack_counts_as_empty(report):
    write({"part.srt": SUBTITLES.partition("\n\n")[2]})
    (system,) = report("scene.srt", "es.srt", *SPANISH, "--translation", "part.srt")["systems"]
    assert (system["untranslated"], system["scores"]["synchrony_reference"]) == (1, 7 / 18)


def test_a_line_without_reference_is_left_out_and_told(dubeditor):
    write({"gap.es": REFERENCE.replace("No lo sé.", "")})
    outcome = dubeditor("evaluate", "a.en", "gap.es", *SPANISH, "--translation", "a.es", "--json")
    found = json.loads(outcome.out)
    assert (found["lines"], scores(found)["chrf"]) == (2, 100)
    assert "1 of 3 lines are not scored" in outcome.err


def test_a_second_system_is_like_the_first_unless_told(report, engine):
    found = report(*TEXTS, "--beam", 3, "--alpha", 0.5, "--versus-search", "paper", "--trials", 9)
    assert [(s.search, s.beam) for s in engine.loads] == [("fit", 3), ("paper", 3)]
    assert [system["alpha"] for system in found["systems"]] == [0.5, 0.5]
    assert set(found["comparison"]["p"].values()) == {1}


def test_two_alphas_share_one_search(report, engine):
    found = report(*TEXTS, "--alpha", 1, "--versus-alpha", 0, "--trials", 999, "--seed", 0)
    assert (len(engine.loads), found["comparison"]["seed"]) == (1, 0)
    # All three lines favour α 1, as they do in 2 of the 8 ways to swap them.
    assert found["comparison"]["p"]["synchrony_source"] == pytest.approx(0.25, abs=0.05)


def test_the_tables(dubeditor, engine):
    out = dubeditor("evaluate", *TEXTS, "--versus-translation", "a.es", "--trials", 100).out
    rows = [line.split() for line in out.splitlines()]
    assert "A: phrasebook, fit search, α 0.3\n" in out
    assert [row[0] for row in rows if "*" in row] == ["0.3"]
    assert ["B", "100.00", "100.00"] in [row[:3] for row in rows]
    assert (
        f"BLEU: nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:{sacrebleu.__version__}" in out
    )


def test_plots(dubeditor, engine):
    write({"<b>&.es": REFERENCE})
    for name in ("plot.PNG", "plot.svg", "plot.pdf"):
        options = ("--versus-translation", "<b>&.es", "--trials", 1, "--plot", name)
        assert not dubeditor("evaluate", *TEXTS, *options).status
    with Image.open("plot.PNG") as image:
        assert (0, 0x72, 0xB2) in dict(map(reversed, image.getcolors(2**20)))  # BLEU's curve
    assert Path("plot.pdf").read_bytes().startswith(b"%PDF")
    svg = ElementTree.parse("plot.svg")
    assert "<b>&.es" in [text.text for text in svg.findall("{*}text")]
    curves = (line.get("points").split() for line in svg.findall("{*}polyline"))
    bleu, synchrony = ([float(p.split(",")[1]) for p in c] for c in curves if len(c) == 12)
    assert bleu[0] < bleu[-1] and synchrony[0] < synchrony[-1]  # both fall, as y counts down


@pytest.mark.parametrize(
    ("arguments", "facts"),
    [
        (("a.en", "short"), ("short", "has 2 lines", "a.en has 3")),
        (("a.en", "padded"), ("padded", "has 2 lines", "a.en has 3")),
        (("scene.srt", "short"), ("has 2 lines", "scene.srt has 3")),
        (("short", "es.srt"), ("es.srt", "3 lines", "script 2")),
        (("a.en", "a.es", "--versus-translation", "short"), ("has 2 lines", "a.en has 3")),
        (("a.en", "gone"), ("gone",)),
        (("noise", "noise"), ("noise", "nothing in it is spoken")),
        (("a.en", "a.es", "--plot", "plot.jpg"), ("plot.jpg", ".svg")),
        (("a.en", "a.es", "--plot", "no/plot.png"), ("folder does not exist",)),
        (("a.en", "a.es", "--translation", "a.es", "--plot", "p.png"), ("needs a model",)),
        (("a.en", "a.es", "--translation", "a.es", "--alpha", 0), ("--alpha",)),
        (("a.en", "a.es", "--versus-model", "no such model"), ("no such model",)),
    ],
)
def test_refusals_come_before_any_work(dubeditor, engine, arguments, facts):
    write({"short": "Uno.\nDos.\n", "padded": "Uno.\nDos.\n\n", "noise": "[door]\n"})
    assert dubeditor("evaluate", *arguments, *SPANISH).refused(*facts)
    assert not engine.loads
