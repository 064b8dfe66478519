"""Light and dark: the colours, and how they reach Qt."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from dubeditor.paths import RESOURCES

ICONS = RESOURCES / "icons"
LOGO = ICONS / "dubeditor.svg"


class Appearance(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    card: str
    hover: str
    border: str
    track: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    selected: str
    marked: str  # behind words that differ
    good: str
    warning: str
    bad: str


LIGHT = Colours(
    window="#f0f1f5",
    card="#ffffff",
    hover="#e6e8ef",
    border="#e0e2ea",
    track="#cfd3de",
    text="#1c1f2a",
    muted="#626879",
    faint="#a0a5b4",
    accent="#4f5bd5",
    on_accent="#ffffff",
    selected="#eceefd",
    marked="#d9defc",
    good="#157a47",
    warning="#9a5b00",
    bad="#c5323a",
)
DARK = Colours(
    window="#14161b",
    card="#1e2028",
    hover="#2c2f3a",
    border="#2d303b",
    track="#424656",
    text="#e7e9f0",
    muted="#9ba1b3",
    faint="#646a7c",
    accent="#929cff",
    on_accent="#14161b",
    selected="#2a2e4a",
    marked="#3a4078",
    good="#5fd09a",
    warning="#efb758",
    bad="#ff8589",
)


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.card), QColor(scheme.window))
    for colour, roles in (
        (scheme.card, [role.Base, role.ToolTipBase]),
        (scheme.text, [role.Text, role.WindowText, role.ButtonText, role.ToolTipText]),
        (scheme.muted, [role.PlaceholderText]),
        (scheme.accent, [role.Highlight, role.Accent, role.Link]),
        (scheme.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.faint))
    return palette


class Theme(QObject):
    """Dresses a window and its dialogs, and follows the system unless told otherwise."""

    changed = Signal()

    def __init__(self, window: QWidget, appearance: Appearance) -> None:
        super().__init__(window)
        self._window = window
        self.choose(appearance)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, appearance: Appearance) -> None:
        self._appearance = appearance
        # Where the platform listens, this also turns the title bar and the file dialogs.
        QGuiApplication.styleHints().setColorScheme(
            {
                Appearance.SYSTEM: Qt.ColorScheme.Unknown,
                Appearance.LIGHT: Qt.ColorScheme.Light,
                Appearance.DARK: Qt.ColorScheme.Dark,
            }[appearance]
        )
        self._apply()

    def _apply(self) -> None:
        dark = self._appearance is Appearance.DARK
        if self._appearance is Appearance.SYSTEM:
            dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        scheme = DARK if dark else LIGHT
        QApplication.setPalette(_palette(scheme))
        sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
        self._window.setStyleSheet(sheet.substitute(asdict(scheme), icons=ICONS.as_posix()))
        self.changed.emit()
