"""Options that choose an engine and rank its candidates."""

import typer

from dubeditor.script.settings import DEFAULT_ALPHA, EngineSettings

MAX_BEAM = 500
MAX_PACE = 10


def check_alpha(alpha: float | None) -> float | None:
    if alpha is not None and not 0 <= alpha <= 1:
        raise typer.BadParameter("α lies between 0 and 1.")
    return alpha


def _check_pace(pace: float | None) -> float | None:
    if pace is not None and not 0 < pace <= MAX_PACE:
        raise typer.BadParameter(f"pace is above 0 and at most {MAX_PACE}.")
    return pace


MODEL = typer.Option(
    metavar="NAME|DIR",
    help="A listed name, a hub name, a folder or a fairseq .pt file. Repeat it to join models.",
    show_default="the best",
)
ALPHA = typer.Option(
    metavar="A",
    callback=check_alpha,
    help="From 0, meaning alone, to 1, fit alone. It holds for ON and OFF lines alike.",
    show_default=str(DEFAULT_ALPHA),
)
PACE = typer.Option(
    metavar="P", callback=_check_pace, help="Dub syllables per source syllable.", show_default="1"
)
SEARCH = typer.Option(
    help="How candidates are found.", show_default=EngineSettings("", "").search.value
)
BEAM = typer.Option(metavar="N", min=1, max=MAX_BEAM, help="Width of the beam.")
