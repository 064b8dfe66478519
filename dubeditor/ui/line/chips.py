"""The words that a line keeps or avoids, and its terms of the glossary."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QToolBar

from dubeditor.script.glossary.terms import Term
from dubeditor.ui.kit.painting import icon
from dubeditor.ui.kit.theme import ICONS, colours
from dubeditor.ui.kit.wording import plain_tooltip

WIDEST = 160
_LOOK = f"""
QToolBar {{ background: transparent; padding: 0 4px; spacing: 4px; }}
QToolButton {{ background: palette(window); border-radius: 10px; padding: 1px 4px; }}
QToolButton:hover {{ color: palette(highlight); }}
#qt_toolbar_ext_button {{
    background: none; padding: 0; qproperty-icon: url("{ICONS.as_posix()}/chevron-down.svg");
}}
"""


class _Chip(NamedTuple):
    text: str
    tip: str
    subject: object
    icon: tuple[str, str] | None = None  # its name and colour


class _Chips(QToolBar):
    """A tool bar, because that puts the chips that have no room into a menu."""

    chosen = Signal(object)

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._chips: list[_Chip] = []
        self.setStyleSheet(_LOOK)
        self.hide()

    def _show(self, chips: list[_Chip]) -> None:
        if chips == self._chips:
            return
        self._chips = chips
        for action in self.actions():
            self.removeAction(action)
            action.deleteLater()
        for chip in chips:
            action = self.addAction(chip.text.replace("&", "&&"))
            action.setToolTip(plain_tooltip(chip.tip))
            action.triggered.connect(partial(self._choose, chip.subject))
            if chip.icon:
                action.setIcon(icon(*chip.icon))
        self.setVisible(bool(chips))

    def _short(self, phrase: str) -> str:
        return self.fontMetrics().elidedText(phrase, Qt.TextElideMode.ElideRight, WIDEST)

    def _choose(self, subject: object, _checked: bool = False) -> None:
        self.chosen.emit(subject)


class WordChips(_Chips):
    """A click lets a word go."""

    released = Signal(str)

    def __init__(self) -> None:
        super().__init__("Kept and avoided words")
        self.chosen.connect(self.released.emit)

    def show_words(self, required: tuple[str, ...], banned: tuple[str, ...]) -> None:
        words = [("Keep", phrase) for phrase in required] + [("Avoid", phrase) for phrase in banned]
        self._show(
            [
                _Chip(
                    f"{verb} “{self._short(word)}”  ×", f"No longer {verb.lower()} “{word}”", word
                )
                for verb, word in words
            ]
        )


class TermChips(_Chips):
    """A click opens a term for editing."""

    def __init__(self) -> None:
        super().__init__("Glossary terms")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(14, 14))

    def show_terms(self, terms: Sequence[Term], missed: Collection[Term]) -> None:
        self._show([self._chip(term, term in missed) for term in terms])

    def _chip(self, term: Term, missed: bool) -> _Chip:
        text = " → ".join(map(self._short, filter(None, (term.source, term.target))))
        rule = f"becomes “{term.target}”" if term.target else "stays as it is"
        tip = f"“{term.source}” {rule}", term.note, "The dub does not have it." if missed else ""
        look = ("alert", colours().warning) if missed else ("book-open-variant", colours().muted)
        return _Chip(text, "\n".join(filter(None, tip)), term, look)
