"""Questions about files and sources, and the report on an export."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeyEvent, QTextCursor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from dubeditor.fit.line import Line
from dubeditor.script.timecode import timecode
from dubeditor.script.utterance import Utterance
from dubeditor.ui.widgets import Label, column, fill, set_role
from dubeditor.ui.wording import counted
from dubeditor.workflow.exporting import ALL_FORMATS

MARGINS = (20, 18, 20, 16)


def ask_for_inputs(parent: QWidget, title: str, folder: Path) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(folder))
    return [Path(name) for name in names]


def ask_for_media(parent: QWidget, folder: Path) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, "Choose video or audio", str(folder))
    return Path(name) if name else None


def ask_project_path(parent: QWidget, suggestion: Path) -> Path | None:
    title = "The project cannot be saved beside the subtitles. Choose a place for it"
    return ask_where(parent, title, suggestion, {".dub": "Project"}, replaces=False)


def ask_export_path(parent: QWidget, suggestion: Path, suffixes: Iterable[str]) -> Path | None:
    formats = {suffix: ALL_FORMATS[suffix] for suffix in suffixes}
    return ask_where(parent, "Export", suggestion, formats, replaces=True)


def ask_for_character(parent: QWidget, cast: Mapping[str, int], current: str) -> str | None:
    """`cast` has each character's number of lines."""
    names = sorted(cast, key=str.casefold)
    items = [f"{name}  ·  {counted(cast[name], 'line')}" for name in names]
    texts = (
        "Export one character",
        "Their lines, as a recording script, a dialogue list or a guide track.",
    )
    first = names.index(current) if current in cast else 0
    chosen = _choose(parent, texts, items, first, "Export…", QDialogButtonBox.StandardButton.Cancel)
    return None if chosen is None else names[chosen]


def ask_where(
    parent: QWidget, title: str, suggestion: Path, formats: Mapping[str, str], replaces: bool
) -> Path | None:
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, title, str(suggestion.parent), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    dialog.selectNameFilter(next((f for f, s in suffixes.items() if s == suggestion.suffix), ""))
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(suggestion.name)
    return Path(dialog.selectedFiles()[0]) if accepted(dialog) else None


class _Paragraph(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()  # so that it reaches the dialog's button
        else:
            super().keyPressEvent(event)


def ask_for_source(parent: QWidget, utterance: Utterance) -> str | None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Edit the source")
    dialog.resize(560, 240)
    text = _Paragraph(utterance.source, tabChangesFocus=True)
    text.setAccessibleName("Source")
    text.moveCursor(QTextCursor.MoveOperation.End)
    set_role(text, "dub")
    detail = "The line is translated again. Text that you picked or typed stays."
    if utterance.original:
        detail += f"\nThe script says: {utterance.original}"
    buttons = dialog_buttons(dialog, "OK", QDialogButtonBox.StandardButton.Cancel)
    heading = Label("Edit the source", "title", 1.25)
    fill(dialog, "", column(heading, Label(detail, "muted", wrap=True), text, buttons), MARGINS)
    text.setFocus()
    return text.toPlainText() if accepted(dialog) else None


def list_untranslated(parent: QWidget, path: Path, lines: Sequence[Line]) -> Line | None:
    """Say what an export lacks. Returns the line that the user wants to go to."""
    items = []
    for line in lines:
        why = f"  ({line.failure})" if line.failure else ""
        items.append(f"{timecode(line.utterance.start_ms)}   {line.utterance.source}{why}")
    texts = (
        f"Exported with {counted(len(lines), 'line')} untranslated",
        f"In {path.name}, these keep their places but have no dub.",
    )
    close = QDialogButtonBox.StandardButton.Close
    chosen = _choose(parent, texts, items, 0, "Go to the line", close)
    return None if chosen is None else lines[chosen]


def _choose(
    parent: QWidget,
    texts: tuple[str, str],
    items: Sequence[str],
    first: int,
    accept: str,
    reject: QDialogButtonBox.StandardButton,
) -> int | None:
    """One of `items`, listed under a heading and its detail."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Export")
    dialog.resize(560, 360)
    listing = QListWidget()
    listing.setWordWrap(True)
    listing.addItems(items)
    listing.setCurrentRow(first)
    listing.itemDoubleClicked.connect(dialog.accept)
    heading, detail = Label(texts[0], "title", 1.25), Label(texts[1], "muted", wrap=True)
    buttons = dialog_buttons(dialog, accept, reject)
    fill(dialog, "", column(heading, detail, listing, buttons), MARGINS)
    return listing.currentRow() if accepted(dialog) else None


def dialog_buttons(
    dialog: QDialog, accept: str, reject: QDialogButtonBox.StandardButton
) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | reject)
    buttons.button(QDialogButtonBox.StandardButton.Ok).setText(accept)
    for button in buttons.buttons():
        button.setIcon(QIcon())
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def accepted(dialog: QDialog) -> bool:
    """Run a dialog once. It can still be read until control returns to the event loop."""
    answer = dialog.exec()
    dialog.deleteLater()
    return answer == QDialog.DialogCode.Accepted
