"""The panels that stay out of the way until they are asked for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QWidget

from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.widgets import keep_plain_keys
from dubeditor.ui.preferences import Preferences

BELOW, BESIDE = Qt.DockWidgetArea.BottomDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
SIDE_WIDTH = 290
SIDE_MARGINS = (0, 0, 8, 0)


class Docks(QObject):
    """A panel is built when it is first shown, so a closed one costs nothing."""

    def __init__(self, window: QMainWindow, actions: Actions, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._actions, self._preferences = window, actions, preferences
        self._docks: dict[Command, QDockWidget] = {}

    def __getitem__(self, command: Command) -> QWidget | None:
        return self._docks[command].widget()

    def add(self, command: Command, area: Qt.DockWidgetArea, build: Callable[[], QWidget]) -> None:
        dock = QDockWidget(command.title, self._window)
        dock.setObjectName(command.name)
        # A floating window would not get the editor's keys.
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetFloatable)
        neighbours = [d for d in self._docks.values() if self._window.dockWidgetArea(d) == area]
        self._window.addDockWidget(area, dock)
        if neighbours:
            self._window.tabifyDockWidget(neighbours[-1], dock)
        if area == BESIDE:  # these hold lists and fields
            keep_plain_keys(dock)
            dock.setMinimumWidth(SIDE_WIDTH)
        else:
            dock.setTitleBarWidget(QWidget())  # none, as the table needs the height
        dock.hide()
        dock.toggleViewAction().toggled.connect(partial(self._fill, command, build))
        self._docks[command] = dock
        self._actions.bind({command: partial(self._toggle, command)})

    def restore(self) -> None:
        self._page.show()  # or else the docks share out its room
        self._window.restoreState(self._preferences.layout("docks"))

    def close(self) -> None:
        self._preferences.set("docks", self._window.saveState())
        for dock in self._docks.values():
            self._window.removeDockWidget(dock)
            dock.setObjectName("")  # or the next project's layout would be restored to it
            dock.deleteLater()
        self.deleteLater()

    @property
    def _page(self) -> QWidget:
        page = self._window.centralWidget()
        assert page
        return page

    def _fill(self, command: Command, build: Callable[[], QWidget], shown: bool) -> None:
        if shown and self[command] is None:
            self._docks[command].setWidget(build())
        self._actions[command].setChecked(shown)

    def _toggle(self, command: Command) -> None:
        """One that is open behind another's tab comes to the front, and may take the keyboard."""
        dock = self._docks[command]
        in_front = dock.isVisible() and not dock.visibleRegion().isEmpty()
        if in_front and (focus := QApplication.focusWidget()) and dock.isAncestorOf(focus):
            self._page.setFocus()
        new = self[command] is None
        dock.setVisible(not in_front)
        dock.raise_()
        if new and self._window.dockWidgetArea(dock) == BELOW:  # it was saved empty
            self._window.resizeDocks([dock], [dock.sizeHint().height()], Qt.Orientation.Vertical)
        if not in_front and (entrance := dock.widget().focusProxy()):
            entrance.setFocus()
        self._actions[command].setChecked(not in_front)
