"""Commands for the glossary and the translation memory."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from dubeditor.errors import DubError
from dubeditor.formats.draft import write_atomically
from dubeditor.formats.tmx import Pair, read_pairs, write_tmx
from dubeditor.script.glossary.terms import Term, terms_in
from dubeditor.script.phrases import phrase_at
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.consistency.remembering import Remembering
from dubeditor.ui.consistency.term_dialog import edit_term
from dubeditor.ui.dialogs import questions as dialogs
from dubeditor.ui.kit.forms import Form
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.wording import counted, text_index
from dubeditor.ui.line.candidates_panel import CandidatesPanel
from dubeditor.ui.line.panel import LinePanel
from dubeditor.ui.session import Session
from dubeditor.workflow.exports.exporting import check_writable
from dubeditor.workflow.memory.episode import Match, name_show, take_match
from dubeditor.workflow.memory.store import Memory

_TMX = {".tmx": "Translation memory"}


def _selected_words(edit: QPlainTextEdit, or_at_cursor: bool) -> str:
    text, cursor = edit.document().toRawText(), edit.textCursor()
    ends = (text_index(text, end) for end in (cursor.selectionStart(), cursor.selectionEnd()))
    return phrase_at(text, *ends) if cursor.hasSelection() or or_at_cursor else ""


class ConsistencyCommands(QObject):
    def __init__(
        self,
        session: Session,
        actions: Actions,
        line: LinePanel,
        candidates: CandidatesPanel,
        notices: Notices,
    ) -> None:
        super().__init__(session)
        self._session, self._line, self._notices = session, line, notices
        self.memory = memory = Remembering(session)
        actions.bind(
            {
                Command.ADD_TERM: self._add_term,
                Command.TAKE_MATCH: self._take_next_match,
                Command.NAME_SHOW: lambda: memory.run(Memory.show_names, self._name_show),
                Command.IMPORT_MEMORY: self._import,
                Command.EXPORT_MEMORY: self._export,
            }
        )
        memory.matched.connect(lambda: candidates.show_matches(memory.matches))
        memory.failed.connect(notices.alert)
        candidates.list.taken.connect(self._take)
        candidates.list.forgotten.connect(self._forget)
        candidates.terms.chosen.connect(partial(edit_term, line, session, is_new=False))

    def close(self) -> None:
        self.memory.close()

    def _add_term(self) -> None:
        """A term that is there already opens for editing."""
        source = _selected_words(self._line.source, self._line.source.hasFocus())
        target = _selected_words(self._line.dub, or_at_cursor=False)
        terms = terms_in(self._session.adaptation.settings.glossary, source)
        if known := next((t for t in terms if t.source.casefold() == source.casefold()), None):
            edit_term(self._line, self._session, known, is_new=False, target=target)
        else:
            edit_term(self._line, self._session, Term(source, ""), is_new=True, target=target)

    def _take_next_match(self) -> None:
        """Pressed again, it goes on to the next."""
        matches = self.memory.awaited_matches()
        if matches is None:
            self._notices.remark("The translation memory is still busy.")
        elif not matches:
            self._notices.remark("The translation memory has nothing like this line.")
        else:
            texts, dub = [match.text for match in matches], self._session.line.utterance.dub
            following = texts.index(dub.text) + 1 if dub and dub.text in texts else 0
            self._take(matches[following % len(matches)])

    def _take(self, match: Match) -> None:
        with self._session.editing() as adaptation:
            take_match(adaptation, self._session.line_id, match)

    def _name_show(self, known: list[str]) -> None:
        name = QComboBox(editable=True)
        name.addItems(known)
        name.setEditText(self._session.adaptation.settings.show)
        detail = (
            "Episodes that are given the same name share a translation memory, wherever they are. "
            "Without a name, an episode shares with those of its series in its folder."
        )
        if Form(self._line, "Name the show", detail, {"&Show": name}).ask():
            with self._session.editing() as adaptation:
                name_show(adaptation, name.currentText())

    def _import(self) -> None:
        folder, kinds = self._session.path.parent, f"{_TMX['.tmx']} (*.tmx)"
        if not (path := dialogs.ask_for_file(self._line, "Import TMX", folder, kinds)):
            return
        show = self.memory.episode.show
        engine, busy = self._session.adaptation.settings.engine, f"Reading {path.name}…"
        remarks: list[str] = []

        def pairs() -> Iterator[Pair]:
            for pair in read_pairs(path, engine.source_language, engine.target_language, remarks):
                if self.memory.closed:
                    raise DubError("The project was closed.")
                yield pair

        def report(added: int) -> None:
            self._notices.withdraw(busy)
            summary = f"Added {counted(added, 'translation')} to the show’s memory."
            self._notices.inform("\n".join([summary, *remarks]))

        self._notices.remark(busy)
        self.memory.run(lambda memory: memory.add(show, path.name, pairs()), report)

    def _forget(self, title: str) -> None:
        show, done = self.memory.episode.show, f"{title} is no longer in the show’s memory."
        self.memory.run(lambda m: m.forget(show, title), lambda _: self._notices.remark(done))

    def _export(self) -> None:
        session = self._session
        offered = session.path.with_suffix(".tmx")
        if not (path := dialogs.ask_where(self._line, "Export TMX", offered, _TMX, True)):
            return
        show, settings = self.memory.episode.show, session.adaptation.settings
        languages = settings.engine.source_language, settings.engine.target_language

        def write(memory: Memory) -> str:
            check_writable(path, [session.path, memory.path, *map(Path, settings.inputs)])
            if not (pairs := memory.pairs(show)):
                return "The show’s memory is empty. Approved lines go into it."
            write_atomically(path, write_tmx(pairs, *languages))
            return f"Exported {counted(len(pairs), 'translation')} to {path}"

        self.memory.run(write, self._notices.remark)
