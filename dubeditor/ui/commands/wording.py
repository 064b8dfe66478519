"""Ask the search for more: endings, other lengths, other words, another source."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QPlainTextEdit

from dubeditor.fit.suggestions import Wish, ask_for_endings, ask_for_wordings
from dubeditor.script.phrases import phrase_at
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.dialogs.questions import ask_for_source
from dubeditor.ui.kit.wording import text_index
from dubeditor.ui.line.panel import LinePanel
from dubeditor.ui.session import Session
from dubeditor.ui.translation import Translation

_WISHES = {Command.SHORTER: Wish.SHORTER, Command.LONGER: Wish.LONGER, Command.REWORD: Wish.OTHER}


def _selection(edit: QPlainTextEdit) -> tuple[str, int, int]:
    text, cursor = edit.document().toRawText(), edit.textCursor()
    return text, text_index(text, cursor.selectionStart()), text_index(text, cursor.selectionEnd())


class WordingCommands(QObject):
    remarked = Signal(str)

    def __init__(
        self, session: Session, actions: Actions, translation: Translation, panel: LinePanel
    ) -> None:
        super().__init__(session)
        self._session, self._actions = session, actions
        self._translation, self._panel = translation, panel
        actions.bind({command: partial(self._reword, wish) for command, wish in _WISHES.items()})
        actions.bind(
            {
                Command.COMPLETE: self._complete,
                Command.AVOID: lambda: self._with_word(self.avoid),
                Command.KEEP: lambda: self._with_word(self.keep),
                Command.RELEASE_WORDS: lambda: self.release(*self._words),
                Command.EDIT_SOURCE: self._edit_source,
            }
        )
        session.line_changed.connect(self._enable)
        self._enable()

    def avoid(self, phrase: str) -> None:
        with self._session.editing() as adaptation:
            adaptation.avoid(self._session.line_id, phrase)

    def keep(self, phrase: str) -> None:
        with self._session.editing() as adaptation:
            adaptation.keep(self._session.line_id, phrase)

    def release(self, *phrases: str) -> None:
        with self._session.editing() as adaptation:
            adaptation.release(self._session.line_id, *phrases)

    @property
    def _words(self) -> tuple[str, ...]:
        utterance = self._session.line.utterance
        return utterance.required + utterance.banned

    def _with_word(self, act: Callable[[str], None]) -> None:
        """A word of the source will do as well, such as a name that has to stay."""
        panel = self._panel
        if phrase := phrase_at(*_selection(panel.source if panel.source.hasFocus() else panel.dub)):
            act(phrase)
        else:
            self.remarked.emit("Put the cursor on a word first, or select some.")

    def _complete(self) -> None:
        text, cursor, _ = _selection(self._panel.dub)
        if text[:cursor].strip():
            self._translation.ask(ask_for_endings(self._session.line, text[:cursor]))
        else:
            self.remarked.emit("Type the first words. The text before the cursor is completed.")

    def _reword(self, wish: Wish) -> None:
        self._translation.ask(ask_for_wordings(self._session.line, wish))

    def _edit_source(self) -> None:
        utterance = self._session.line.utterance
        if (source := ask_for_source(self._panel, utterance)) is not None:
            with self._session.editing() as adaptation:
                adaptation.set_source(utterance.id, source)

    def _enable(self) -> None:
        for command in _WISHES:
            self._actions[command].setEnabled(self._session.line.misfit is not None)
        self._actions[Command.RELEASE_WORDS].setEnabled(bool(self._words))
