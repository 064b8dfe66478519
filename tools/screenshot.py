"""Make docs/images/editor.png: the demo, translated by the real model, a few lines in.

python tools/screenshot.py
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest

from dubeditor.ui.app import application
from dubeditor.ui.commands.table import Command
from dubeditor.ui.window import Window
from dubeditor.workflow.demo import demo_project

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "editor.png"
STEPS = (
    Command.LIGHT_THEME,
    *[Command.APPROVE] * 2,
    *[Command.NEXT_LINE] * 2,
    Command.LINE_ALPHA_UP,
    *[Command.NEXT_FRAME] * 12,
)


def photograph() -> None:
    window = Window()
    window.resize(1366, 768)
    window.show()
    window.open_files([demo_project()])
    editor = window.editor
    if editor is None:
        sys.exit("\n".join(window.notices.texts))
    QTest.qWait(500)
    while editor.translation.running:
        QTest.qWait(100)
    if editor.translation.failure:
        sys.exit(editor.translation.failure)
    for command in STEPS:
        window.commands[command].trigger()
    window.notices.clear()
    QTest.qWait(1000)
    window.grab().save(str(IMAGE))
    window.close()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_SCALE_FACTOR", "2")
    with TemporaryDirectory() as home:
        os.environ["DUBEDITOR_HOME"] = home
        application()
        photograph()


if __name__ == "__main__":
    main()
