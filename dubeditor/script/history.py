"""Undo and redo."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from dubeditor.script.script import Change, Script

MAX_STEPS = 1000  # the oldest is forgotten, so that a long day's work takes no more memory


@dataclass(frozen=True, slots=True)
class Edit:
    label: str
    before: Change
    after: Change


class History:
    """The one path by which a script is edited.

    `commit` stores and applies a change. When it raises, the history stays as it was.
    """

    def __init__(self, script: Script, commit: Callable[[Change], None]) -> None:
        self._script = script
        self._commit = commit
        self._done: deque[Edit] = deque(maxlen=MAX_STEPS)
        self._undone: deque[Edit] = deque()
        self._gesture: Hashable = None

    @property
    def undo_label(self) -> str | None:
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def do(self, label: str, change: Change, gesture: Hashable = None) -> None:
        """Apply a change. Successive ones of one `gesture` (typing, a drag) undo as one step."""
        before = self._script.reverse_of(change)
        if before == change:
            return
        self._commit(change)
        if gesture is not None and gesture == self._gesture:
            before = self._done.pop().before
        self._undone.clear()
        if before == change:  # the gesture came back to where it began
            self.end_gesture()
        else:
            self._done.append(Edit(label, before, change))
            self._gesture = gesture

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> Change | None:
        """Take back the last edit, and return what that changed."""
        return self._move(self._done, self._undone, lambda edit: edit.before)

    def redo(self) -> Change | None:
        return self._move(self._undone, self._done, lambda edit: edit.after)

    def _move(
        self, source: deque[Edit], target: deque[Edit], side: Callable[[Edit], Change]
    ) -> Change | None:
        if not source:
            return None
        change = side(source[-1])
        self._commit(change)
        target.append(source.pop())
        self.end_gesture()
        return change
