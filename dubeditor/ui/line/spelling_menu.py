"""The entries for a misspelt word, at the top of a menu that need not wait for them."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from dubeditor.ui.line.proofreader import Proofreader


class SpellingMenu(QObject):
    corrected = Signal(str)
    accepted = Signal(str)

    def __init__(self, menu: QMenu, reader: Proofreader, word: str) -> None:
        super().__init__(menu)
        self._menu, self._reader, self._word = menu, reader, word
        self._waiting = QAction("Looking for Suggestions…", menu, enabled=False)
        accept = QAction(f"&Accept “{word}” in This Project", menu)
        accept.triggered.connect(lambda: self.accepted.emit(word))
        others = menu.actions()
        if others:
            menu.insertActions(others[0], [self._waiting, accept])
            menu.insertSeparator(others[0])
        else:
            menu.addActions([self._waiting, accept])
        menu.insertSeparator(accept)
        self._filled = False
        reader.answered.connect(self._fill)
        if word in reader.suggestions:
            self._fill()
        else:
            reader.suggest(word)

    def _fill(self) -> None:
        words = self._reader.suggestions.get(self._word)
        if words is None or self._filled:
            return
        self._filled = True
        actions = [QAction(word.replace("&", "&&"), self._menu) for word in words]
        for word, action in zip(words, actions, strict=True):
            action.triggered.connect(partial(self._correct, word))
        self._menu.insertActions(self._waiting, actions)
        self._waiting.setText("No Suggestions")
        self._waiting.setVisible(not words)
        if actions and not self._menu.activeAction():
            self._menu.setActiveAction(actions[0])

    def _correct(self, word: str, _checked: bool = False) -> None:
        self.corrected.emit(word)
