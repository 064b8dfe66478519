"""Make the pictures of docs/walkthrough.md by following it: the demo, with the bundled model.

python tools/screenshot.py
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageQt
from PySide6.QtCore import QPoint, QRect, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from dubeditor.paths import RESOURCES
from dubeditor.ui.app import application
from dubeditor.ui.commands.table import Command
from dubeditor.ui.window import Window
from dubeditor.workflow.demo import demo_project

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SETTLE_MS = 1500  # for a seek, a preview or a panel to be painted


def save(name: str, first: QWidget, *others: QWidget) -> None:
    """The part of the window that the widgets cover, in 256 colours to keep the file small."""
    window, area = first.window(), QRect()
    for widget in (first, *others):
        area |= QRect(widget.mapTo(window, QPoint()), widget.size())
    picture = ImageQt.fromqpixmap(window.grab(area)).convert("RGB")
    # k-means brings the large flat areas back to their own colours.
    few = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=50)
    few.save(IMAGES / f"{name}.png", optimize=True)


def perform(window: Window, *commands: Command) -> None:
    """And wait for the model's answers."""
    editor = window.editor
    if editor is None:
        sys.exit("\n".join(window.notices.texts))
    for command in commands:
        window.commands[command].trigger()
    QTest.qWait(SETTLE_MS)
    while editor.translation.running:
        QTest.qWait(100)
    if editor.translation.failure:
        sys.exit(editor.translation.failure)
    window.notices.clear()
    QTest.qWait(SETTLE_MS)


def photograph_import(window: Window) -> None:
    def in_dialog() -> None:
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QDialog)
        QTest.qWait(SETTLE_MS)
        save("import", dialog)
        dialog.reject()

    window.preferences.set("target_language", "es")
    QTimer.singleShot(0, in_dialog)
    window.open_files([RESOURCES / "demo" / "scene.mp4"])


def photograph_editor(window: Window) -> None:
    window.open_files([demo_project()])
    window.activateWindow()
    perform(window)
    editor = window.editor
    assert editor
    perform(window, *[Command.APPROVE] * 2, *[Command.NEXT_LINE] * 2, *[Command.NEXT_FRAME] * 12)
    save("editor", window)
    perform(window, Command.NEXT_PROBLEM)
    save("candidates", editor.line, editor.candidates)
    perform(window, Command.TIMELINE)
    timeline = editor.docks[Command.TIMELINE]
    assert timeline
    save("timeline", timeline)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_SCALE_FACTOR", "1.5")
    with TemporaryDirectory() as home:
        os.environ["DUBEDITOR_HOME"] = home
        application()
        window = Window()
        window.resize(1366, 768)
        window.show()
        window.commands[Command.LIGHT_THEME].trigger()
        try:
            photograph_import(window)
            photograph_editor(window)
        finally:
            window.close()


if __name__ == "__main__":
    main()
