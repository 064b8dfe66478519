"""The program's name, version, licence and credits."""

lazy from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QBoxLayout, QDialog, QFormLayout, QLabel, QWidget

from dubeditor.ui.kit.forms import MARGINS
from dubeditor.ui.kit.theme import LOGO
from dubeditor.ui.kit.widgets import STRETCH, Label, column, fill, push_button, row

_WIDTH = 600
_FACTS = {
    "Licence": "Free software under the GNU General Public License, version 3 or later. You may "
    "share and change it. It comes with no warranty.",
    "Method": "Saboo and Baumann, “Integration of Dubbing Constraints into Machine Translation” "
    "(WMT 2019).",
    "Models": "The built-in model learnt from Tatoeba (CC BY 2.0) and Europarl. File ▸ Models "
    "gives the licences of the others.",
    "Built with": "Qt and PySide6, PyTorch, eSpeak NG, FFmpeg and PyAV, OpenCV, Silero VAD, "
    "Hunspell and Material Design Icons.",
}


def masthead() -> QBoxLayout:
    logo = QLabel()
    logo.setPixmap(QIcon(str(LOGO)).pixmap(52))
    motto = Label("Translations that fit the mouth, made on your own computer", "muted")
    name = column(Label("dubeditor", "title", 1.9), motto, spacing=0)
    return row(logo, name, STRETCH, spacing=14)


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About dubeditor")
        facts = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        for name, text in ({"Version": version("dubeditor")} | _FACTS).items():
            fact = Label(text, wrap=True)
            fact.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            fact.setAlignment(Qt.AlignmentFlag.AlignTop)
            caption = Label(name, "caption")
            caption.setAlignment(Qt.AlignmentFlag.AlignTop)
            facts.addRow(caption, fact)
        close = push_button("Close", self.accept)
        close.setDefault(True)
        layout = column(masthead(), row(STRETCH, close), spacing=18)
        layout.insertLayout(1, facts)
        fill(self, "", layout, MARGINS)
        self.setFixedSize(_WIDTH, self.heightForWidth(_WIDTH))
