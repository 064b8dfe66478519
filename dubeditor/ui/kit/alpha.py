"""The slider between meaning and fit."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dubeditor.ui.kit.widgets import Label, Slider, row

STEPS = 100


class AlphaControl(QWidget):
    moved = Signal(float)

    def __init__(self, name: str, scope: str) -> None:
        super().__init__()
        self.slider = Slider(name, STEPS)
        self.slider.dragged.connect(lambda value: self.moved.emit(value / STEPS))
        self._value = Label(role="strong")
        self._value.setFixedWidth(self.fontMetrics().horizontalAdvance("0.000"))
        self.setToolTip(f"At 0 only meaning counts, at 1 only the syllables.\n{scope}")
        ends = Label("Meaning", "muted"), Label("Fit", "muted")
        self.setLayout(
            row(Label(name, "strong"), self._value, ends[0], self.slider, ends[1], spacing=6)
        )

    def show_alpha(self, alpha: float, own: bool = True) -> None:
        self.slider.show_value(round(alpha * STEPS), strong=own)
        self._value.setText(f"{alpha:.2f}")
