"""What a translator knows about a line that the program does not: notes, counts, intent."""

from collections.abc import Iterable
from dataclasses import replace

from dubeditor.script.utterance import Dub
from dubeditor.workflow.adaptation import Adaptation, one_line


def set_note(adaptation: Adaptation, line_id: int, note: str) -> None:
    adaptation.edit("Note", replace(adaptation.lines[line_id].utterance, note=one_line(note)))


def correct_counts(adaptation: Adaptation, line_id: int, source: int, dub: int) -> None:
    """The syllables as the actors say them. A corrected machine pick becomes the person's own."""
    line = adaptation.lines[line_id]
    utterance = line.utterance
    correction = utterance.correction + source - utterance.syllables
    utterance = replace(utterance, syllables=source, correction=correction)
    if line.misfit is not None and dub != line.syllables:
        own = utterance.dub or Dub(line.text, dub, False, line.omitted)
        correction = dub - adaptation.count_dub(line.text)
        utterance = replace(utterance, dub=replace(own, syllables=dub, correction=correction))
    adaptation.edit("Correct count", utterance)


def waive(adaptation: Adaptation, line_id: int, messages: Iterable[str]) -> None:
    """Accept these problems as meant. With none, those accepted before are reported again."""
    utterance = adaptation.lines[line_id].utterance
    waived = (*utterance.waived, *new) if (new := tuple(messages)) else ()
    adaptation.edit("Accept problem", replace(utterance, waived=waived))
