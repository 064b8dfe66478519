"""The experiment of Saboo and Baumann (2019), beside the fit search: python -m benchmarks.paper"""

import argparse
from pathlib import Path

from dubeditor.cli.terminal import Progress
from dubeditor.engines.engine import Device
from dubeditor.evaluation.scorecard import LABELS, figure
from dubeditor.script.settings import EngineSettings, Search, Settings
from dubeditor.speech.syllables import Counter
from dubeditor.workflow.evaluating import Evaluation, Translator, evaluate, write_plot

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
SETS = {
    "tos": "dialogue/tos",
    "isometric": "dialogue/isometric",
    "europarl": "train/europarl.en-es.test",
}
SEARCHES = (Search.PAPER, Search.FIT)
PAPER_ALPHA = 0.3
ALPHAS = (0, PAPER_ALPHA, 0.6)
COLUMNS = ("chrf", "synchrony_source", "synchrony_reference", "within_one")
TESTED = ("bleu", "chrf", "nist", "synchrony_source")


def experiment(stem: str, model: str) -> Evaluation:
    engines = [EngineSettings("en", "es", model, each, counter=Counter.PYPHEN) for each in SEARCHES]
    systems = [Translator(engine, PAPER_ALPHA) for engine in engines]
    files = DATA / f"{stem}.en", DATA / f"{stem}.es"
    with Progress() as progress:
        return evaluate(*files, Settings(engines[0]), systems, Device.CPU, progress)


def sweep_rows(name: str, evaluation: Evaluation) -> list[list[str]]:
    """BLEU is also given against the paper's baseline, which is its search at α 0."""
    baseline = evaluation.outcomes[0].sweep[0]["bleu"]
    rows = []
    for search, outcome in zip(SEARCHES, evaluation.outcomes, strict=True):
        for alpha in ALPHAS:
            scores = outcome.sweep[alpha]
            bleu = figure("bleu", scores["bleu"]), f"{scores['bleu'] / baseline - 1:+.1%}"
            rest = (figure(column, scores[column]) for column in COLUMNS)
            rows.append([name, f"`{search}`", f"{alpha:g}", *bleu, *rest])
    return rows


def print_markdown(header: list[str], rows: list[list[str]]) -> None:
    head, *body = (f"| {' | '.join(row)} |" for row in (header, *rows))
    print(head, "|---" * len(header) + "|", *body, "", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--model", default="bundled-en-es")
    parser.add_argument("--images", type=Path, default=ROOT / "docs" / "images")
    arguments = parser.parse_args()
    sweeps, tests = [], []
    for name in arguments.sets:
        evaluation = experiment(SETS[name], arguments.model)
        write_plot(arguments.images / f"paper-{name}.png", evaluation)
        sweeps += sweep_rows(name, evaluation)
        tests.append([name, *(f"{evaluation.comparison.p[score]:.4f}" for score in TESTED)])
    print_markdown(["Set", "Search", "α", "BLEU", "Change", *map(LABELS.get, COLUMNS)], sweeps)
    print_markdown(
        [f"p, `paper` against `fit` at α {PAPER_ALPHA}", *map(LABELS.get, TESTED)], tests
    )


if __name__ == "__main__":
    main()
