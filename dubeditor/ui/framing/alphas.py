"""The fields for the α of each kind of line."""

from PySide6.QtWidgets import QComboBox, QWidget

from dubeditor.script.settings import FramingAlphas
from dubeditor.ui.kit.choices import offer
from dubeditor.ui.kit.widgets import Label, row

STEPS = 20


def _box(kind: str, current: float | None) -> QComboBox:
    values = {step / STEPS for step in range(STEPS + 1)} | {current or 0}
    names = {"": "Episode"} | {value: f"{value:.2f}" for value in sorted(values)}
    box = offer(QComboBox(maxVisibleItems=12), names, "" if current is None else float(current))
    box.setAccessibleName(f"α of {kind} lines")
    return box


class FramingAlphaBoxes(QWidget):
    def __init__(self, alphas: FramingAlphas) -> None:
        super().__init__()
        self.off, self.on = _box("OFF", alphas.off), _box("ON", alphas.on)
        self.close_up = _box("close-up", alphas.close_up)
        layout = row(spacing=6)
        for kind, box in (("OFF", self.off), ("ON", self.on), ("Close-up", self.close_up)):
            layout.addWidget(Label(kind, "muted"))
            layout.addWidget(box, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.off)
        self.setToolTip("Lines with this mark take this α, unless they have one of their own.")

    @property
    def alphas(self) -> FramingAlphas:
        chosen = (box.currentData() for box in (self.off, self.on, self.close_up))
        off, on, close_up = (float(value) if value else None for value in chosen)
        return FramingAlphas(off, on, close_up)
