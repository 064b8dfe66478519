"""Which keys do what: the table's defaults, and a person's own."""

from PySide6.QtGui import QKeySequence

from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.preferences import Preferences


def _defaults(command: Command) -> list[QKeySequence]:
    return [QKeySequence(key) for key in command.default_keys]


class Keymap:
    """A key has one command, for Qt runs neither of two. Only what a person chose is stored."""

    def __init__(self, actions: Actions, preferences: Preferences) -> None:
        self._actions, self._preferences = actions, preferences
        self._apply()

    def keys(self, command: Command) -> list[QKeySequence]:
        return self._actions[command].shortcuts()

    def is_own(self, command: Command) -> bool:
        return self._preferences.has(self._name(command))

    def holder(self, key: QKeySequence) -> Command | None:
        return next((command for command in Command if key in self.keys(command)), None)

    def assign(self, command: Command, keys: list[QKeySequence]) -> None:
        """Whichever command had one of them loses it."""
        self._take(keys)
        self._store(command, keys)
        self._apply()

    def reset(self, *commands: Command) -> None:
        defaults = [key for command in commands for key in _defaults(command)]
        self._take(defaults)
        for command in commands:
            self._preferences.remove(self._name(command))
        self._apply()

    def _take(self, keys: list[QKeySequence]) -> None:
        for command in filter(self.is_own, Command):
            self._store(command, [key for key in self.keys(command) if key not in keys])

    def _store(self, command: Command, keys: list[QKeySequence]) -> None:
        # Some keys have a space in their name, such as Volume Up.
        self._preferences.set(self._name(command), QKeySequence.listToString(keys))

    def _apply(self) -> None:
        own = {
            command: QKeySequence.listFromString(self._preferences.text(self._name(command)))
            for command in filter(self.is_own, Command)
        }
        taken = [key for keys in own.values() for key in keys]
        keys = {}
        for command in Command:
            defaults = [key for key in _defaults(command) if key not in taken]
            keys[command] = [key for key in own.get(command, defaults) if not key.isEmpty()]
        self._actions.set_keys(keys)

    @staticmethod
    def _name(command: Command) -> str:
        return f"keys/{command.name.lower()}"
