"""Set a line's times at the playhead; split, merge, insert and delete; name the character."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from dubeditor.script.structure.refusal import RefusedError
from dubeditor.script.structure.retiming import SHORTEST_LINE_MS
from dubeditor.script.structure.splitting import Place
from dubeditor.script.timecode import timecode
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.dialogs.timing import ask_for_line, ask_for_name
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.wording import text_index
from dubeditor.ui.line.panel import LinePanel
from dubeditor.ui.session import Session
from dubeditor.ui.video.playback import Playback
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.edits import restructuring


def _cursor(edit: QPlainTextEdit) -> int:
    return text_index(edit.document().toRawText(), edit.textCursor().selectionStart())


class TimingCommands(QObject):
    def __init__(
        self,
        session: Session,
        actions: Actions,
        playback: Playback,
        line: LinePanel,
        notices: Notices,
    ) -> None:
        super().__init__(session)
        self._session, self._actions, self._notices = session, actions, notices
        self._playback, self._panel = playback, line
        actions.bind(
            {
                Command.SET_IN: self._set_in,
                Command.SET_OUT: self._set_out,
                Command.SPLIT: self._split,
                Command.MERGE: self._merge,
                Command.INSERT: self._insert,
                Command.DELETE: self._delete,
                Command.EDIT_CHARACTER: self._edit_character,
            }
        )
        for command in (Command.SPLIT, Command.MERGE, Command.DELETE):
            actions[command].setAutoRepeat(False)  # a held key must not eat through the script
        # Qt shows where a click has put the cursor only in text that keys can select.
        flags = line.source.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        line.source.setTextInteractionFlags(flags)
        session.moved.connect(self._enable)
        playback.changed.connect(self._enable)
        self._enable()

    @property
    def _playhead(self) -> int | None:
        player = self._playback.player
        return round(player.position_ms) if player else None

    @contextmanager
    def _editing(self) -> Iterator[Adaptation]:
        with self._session.editing() as adaptation:
            try:
                yield adaptation
            except RefusedError as refusal:
                self._notices.remark(str(refusal))

    def _set_in(self) -> None:
        """Past the end, the line comes along, as when a script is timed from the top."""
        line, start = self._session.line.utterance, self._playhead
        if start is not None:
            passed = line.end_ms - start < SHORTEST_LINE_MS
            length = max(line.end_ms - line.start_ms, SHORTEST_LINE_MS)
            self._retime(start, start + length if passed else line.end_ms)

    def _set_out(self) -> None:
        start, end = self._session.line.utterance.start_ms, self._playhead
        if end is not None and end - start >= SHORTEST_LINE_MS:
            self._retime(start, end)
        else:
            self._notices.remark("Move the playhead past the start of the line first.")

    def _retime(self, start_ms: int, end_ms: int) -> None:
        with self._editing() as adaptation:
            restructuring.retime(adaptation, self._session.line_id, start_ms, end_ms)

    def _split(self) -> None:
        source, dub = self._panel.source, self._panel.dub
        # Only one field has the focus, though a person may have clicked in both.
        cursor = _cursor(source)
        place = Place(cursor, _cursor(dub) if dub.hasFocus() or cursor else None, self._playhead)
        with self._editing() as adaptation:
            restructuring.split(adaptation, self._session.line_id, place)
            if source.hasFocus():
                dub.setFocus()
            dub.moveCursor(QTextCursor.MoveOperation.End)

    def _merge(self) -> None:
        if not self._session.is_found(self._session.row + 1):
            self._notices.remark("The filter hides the next line. Show it before merging.")
            return
        with self._editing() as adaptation:
            restructuring.merge(adaptation, self._session.line_id)

    def _insert(self) -> None:
        """The playhead rests at the start of the current line, where nobody means to insert."""
        session, start = self._session, self._playhead
        if start is not None and abs(start - session.line.utterance.start_ms) < SHORTEST_LINE_MS:
            start = None
        where = "After the current line." if start is None else f"At {timecode(start)}."
        if answer := ask_for_line(self._panel, where, self._cast()):
            with self._editing() as adaptation:
                new = restructuring.insert(adaptation, session.line_id, *answer, start_ms=start)
                session.go_to_line(new)

    def _delete(self) -> None:
        number, key = self._session.row + 1, self._actions.key(Command.UNDO)
        with self._editing() as adaptation:
            restructuring.delete(adaptation, self._session.line_id)
            self._notices.remark(f"Line {number} was deleted. {key} brings it back.")

    def _edit_character(self) -> None:
        line = self._session.line.utterance
        if answer := ask_for_name(self._panel, line.character, self._cast()):
            with self._editing() as adaptation:
                restructuring.set_character(adaptation, line.id, *answer)

    def _cast(self) -> dict[str, int]:
        """Each character's number of lines, the leads first."""
        utterances = self._session.adaptation.script.utterances.values()
        return dict(Counter(each.character for each in utterances).most_common())

    def _enable(self) -> None:
        rows, plays = self._session.rows, self._playback.player is not None
        self._actions[Command.SET_IN].setEnabled(plays)
        self._actions[Command.SET_OUT].setEnabled(plays)
        self._actions[Command.MERGE].setEnabled(self._session.row < rows[-1])
        self._actions[Command.DELETE].setEnabled(len(rows) > 1)
