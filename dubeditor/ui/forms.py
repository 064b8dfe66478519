"""A small dialog that asks for a few values."""

from collections.abc import Mapping

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from dubeditor.ui.dialogs import MARGINS, accepted, dialog_buttons
from dubeditor.ui.widgets import Label, column, fill


def ask_in_form(parent: QWidget, title: str, detail: str, fields: Mapping[str, QWidget]) -> bool:
    """Whether it was accepted. The fields can be read until control returns to the event loop."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(460)
    form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
    for name, field in fields.items():
        form.addRow(name, field)
    buttons = dialog_buttons(dialog, "OK", QDialogButtonBox.StandardButton.Cancel)
    heading = column(Label(title, "title", 1.25), Label(detail, "muted", wrap=True), spacing=4)
    layout = column(heading, buttons, spacing=14)
    layout.insertLayout(1, form)
    fill(dialog, "", layout, MARGINS)
    next((field for field in fields.values() if field.isEnabled()), buttons).setFocus()
    return accepted(dialog)
