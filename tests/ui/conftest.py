import gc
import os

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dubeditor.engines.events import Translated
from dubeditor.script.candidate import Candidate, Result
from dubeditor.script.cue import Cue, Span
from dubeditor.script.script import Script
from dubeditor.script.settings import EngineSettings, Settings
from dubeditor.script.utterance import Utterance
from dubeditor.ui.app import application
from dubeditor.ui.commands.table import Command
from dubeditor.ui.window import Window
from dubeditor.workflow.adaptation import Adaptation

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# Character, source and its syllables; then the candidates, the most faithful first.
SCENE = [
    ("ANNA", "Where is he?", 3, [("Wo ist er denn geblieben?", 7), ("Wo ist er?", 3)]),
    ("BEN", "Gone.", 1, [("Weg.", 1), ("Gegangen.", 3)]),
    ("ANNA", "Call him now.", 3, [("Ruf ihn bitte sofort an.", 7), ("Ruf ihn jetzt an.", 4)]),
    ("<b>R&D</b>", "Is x < y & <i>z?", 6, []),
]
FAILURE = "The model gave <nothing> usable."


def candidates_of(wordings):
    return tuple(
        Candidate(text, syllables, -0.2 - 0.6 * rank, tuple(omitted))
        for rank, (text, syllables, *omitted) in enumerate(wordings)
    )


class User:
    """Works the window as a person does: keys go to whatever has the focus."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.start()

    def start(self):
        self.window = Window()
        self.qtbot.addWidget(self.window)
        self.window.resize(1366, 740)
        self.window.show()
        self.activate(self.window)

    def activate(self, widget):
        widget.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is widget)

    @property
    def editor(self):
        return self.window.editor

    @property
    def line(self):
        return self.editor.session.line

    @property
    def notices(self):
        return "\n".join(self.window.notices.texts)

    def open(self, *paths):
        self.window.open_files(paths)
        self.activate(self.window)
        self._let_it_start()

    def open_demo(self):
        self.window.commands[Command.DEMO].trigger()
        self._let_it_start()

    def _let_it_start(self):
        self.qtbot.waitUntil(self.window.centralWidget().updatesEnabled)
        QApplication.processEvents()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(self._focus(), text)

    def _focus(self):
        front = QApplication.activeModalWidget() or self.window
        self.activate(front)
        return QApplication.focusWidget() or front

    def expect_dialogs(self, *answers):
        """Dialogs block, so what to do in each is said beforehand."""

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None:
                QTimer.singleShot(10, self.window, answer)
                return
            try:
                self.activate(dialog)
                answers[0](dialog)
            finally:
                if dialog.isVisible():
                    dialog.reject()
            if answers[1:]:
                self.expect_dialogs(*answers[1:])

        QTimer.singleShot(0, self.window, answer)

    def save_as(self, path):
        def answer(_dialog):
            self.press("Ctrl+A")
            self.type(str(path))
            self.press("Return")

        return answer


@pytest.fixture(scope="module", autouse=True)
def short_pauses():
    """Or each pause in the editor would scan all that the other tests have imported."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture
def user(qtbot):
    application()
    return User(qtbot)


@pytest.fixture
def make_project(tmp_path):
    """The scene as a project. Line n is spoken from n + 1 s to n + 1.6 s."""

    def make(translated=True, **settings):
        cues, utterances = [], []
        for number, (character, source, syllables, _) in enumerate(SCENE):
            start, end = 1000 * (number + 1), 1000 * (number + 1) + 600
            cues.append(Cue(start, end, source))
            span = Span(number, start, end, syllables)
            utterances.append(Utterance(number + 1, source, syllables, (span,), character))
        engine = EngineSettings("en", "de")
        path = tmp_path / "scene.de.dub"
        adaptation = Adaptation.create(path, Script(Settings(engine, **settings), cues, utterances))
        for line, (*_, wordings) in zip(list(adaptation.lines.values()), SCENE, strict=True):
            result = Result(line.request, candidates_of(wordings), "" if wordings else FAILURE)
            adaptation.receive(engine, [result] if translated else [])
        adaptation.close()
        return path

    return make


@pytest.fixture
def at_work(user, make_project):
    user.open(make_project())
    return user


@pytest.fixture
def worker(monkeypatch):
    """Stands in for the engine's process: the test says what it answers, and when."""

    class Scripted:
        def __init__(self):
            self.requests = []

        def connect(self, on_event):
            self.send = on_event
            return self

        def translate(self, engine, device, requests, urgent):
            self.engine, self.device, self.requests = engine, device, list(requests)
            self.urgent = self.requests[:urgent]

        def cancel(self):
            self.requests = []

        close = cancel

        def answer(self, request, *wordings, failure=""):
            """Each wording is a text and its syllables, the most faithful first."""
            result = Result(request, candidates_of(wordings), failure)
            self.send(Translated(self.engine, (result,)))
            QApplication.processEvents()

    scripted = Scripted()
    monkeypatch.setattr("dubeditor.ui.translation.Worker", scripted.connect)
    return scripted
