"""Building blocks. Their text is always plain, because most of it comes from users' files."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSlider,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from dubeditor.ui.kit.painting import (
    icon,
    paint_icon,
    paint_slider,
    paint_text,
    scaled,
    slider_fraction,
)
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.wording import plain_tooltip

STRETCH = None  # in a row or column: the space that is left over

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_SIDEWAYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
_COMMANDING = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)

Part = QWidget | QBoxLayout | None


def set_role(widget: QWidget, role: str) -> None:
    """Choose the widget's look in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", scale: float = 1, wrap: bool = False):
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        set_role(self, role)
        if scale != 1:
            self.setFont(scaled(self.font(), scale))


class ElidedLabel(Label):
    """Takes the width it is given, and keeps its whole text in its tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(plain_tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = self.palette().windowText().color().name()
            paint_text(painter, self.contentsRect(), self.text(), colour)


class Remark(Label):
    """A dialog's word on how things went, which takes no room while there is none."""

    def __init__(self) -> None:
        super().__init__(wrap=True)

    def say(self, text: str, role: str = "") -> None:
        self.setText(text)
        self.setVisible(bool(text))
        set_role(self, role)


class Glyph(QWidget):
    """An icon on its own. `colour` names a field of the theme's colours."""

    def __init__(self, name: str, colour: str, size: int = 18) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = getattr(colours(), self._colour)
            paint_icon(painter, self.rect(), self._name, colour, self.width())


class Slider(QAbstractSlider):
    """Jumps to where it is pressed, and leaves the keyboard focus in the text."""

    dragged = Signal(int)

    def __init__(self, name: str, maximum: int) -> None:
        super().__init__()
        self._strong = True
        self.setAccessibleName(name)
        self.setMaximum(maximum)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(60, 20)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.actionTriggered.connect(lambda: self.dragged.emit(self.sliderPosition()))

    def show_value(self, value: int, strong: bool = True) -> None:
        if strong != self._strong:
            self._strong = strong
            self.update()
        self.setValue(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            fraction = slider_fraction(self.rect(), event.position().x())
            self.dragged.emit(round(fraction * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fraction = self.value() / max(1, self.maximum())
            paint_slider(painter, self.rect(), fraction, self._strong and self.isEnabled())


class _KeyKeeper(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        types = bool(event.text()) and event.text().isprintable()
        plain = (types or event.key() in _SIDEWAYS) and not event.modifiers() & _COMMANDING
        event.setAccepted(plain or event.key() in ENTER)
        return event.isAccepted()


def keep_plain_keys(widget: QWidget) -> None:
    """Within this widget Enter, Space and digits go to what has the focus, and change no line."""
    widget.installEventFilter(_KeyKeeper(widget))


def text_field(name: str, text: str = "") -> QLineEdit:
    field = QLineEdit(text, placeholderText=name)
    field.setAccessibleName(name)
    field.setMinimumWidth(120)
    set_role(field, "field")
    return field


def push_button(text: str, handler: Callable[[], object]) -> QPushButton:
    """Enter in a dialog's field does not press it."""
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(lambda: handler())  # without Qt's `checked`
    return button


def tool_button(action: QAction, labelled: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setIconSize(QSize(18, 18))
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if labelled:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def close_button(meaning: str) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon("close", colours().muted))
    button.setToolTip(meaning)
    button.setAccessibleName(meaning)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def frame(role: str, layout: QBoxLayout, margins: tuple[int, int, int, int]) -> QFrame:
    widget = QFrame()
    fill(widget, role, layout, margins)
    return widget


def fill(widget: QWidget, role: str, layout: QBoxLayout, margins: tuple[int, ...]) -> None:
    set_role(widget, role)
    layout.setContentsMargins(*margins)
    widget.setLayout(layout)


def row(*parts: Part, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    return _lay_out(QHBoxLayout(), parts, spacing, grow)


def column(*parts: Part, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    return _lay_out(QVBoxLayout(), parts, spacing, grow)


def _lay_out(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, grow: Part) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, int(part is grow))
        else:
            layout.addLayout(part, int(part is grow))
    return layout
