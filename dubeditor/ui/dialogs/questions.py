"""Questions about files and sources, and the report on an export."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFileDialog, QListWidget, QPlainTextEdit, QWidget

from dubeditor.fit.line import Line
from dubeditor.script.timecode import timecode
from dubeditor.script.utterance import Utterance
from dubeditor.ui.kit.forms import CLOSE, Form, accepted
from dubeditor.ui.kit.widgets import ENTER, set_role
from dubeditor.ui.kit.wording import counted
from dubeditor.workflow.exports.exporting import ALL_FORMATS


def ask_for_inputs(parent: QWidget, title: str, folder: Path) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(folder))
    return [Path(name) for name in names]


def ask_for_file(parent: QWidget, title: str, folder: Path, kinds: str = "") -> Path | None:
    """`kinds` is a name filter, such as "Glossaries (*.csv *.xlsx)"."""
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(folder), kinds and f"{kinds};;All files (*)"
    )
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
    listing = _listing(f"{name}  ·  {counted(cast[name], 'line')}" for name in names)
    listing.setCurrentRow(names.index(current) if current in cast else 0)
    detail = "Their lines, as a recording script, a dialogue list or a guide track."
    form = Form(parent, "Export one character", detail, {}, listing, accept="Export…")
    listing.itemDoubleClicked.connect(form.accept)
    return names[listing.currentRow()] if form.ask() else None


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
        if event.key() in ENTER:
            event.ignore()  # so that it reaches the dialog's button
        else:
            super().keyPressEvent(event)


def ask_for_source(parent: QWidget, utterance: Utterance) -> str | None:
    text = _Paragraph(utterance.source, tabChangesFocus=True)
    text.setAccessibleName("Source")
    text.moveCursor(QTextCursor.MoveOperation.End)
    text.setMinimumWidth(520)
    text.setFixedHeight(5 * text.fontMetrics().lineSpacing())
    set_role(text, "dub")
    detail = "The line is translated again. Text that you picked or typed stays."
    if utterance.original:
        detail += f"\nThe script says: {utterance.original}"
    return text.toPlainText() if Form(parent, "Edit the source", detail, {}, text).ask() else None


def list_untranslated(parent: QWidget, path: Path, lines: Sequence[Line]) -> Line | None:
    """Say what an export lacks. Returns the line that the user wants to go to."""
    items = []
    for line in lines:
        why = f"  ({line.failure})" if line.failure else ""
        items.append(f"{timecode(line.utterance.start_ms)}   {line.utterance.source}{why}")
    title = f"Exported with {counted(len(lines), 'line')} untranslated"
    detail, listing = f"In {path.name}, these keep their places but have no dub.", _listing(items)
    form = Form(parent, title, detail, {}, listing, accept="Go to the line", reject=CLOSE)
    listing.itemDoubleClicked.connect(form.accept)
    return lines[listing.currentRow()] if form.ask() else None


def _listing(items: Iterable[str]) -> QListWidget:
    listing = QListWidget()
    listing.setWordWrap(True)
    listing.setMinimumSize(520, 220)
    listing.addItems(list(items))
    listing.setCurrentRow(0)
    return listing
