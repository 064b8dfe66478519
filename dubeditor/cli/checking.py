"""The command that lists a project's problems: `check`."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from dubeditor.cli.terminal import notify, printable
from dubeditor.script.timecode import timecode
from dubeditor.workflow.checks.problem import Kind
lazy from dubeditor.workflow.adaptation import Adaptation
lazy from dubeditor.workflow.checks.checker import all_problems

PROBLEMS_FOUND = 3  # 1 is bad input, and 2 a wrong command line


def check(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="A .dub file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    skip: Annotated[
        list[Kind] | None, typer.Option(help="Leave out a kind of problem. Can be repeated.")
    ] = None,
) -> None:
    """List what is still wrong with a project. Exits with 3 if anything is."""
    with closing(Adaptation.open(project)) as adaptation:
        problems = [each for each in all_problems(adaptation) if each.kind not in (skip or ())]
    numbers = {line_id: number for number, line_id in enumerate(adaptation.lines, start=1)}
    entries = []
    for problem in problems:
        line, number = adaptation.lines[problem.line_id], numbers[problem.line_id]
        utterance = line.utterance
        entries.append(
            {
                "line": number,
                "start_ms": utterance.start_ms,
                "end_ms": utterance.end_ms,
                "character": utterance.character,
                "kind": problem.kind,
                "message": problem.message,
                "source": utterance.source,
                "dub": line.text,
            }
        )
        if not as_json:
            place = f"line {number} at {timecode(utterance.start_ms, 3)}"
            print(printable(f"{place}: {problem.kind}: {problem.message}"))
    if as_json:
        print(json.dumps({"problems": entries}, ensure_ascii=False))
    troubled = len({problem.line_id for problem in problems})
    notify(f"{project}: problems in {troubled} of {len(numbers)} lines")
    if problems:
        raise typer.Exit(PROBLEMS_FOUND)
