"""Wavy lines under the dub's misspelt words, and the menu that corrects them."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QMenu

from dubeditor.speech.languages import Language, language
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import qt_position, text_index
from dubeditor.ui.line.dub_edit import DubEdit
from dubeditor.ui.line.proofreader import Proofreader
from dubeditor.ui.line.spelling_menu import SpellingMenu
from dubeditor.ui.session import Session
from dubeditor.workflow.spelling.dictionaries import find_dictionary, how_to_add, own_folder
from dubeditor.workflow.spelling.speller import Speller
from dubeditor.workflow.spelling.words import (
    Place,
    accept_spelling,
    names_in,
    places_to_check,
    project_words,
)

PAUSE_MS = 400  # without typing, before new words are looked up


class _Underliner(QSyntaxHighlighter):
    def __init__(self, dub: DubEdit) -> None:
        super().__init__(dub.document())
        self.places: list[Place] = []

    def highlightBlock(self, text: str) -> None:
        wavy = QTextCharFormat()
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(QColor(colours().bad))
        for place in self.places:
            start = qt_position(text, place.start)
            self.setFormat(start, qt_position(text, place.end) - start, wavy)


class Spelling(QObject):
    def __init__(self, session: Session, dub: DubEdit, actions: Actions, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._dub, self._notices = session, dub, notices
        self._underliner = _Underliner(dub)
        self._language: Language | None = None  # for which a dictionary has been sought
        self._reader: Proofreader | None = None
        self._right: set[str] = set()  # the project's words, as of the last pause
        self._wanted = False  # the command waits for the dictionary's verdicts
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._look_up)
        actions.bind({Command.SPELLING: self._ask_for_suggestions})
        dub.menu_opening.connect(self._extend_menu)
        session.line_changed.connect(self._take_change)
        self._pause.start()

    def close(self) -> None:
        self._pause.stop()
        self._drop_reader()

    def _drop_reader(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader, self._wanted = None, False

    def _take_change(self) -> None:
        self._wanted = False
        self._underline()
        self._pause.start()

    def _look_up(self) -> None:
        self._pause.stop()
        target = language(self._session.adaptation.settings.engine.target_language)
        if target != self._language:
            self._drop_reader()
            self._language = target
            if dictionary := find_dictionary(target):
                self._reader = Proofreader(Speller(dictionary, target.base), self)
                self._reader.answered.connect(self._underline)
                self._reader.failed.connect(self._give_up)
        if self._reader:
            self._right = project_words(self._session.adaptation)
            self._reader.check(form for place in self._places() for form in place.forms)
        self._underline()

    def _give_up(self, reason: str) -> None:
        self._drop_reader()
        self._notices.alert(f"Spelling is not checked. {reason}")

    def _places(self) -> list[Place]:
        names = names_in(self._session.line.utterance.source)
        return places_to_check(self._dub.text, self._right, names)

    def _underline(self) -> None:
        """With what is known already, so that typing never waits."""
        verdicts = self._reader.verdicts if self._reader else {}
        places = self._places() if self._reader else []
        wrong = [p for p in places if not any(verdicts.get(form, True) for form in p.forms)]
        if wrong or self._underliner.places:
            self._underliner.places = wrong
            self._underliner.rehighlight()
        if self._wanted and all(form in verdicts for place in places for form in place.forms):
            self._wanted = False
            self._offer(wrong)

    def _ask_for_suggestions(self) -> None:
        if not self._reader:
            self._language = None  # a dictionary may have been added since
        self._look_up()
        if self._reader:
            self._wanted = True
            self._underline()
        elif self._language:
            with suppress(OSError):
                own_folder().mkdir(parents=True, exist_ok=True)
            self._notices.inform(how_to_add(self._language))

    def _offer(self, wrong: list[Place]) -> None:
        """For the word at the cursor, or else the next one, round to the first."""
        if not wrong:
            self._notices.remark("No word of this line is misspelt.")
            return
        cursor = text_index(self._dub.text, self._dub.textCursor().position())
        place = next((each for each in wrong if each.end >= cursor), wrong[0])
        self._dub.setFocus()
        menu = QMenu(self._dub)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill(menu, place)
        corner = self._dub.cursorRect(self._dub.cursor_over(place.start, place.start)).bottomLeft()
        menu.popup(self._dub.viewport().mapToGlobal(corner))

    def _extend_menu(self, menu: QMenu, position: int) -> None:
        index = text_index(self._dub.text, position)
        for place in self._underliner.places:
            if place.start <= index <= place.end:
                self._fill(menu, place)

    def _fill(self, menu: QMenu, place: Place) -> None:
        if self._reader:
            entries = SpellingMenu(menu, self._reader, place.word)
            entries.corrected.connect(partial(self._correct, self._session.line_id, place))
            entries.accepted.connect(self._accept)

    def _correct(self, line_id: int, place: Place, word: str) -> None:
        """A translation may have arrived while the menu was open."""
        unchanged = self._dub.text[place.start : place.end] == place.word
        if unchanged and line_id == self._session.line_id:
            self._session.end_gesture()
            self._dub.cursor_over(place.start, place.end).insertText(word)
            self._session.end_gesture()

    def _accept(self, word: str) -> None:
        with self._session.editing() as adaptation:
            accept_spelling(adaptation, word)
        self._look_up()
