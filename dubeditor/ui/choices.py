"""Drop-down lists whose items stand for values."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox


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
