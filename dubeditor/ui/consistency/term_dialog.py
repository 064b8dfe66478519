"""Ask for one term of the glossary."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from dubeditor.errors import DubError
from dubeditor.script.glossary.terms import Term
from dubeditor.speech.languages import language
from dubeditor.ui.kit.forms import Form
from dubeditor.ui.kit.widgets import text_field
from dubeditor.ui.session import Session
from dubeditor.workflow.edits.glossary import checked_term, set_term

_DETAIL = "Give a name its capital, and write any other word in small letters."


def edit_term(
    parent: QWidget, session: Session, term: Term, is_new: bool, target: str = ""
) -> Term | None:
    """`target` proposes a translation. Returns the term as it was entered."""
    engine = session.adaptation.settings.engine
    texts, detail = (term.source, target or term.target, term.note), _DETAIL
    while True:  # what was typed outlives a refusal
        source, translation, note = map(
            text_field, ("Term", "Translation", "Note"), texts, strict=False
        )
        translation.setPlaceholderText("Stays as it is")
        if term.source and detail is _DETAIL:
            QTimer.singleShot(0, translation, translation.setFocus)
            translation.selectAll()
        fields = {
            f"&Term ({language(engine.source_language).name})": source,
            f"T&ranslation ({language(engine.target_language).name})": translation,
            "&Note": note,
        }
        if not Form(parent, "Add a term" if is_new else "Edit the term", detail, fields).ask():
            return None
        texts = source.text(), translation.text(), note.text()
        try:
            entered = checked_term(*texts)
        except DubError as error:
            detail = str(error)
        else:
            with session.editing() as adaptation:
                set_term(adaptation, entered, None if is_new else term)
            return entered
