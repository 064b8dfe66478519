"""The words that a line keeps or avoids. A click lets one go."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QToolBar

from dubeditor.ui.theme import ICONS
from dubeditor.ui.wording import plain_tooltip

WIDEST = 160
_LOOK = f"""
QToolBar {{ background: transparent; padding: 0 4px; spacing: 4px; }}
QToolButton {{ background: palette(window); border-radius: 10px; padding: 1px 4px; }}
QToolButton:hover {{ color: palette(highlight); }}
#qt_toolbar_ext_button {{
    background: none; padding: 0; qproperty-icon: url("{ICONS.as_posix()}/chevron-down.svg");
}}
"""


class WordChips(QToolBar):
    """A tool bar, because that puts the chips that have no room into a menu."""

    released = Signal(str)

    def __init__(self) -> None:
        super().__init__("Kept and avoided words")
        self._chips: list[tuple[str, str]] = []
        self.setStyleSheet(_LOOK)
        self.hide()

    def show_words(self, required: tuple[str, ...], banned: tuple[str, ...]) -> None:
        chips = [("Keep", phrase) for phrase in required] + [("Avoid", phrase) for phrase in banned]
        if chips == self._chips:
            return
        self._chips = chips
        for action in self.actions():
            self.removeAction(action)
            action.deleteLater()
        for verb, phrase in chips:
            shown = self.fontMetrics().elidedText(phrase, Qt.TextElideMode.ElideRight, WIDEST)
            action = self.addAction(f"{verb} “{shown}”  ×".replace("&", "&&"))
            action.setToolTip(plain_tooltip(f"No longer {verb.lower()} “{phrase}”"))
            action.triggered.connect(partial(self._release, phrase))
        self.setVisible(bool(chips))

    def _release(self, phrase: str, _checked: bool = False) -> None:
        self.released.emit(phrase)
