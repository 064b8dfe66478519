"""Works the real window as a person does, by keys, mouse and dialogs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QListView, QSlider

from dubeditor.ui.app import application
from dubeditor.ui.commands.table import Command
from dubeditor.ui.editor import Editor
from dubeditor.ui.window import Window


def wait(ms: int) -> None:
    """QTest.qWait would keep Python's other threads from running."""
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


class Desk:
    def __init__(self) -> None:
        application()
        self.window = Window()
        self.window.resize(1366, 768)
        self.window.show()
        self.window.activateWindow()

    @property
    def editor(self) -> Editor:
        assert self.window.editor, self.window.notices.texts
        return self.window.editor

    def run(self, *commands: Command) -> None:
        for command in commands:
            self.window.commands[command].trigger()

    def type(self, text: str) -> None:
        QTest.keyClicks(self.editor.line.dub, text)

    def slide(self, slider: QSlider, share: float) -> None:
        place = QPoint(round(share * slider.width()), slider.height() // 2)
        QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=place)

    def export(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        with self.answering(path):
            self.run(Command.EXPORT)

    @contextmanager
    def answering(self, path: Path | None = None) -> Iterator[None]:
        """Gives `path` to a dialog that asks for a file, and accepts any other."""

        def answer() -> None:
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog):
                name = dialog.findChild(QLineEdit, "fileNameEdit")
                dialog.findChild(QListView, "listView").clearSelection()  # it outranks the name
                name.setText(str(path))
            if isinstance(dialog, QDialog):
                dialog.accept()

        timer = QTimer(interval=20)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield
        finally:
            timer.stop()
