"""The glossary as a table, with its way in and out of spreadsheets."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractTableModel, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from dubeditor.errors import DubError
from dubeditor.formats.glossary import GLOSSARY_SUFFIXES, read_glossary
from dubeditor.script.glossary.terms import Term
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.consistency.term_dialog import edit_term
from dubeditor.ui.dialogs import questions as dialogs
from dubeditor.ui.docks import SIDE_MARGINS
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.painting import LEFT, icon
from dubeditor.ui.kit.theme import colours
from dubeditor.ui.kit.widgets import (
    ENTER,
    STRETCH,
    Label,
    column,
    fill,
    frame,
    row,
    text_field,
    tool_button,
)
from dubeditor.ui.kit.wording import counted, plain_tooltip
from dubeditor.ui.meanwhile import meanwhile
from dubeditor.ui.session import Session
from dubeditor.ui.table.model import ROOT, Index
from dubeditor.workflow.edits.glossary import (
    GLOSSARY_FORMATS,
    export_glossary,
    merge_terms,
    remove_terms,
)

_HEADINGS = ("Term", "Translation", "Note")
_Role = Qt.ItemDataRole


class _Terms(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.terms: list[Term] = []

    def show_terms(self, terms: list[Term]) -> None:
        if terms != self.terms:
            self.beginResetModel()
            self.terms = terms
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.terms)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        across = orientation is Qt.Orientation.Horizontal
        return _HEADINGS[section] if across and role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        term = self.terms[index.row()]
        if role == _Role.DisplayRole:
            return (term.source, term.target or "as it is", term.note)[index.column()]
        if role == _Role.ToolTipRole:
            return plain_tooltip(f"{term.source} → {term.wording}\n{term.note}".strip())
        if role == _Role.ForegroundRole and not (term.source, term.target, "")[index.column()]:
            return QColor(colours().muted)
        return None


class GlossaryPanel(QWidget):
    def __init__(self, session: Session, actions: Actions, notices: Notices) -> None:
        super().__init__()
        self._session, self._actions, self._notices = session, actions, notices
        self._model = _Terms(self)
        self._icons: dict[QAction, str] = {}
        self.search = text_field("Find a term")
        self.search.setClearButtonEnabled(True)
        self.table = _table(self._model)
        self.absence = Label(role="muted", wrap=True)
        self.absence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.absence.setMargin(16)
        self._count = Label(role="muted")
        self.add = self._action("Add a term", "plus", self._add, "Ins")
        self.edit = self._action("Edit the term", "pencil-outline", self._edit, "")
        self.remove = self._action("Remove", "delete-outline", self._remove, "Del")
        self.take_in = self._action("Import…", "import", self._import, "")
        self.export = self._action("Export…", "export-variant", self._export, "")
        edits = map(tool_button, (self.add, self.edit, self.remove))
        files = (tool_button(action, labelled=True) for action in (self.take_in, self.export))
        body = row(self.table, self.absence)
        head = row(self.search, *edits, spacing=2, grow=self.search)
        foot = row(self._count, STRETCH, *files, spacing=2)
        self._count.setContentsMargins(6, 0, 0, 0)
        card = frame("card", column(head, body, foot, spacing=4, grow=body), (6, 6, 6, 4))
        fill(self, "", column(card), SIDE_MARGINS)
        self._recolour()
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._refresh)
        self.search.returnPressed.connect(self._open_first)
        self.table.doubleClicked.connect(self._edit)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.table.installEventFilter(self)
        session.settings_changed.connect(self._refresh)
        actions.rebound.connect(self._refresh)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._recolour()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the table, Enter edits."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in ENTER:
            self.edit.trigger()
            return True
        return False

    def _action(self, text: str, picture: str, run: Callable[[], None], key: str) -> QAction:
        action = QAction(text, self, iconText=text, toolTip=f"{text} ({key})" if key else text)
        action.setShortcut(QKeySequence(key))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(run)
        self.table.addAction(action)
        self._icons[action] = picture
        return action

    def _recolour(self) -> None:
        for action, picture in self._icons.items():
            action.setIcon(icon(picture, colours().text))

    def _refresh(self) -> None:
        glossary, sought = self._session.adaptation.settings.glossary, self.search.text().casefold()
        terms = [
            term
            for term in glossary
            if not sought or sought in f"{term.source}\n{term.target}\n{term.note}".casefold()
        ]
        self._model.show_terms(terms)
        self.table.setVisible(bool(terms))
        self.absence.setVisible(not terms)
        key = self._actions.key(Command.ADD_TERM)
        advice = f"No terms yet. Select a word in the source and use {key}, or import a list."
        self.absence.setText("No term has that in it." if glossary else advice)
        self._count.setText(counted(len(glossary), "term") if glossary else "")
        self._enable()

    def _enable(self) -> None:
        adaptation, chosen = self._session.adaptation, self._chosen()
        writable = not adaptation.read_only
        self.add.setEnabled(writable)
        self.take_in.setEnabled(writable)
        self.edit.setEnabled(writable and len(chosen) == 1)
        self.remove.setEnabled(writable and bool(chosen))
        self.export.setEnabled(bool(adaptation.settings.glossary))

    def _chosen(self) -> list[Term]:
        ranges = self.table.selectionModel().selection().toList()
        return [
            term for each in ranges for term in self._model.terms[each.top() : each.bottom() + 1]
        ]

    def _select(self, term: Term | None) -> None:
        if term in self._model.terms:
            self.table.selectRow(self._model.terms.index(term))

    def _open_first(self) -> None:
        """What was sought in vain is offered as a new term."""
        if self._model.terms:
            self.table.selectRow(0)
            self.table.setFocus()
        else:
            self.add.trigger()

    def _add(self) -> None:
        self._select(edit_term(self, self._session, Term(self.search.text(), ""), is_new=True))

    def _edit(self) -> None:
        if self.edit.isEnabled():
            self._select(edit_term(self, self._session, self._chosen()[0], is_new=False))

    def _remove(self) -> None:
        place = self.table.currentIndex().row()
        with self._session.editing() as adaptation:
            remove_terms(adaptation, self._chosen())
        self.table.selectRow(min(place, len(self._model.terms) - 1))

    def _import(self) -> None:
        kinds = f"Glossaries ({' '.join(f'*{suffix}' for suffix in GLOSSARY_SUFFIXES)})"
        folder, engine = self._session.path.parent, self._session.adaptation.settings.engine
        if not (path := dialogs.ask_for_file(self, "Import a glossary", folder, kinds)):
            return
        languages = engine.source_language, engine.target_language
        remarks: list[str] = []
        try:
            terms = meanwhile(partial(read_glossary, path, *languages, remarks))
        except DubError as error:
            self._notices.alert(str(error))
            return
        with self._session.editing() as adaptation:
            added, changed = merge_terms(adaptation, terms)
            summary = f"Added {counted(added, 'term')} and changed {changed}."
            say = self._notices.inform if remarks else self._notices.remark
            say("\n".join([summary, *remarks]))

    def _export(self) -> None:
        offered = self._session.path.with_suffix(".glossary.xlsx")
        if path := dialogs.ask_where(self, "Export the glossary", offered, GLOSSARY_FORMATS, True):
            try:
                meanwhile(partial(export_glossary, self._session.adaptation, path))
            except DubError as error:
                self._notices.alert(str(error))
            else:
                self._notices.remark(f"Exported the glossary to {path}")


def _table(model: _Terms) -> QTableView:
    table = QTableView(showGrid=False, wordWrap=False)
    table.setTabKeyNavigation(False)
    table.setAccessibleName("Glossary")
    table.setModel(model)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 11)
    header = table.horizontalHeader()
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    header.setDefaultAlignment(LEFT)
    header.setHighlightSections(False)
    return table
