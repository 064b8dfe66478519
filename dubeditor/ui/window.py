"""The main window: menus, and either the start page or the editor."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QWidget

from dubeditor.errors import DubError
from dubeditor.ui.commands.actions import Actions, Handlers
from dubeditor.ui.commands.export_task import running_exports
from dubeditor.ui.commands.keymap import Keymap
from dubeditor.ui.commands.shortcut_sheet import ShortcutSheet
from dubeditor.ui.commands.table import MENUS, Command
from dubeditor.ui.dialogs.about import About
from dubeditor.ui.dialogs.questions import ask_for_inputs
from dubeditor.ui.docks import Docks
from dubeditor.ui.editor import Editor
from dubeditor.ui.importing.dialog import Import, Purpose
from dubeditor.ui.kit.dropping import FileDrop
from dubeditor.ui.kit.forms import Form, accepted
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.theme import LOGO, Appearance, Theme
from dubeditor.ui.meanwhile import postponed
from dubeditor.ui.models.commands import ModelCommands
from dubeditor.ui.opener import Opener
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.start_page import StartPage
from dubeditor.workflow.adaptation import Adaptation
from dubeditor.workflow.demo import demo_project
from dubeditor.workflow.inputs.opening import sort_inputs

_THEMES = {
    Command.SYSTEM_THEME: Appearance.SYSTEM,
    Command.LIGHT_THEME: Appearance.LIGHT,
    Command.DARK_THEME: Appearance.DARK,
}


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.editor: Editor | None = None
        self.preferences = Preferences()
        self._theme = Theme(self, self.preferences.choice(Appearance.SYSTEM))
        self.commands = Actions(self)
        self.keymap = Keymap(self.commands, self.preferences)
        self.notices = Notices(self)
        self.models = ModelCommands(self, self.preferences, self.notices)
        self._drop = FileDrop(self)
        self._drop.dropped.connect(self._open_dropped)
        self._theme.changed.connect(self.commands.recolour)
        self._handlers: Handlers = {
            Command.OPEN: self._ask_for_files,
            Command.DEMO: self._open_demo,
            Command.QUIT: self.close,
            Command.MODELS: self.models.manage,
            Command.TRAIN: self.models.train,
            Command.SHORTCUTS: lambda: accepted(ShortcutSheet(self, self.keymap)),
            Command.ABOUT: lambda: accepted(About(self)),
            **{key: partial(self._choose_theme, theme) for key, theme in _THEMES.items()},
        }
        self.commands.bind(self._handlers)
        self._build_menus()
        self.setWindowIcon(QIcon(str(LOGO)))
        if not self.restoreGeometry(self.preferences.layout("window")):
            self.resize(self.screen().availableSize().boundedTo(QSize(1500, 900)))
        self._show_start_page()

    def open_files(self, paths: Sequence[Path], purpose: Purpose | None = None) -> None:
        """A project, or a script with what goes with it; or something for the open project."""
        if postponed(self, partial(self.open_files, paths, purpose)):
            return
        current = self.editor.session.adaptation if self.editor else None
        opener = Opener(self, self.preferences, current)
        try:
            inputs = sort_inputs([path.resolve() for path in paths])
            only_media = not (purpose or inputs.script or inputs.alignment or inputs.project)
            opened = current if current and only_media else opener.open(inputs, purpose)
        except DubError as error:
            self.notices.alert(str(error))
            return
        if opened is None:
            return
        if isinstance(opened, Import):
            assert self.editor
            self.editor.project.take_in(opened)
        elif opened is not current:
            if not self._may_end(self._exports(), "Open"):
                opened.close()
                return
            self.edit(opened)
        if self.editor and inputs.media and not purpose:
            self.editor.project.use_media(inputs.media)
        if opener.notices:
            self.notices.inform("\n".join(opener.notices))

    def edit(self, adaptation: Adaptation) -> Editor:
        self._close_editor()
        assert adaptation.project
        path = adaptation.project.path
        row = self.preferences.last_row(path)
        docks = Docks(self, self.commands, self.preferences)
        self.editor = Editor(adaptation, row, self.commands, self.notices, self.preferences, docks)
        self.preferences.remember_project(path, row)
        self.commands.bind(
            {
                Command.CLOSE: self._close_project,
                Command.REVISE: partial(self._ask_for_files, Purpose.REVISION),
                Command.IMPORT_TRANSLATION: partial(self._ask_for_files, Purpose.TRANSLATION),
            }
        )
        self.addToolBar(self.editor.tool_bar)
        self.setStatusBar(self.editor.status_bar)
        # A doubled [*] keeps Qt from reading one in the name as its mark for unsaved work.
        self._show_page(self.editor, f"{path.name.replace('[*]', '[*][*]')} – dubeditor")
        docks.restore()
        self.models.serve(self.editor.session)
        if adaptation.read_only:
            self.notices.inform(
                f"{path.name} is read-only. You can watch and export it; to edit it, open a copy."
            )
        return self.editor

    def closeEvent(self, event: QCloseEvent) -> None:
        training = ["The training of a house engine"] if self.models.training else []
        if postponed(self, self.close) or not self._may_end([*self._exports(), *training], "Quit"):
            event.ignore()
            return
        self.models.close()
        self._close_editor()
        self.preferences.set("window", self.saveGeometry())

    def _close_project(self) -> None:
        if self._may_end(self._exports(), "Close"):
            self._show_start_page()

    def _exports(self) -> list[str]:
        return [f"The export of {task.path.name}" for task in running_exports(self)]

    def _may_end(self, unfinished: Sequence[str], verb: str) -> bool:
        detail = "\n".join(f"{work} is not finished, and would be lost." for work in unfinished)
        return not unfinished or Form(self, f"{verb} anyway?", detail, {}, accept=verb).ask()

    def _open_dropped(self, paths: list[Path]) -> None:
        """Later, or the file manager would hang in its drag while the languages are asked for."""
        QTimer.singleShot(0, self, partial(self.open_files, paths))

    def _build_menus(self) -> None:
        for menu in MENUS:
            self.menuBar().addMenu(self.commands.menu(menu, self))
        themes = QActionGroup(self)
        for command, appearance in _THEMES.items():
            action = themes.addAction(self.commands[command])
            action.setChecked(appearance is self.preferences.choice(Appearance.SYSTEM))

    def _choose_theme(self, appearance: Appearance) -> None:
        self.preferences.choose(appearance)
        self._theme.choose(appearance)

    def _ask_for_files(self, purpose: Purpose | None = None) -> None:
        folder = next((path.parent for path in self.preferences.recent_projects()), Path.home())
        title = (
            f"Choose {purpose.lower()}" if purpose else "Open a script with its video, or a project"
        )
        if paths := ask_for_inputs(self, title, folder):
            self.open_files(paths, purpose)

    def _open_demo(self) -> None:
        if not self._may_end(self._exports(), "Open"):
            return
        self._show_start_page()  # the open project may be the demo, and would be locked
        try:
            self.open_files([demo_project()])
        except DubError as error:
            self.notices.alert(str(error))

    def _show_start_page(self) -> None:
        self._close_editor()
        page = StartPage(self.commands, self.preferences.recent_projects())
        page.chosen.connect(self.open_files)
        self._drop.hovering.connect(page.show_dropping)
        self._show_page(page, "dubeditor")

    def _show_page(self, page: QWidget, title: str) -> None:
        self.setCentralWidget(page)
        self.notices.float_over(page)
        self.setWindowTitle(title)
        page.setFocus()

    def _close_editor(self) -> None:
        self.notices.clear()
        if editor := self.editor:
            self.editor = None
            self.preferences.remember_project(editor.session.path, editor.session.row)
            self.models.serve(None)
            editor.shut_down()
            self.commands.keep_only(self._handlers)
            self.removeToolBar(editor.tool_bar)
            editor.tool_bar.deleteLater()
            self.setStatusBar(None)  # type: ignore[arg-type]  # None removes it
