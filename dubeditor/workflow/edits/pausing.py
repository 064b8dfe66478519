"""Write the proposed pause marks into a dub."""

from dataclasses import replace

from dubeditor.fit.delivery import delivery_of
from dubeditor.script.utterance import Dub
from dubeditor.workflow.adaptation import Adaptation


def mark_pauses(adaptation: Adaptation, line_id: int) -> None:
    """No word changes, so an approval and a corrected count both hold."""
    line = adaptation.lines[line_id]
    if text := delivery_of(line, adaptation.settings.engine).proposal:
        dub = line.utterance.dub or Dub(text, adaptation.count_dub(text), True, line.omitted)
        marked = replace(dub, text=text, edited=True)
        adaptation.edit("Mark pauses", replace(line.utterance, dub=marked))
