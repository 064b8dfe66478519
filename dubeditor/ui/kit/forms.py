"""The small dialog that asks for a few values, and what all dialogs share."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QWidget,
)

from dubeditor.ui.kit.widgets import Label, column, fill

MARGINS = (20, 18, 20, 16)
CANCEL, CLOSE = QDialogButtonBox.StandardButton.Cancel, QDialogButtonBox.StandardButton.Close
NARROWEST = 460
_ABOVE_FOOT = 48  # with room for the title bar
_OK = QDialogButtonBox.StandardButton.Ok


class Form(QDialog):
    """`fields` stand beside their names, and each of `below` takes the whole width."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        detail: str,
        fields: Mapping[str, QWidget],
        *below: QWidget,
        accept: str = "OK",
        reject: QDialogButtonBox.StandardButton = CANCEL,
    ) -> None:
        super().__init__(parent)
        form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        for name, field in fields.items():
            form.addRow(name, field)
            if isinstance(field, QLineEdit) and field.placeholderText() == field.accessibleName():
                field.setPlaceholderText("")  # its name stands beside it
        buttons = dialog_buttons(self, accept, reject)
        self.ok = buttons.button(_OK)
        layout = column(heading(self, title, detail), *below, buttons, spacing=14)
        layout.insertLayout(1, form)
        fill(self, "", layout, MARGINS)
        next(filter(QWidget.isEnabled, (*fields.values(), *below, buttons))).setFocus()

    def ask(self) -> bool:
        """At the foot of the window, since the middle has the line that the question is about."""
        self.ensurePolished()
        width = max(NARROWEST, self.minimumSizeHint().width())
        self.resize(width, self.heightForWidth(width))
        if parent := self.parentWidget():
            window = parent.window().geometry()
            self.move(
                window.center().x() - self.width() // 2,
                window.bottom() - self.height() - _ABOVE_FOOT,
            )
        return accepted(self)


def heading(dialog: QDialog, title: str, detail: str) -> QBoxLayout:
    """The dialog's title bar gets the title too."""
    dialog.setWindowTitle(title)
    return column(Label(title, "title", 1.25), Label(detail, "muted", wrap=True), spacing=4)


def dialog_buttons(
    dialog: QDialog, accept: str, reject: QDialogButtonBox.StandardButton
) -> QDialogButtonBox:
    buttons = QDialogButtonBox(_OK | reject)
    buttons.button(_OK).setText(accept)
    for button in buttons.buttons():
        button.setIcon(QIcon())
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def tab_as_laid_out(dialog: QDialog) -> None:
    """Qt's own order is that in which the fields joined the dialog."""
    for field, following in pairwise(_fields(dialog.layout())):
        dialog.setTabOrder(field, following)


def _fields(layout: QLayout | None) -> Iterator[QWidget]:
    if isinstance(layout, QFormLayout):  # whose items are not numbered by their rows
        rows = range(layout.rowCount())
        items = [layout.itemAt(row, QFormLayout.ItemRole.FieldRole) for row in rows]
    else:
        items = [layout.itemAt(index) for index in range(layout.count())] if layout else []
    for item in filter(None, items):
        if not (widget := item.widget()):
            yield from _fields(item.layout())
        elif widget.focusProxy():  # Qt moves its parts with it
            yield widget
        elif widget.layout():
            yield from _fields(widget.layout())
        elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget


def accepted(dialog: QDialog) -> bool:
    """Run a dialog once. It can still be read until control returns to the event loop."""
    answer = dialog.exec()
    dialog.deleteLater()
    return answer == QDialog.DialogCode.Accepted
