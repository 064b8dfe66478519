"""Drop-down lists whose items stand for values."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox

from dubeditor.engines.engine import Device
from dubeditor.speech.languages import language, languages

DEVICES = {
    Device.AUTO: "Fastest available",
    Device.CPU: "Processor",
    Device.CUDA: "NVIDIA graphics card (CUDA)",
    Device.MPS: "Apple graphics (MPS)",
}


def offer(box: QComboBox, names: Mapping[Any, str], current: object = "") -> QComboBox:
    """Each item's data is its value as text. The first is chosen when `current` is not there."""
    box.clear()
    for value, name in names.items():
        box.addItem(name, str(value))
    box.setCurrentIndex(max(0, box.findData(str(current))))
    return box


def narrow_box() -> QComboBox:
    """For users' text, which must not decide how wide a dialog is."""
    box = QComboBox(maxVisibleItems=16, minimumContentsLength=12)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def language_box(code: str) -> QComboBox:
    current = language(code)
    names = {each.code: each.name for each in (*languages(), current)}
    return offer(QComboBox(maxVisibleItems=16), names, current.code)
