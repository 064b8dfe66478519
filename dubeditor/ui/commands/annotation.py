"""Notes on a line, and corrections of its syllable counts."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSpinBox, QWidget

from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.forms import Form
from dubeditor.ui.kit.widgets import text_field
from dubeditor.ui.session import Session
from dubeditor.workflow.edits.annotating import correct_counts, set_note

MOST_SYLLABLES = 9999


class AnnotationCommands(QObject):
    def __init__(self, session: Session, actions: Actions, parent: QWidget) -> None:
        super().__init__(session)
        self._session, self._parent = session, parent
        actions.bind({Command.EDIT_NOTE: self._edit_note, Command.CORRECT_COUNT: self._correct})

    def _edit_note(self) -> None:
        utterance = self._session.line.utterance
        note = text_field("Note", utterance.note)
        detail = "For yourself or the studio. Recording scripts and dialogue lists show it."
        if Form(self._parent, "Note on this line", detail, {"&Note": note}).ask():
            with self._session.editing() as adaptation:
                set_note(adaptation, utterance.id, note.text())

    def _correct(self) -> None:
        line = self._session.line
        utterance, text = line.utterance, line.text
        source, dub = _count_box(utterance.syllables), _count_box(line.syllables)
        dub.setEnabled(line.misfit is not None)
        detail = "Give the syllables as they are said, where a name or an elision misled the count."
        fields = {"&Dub": dub, "&Source": source}
        if Form(self._parent, "Correct the syllable count", detail, fields).ask():
            with self._session.editing() as adaptation:
                now = adaptation.lines[utterance.id]  # a translation may have arrived meanwhile
                said = dub.value() if now.text == text else now.syllables
                correct_counts(adaptation, utterance.id, source.value(), said)


def _count_box(syllables: int) -> QSpinBox:
    box = QSpinBox(minimum=min(1, syllables), maximum=MOST_SYLLABLES, value=syllables)
    box.selectAll()
    return box
