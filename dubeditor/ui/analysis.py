"""Keeps the project's media analysed behind the window."""

from collections.abc import Collection
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from dubeditor.errors import DubError
from dubeditor.media.findings import Failure, Findings, Progress
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.meanwhile import postponed
from dubeditor.ui.session import Session
from dubeditor.workflow.analysing import Analysis, SpeechTimes

POLL_MS = 50
LINES_AT_ONCE = 50  # timed and stored within a frame


class MediaAnalysis(QObject):
    found = Signal()
    progressed = Signal()

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices = session, notices
        self.findings = Findings()
        self.activity = ""  # what it is doing; empty when it is not running
        self.progress = 0.0  # of that activity, from 0 to 1
        self._media: str | None = None
        self._analysis: Analysis | None = None
        self._failures: list[str] = []
        self._closed = False
        self._times = SpeechTimes(session.adaptation)
        self._due: dict[int, None] = {}  # the lines to time, in order
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._receive)
        self._timing = QTimer(self, singleShot=True, interval=0)
        self._timing.timeout.connect(self._time_lines)
        session.settings_changed.connect(self.start)
        session.adaptation.listeners.append(self._follow_lines)

    def start(self) -> None:
        """Analyse the project's media, unless that is done or under way."""
        media = self._session.adaptation.settings.media
        if self._closed or media == self._media:
            return
        if self._media:
            self._times.forget()
            self._queue(self._session.adaptation.lines)
        self._media = media
        self._stop()
        while self._failures:
            self._notices.withdraw(self._failures.pop())
        self._take(Findings())
        if media and Path(media).is_file():  # the player says so when it is not
            self._analysis = Analysis(Path(media))
            self._show(Progress("Reading the sound", 0))
            self._poll.start()

    def close(self) -> None:
        self._closed = True
        self._timing.stop()
        self._stop()

    def _stop(self) -> None:
        self._poll.stop()
        if self._analysis:
            self._analysis.close()
            self._analysis = None
            self._show(Progress("", 0))

    def _receive(self) -> None:
        if (analysis := self._analysis) is None:
            return
        for event in analysis.events(wait=False):
            match event:
                case Progress():
                    self._show(event)
                case Findings():
                    self._take(event)
                case Failure(message):
                    self._failures.append(f"The media could not be fully analysed. {message}")
                    self._notices.alert(self._failures[-1])
        if analysis.finished and analysis is self._analysis:
            self._stop()

    def _show(self, progress: Progress) -> None:
        self.activity, self.progress = progress.activity, progress.done
        self.progressed.emit()

    def _take(self, findings: Findings) -> None:
        heard = self.findings.speech is None and findings.speech is not None
        self.findings = findings
        if heard:
            self._times.hear(findings)
            self._queue(self._session.adaptation.lines)
        self.found.emit()

    def _follow_lines(self, line_ids: Collection[int]) -> None:
        """Undo or a revision may have brought lines without the times of their speech."""
        if self.findings.speech and not self._closed:
            self._queue(line_ids)

    def _queue(self, line_ids: Collection[int]) -> None:
        self._due.update(dict.fromkeys(self._times.waiting(line_ids)))
        if self._due:
            self._timing.start()

    def _time_lines(self) -> None:
        if self._closed or postponed(self, self._time_lines):  # it would store over a waiting edit
            return
        line_ids = list(islice(self._due, LINES_AT_ONCE))
        try:
            self._times.apply(line_ids)
        except DubError as error:
            self._due.clear()
            self._notices.alert(f"The times of the speech were not saved. {error}")
            return
        for line_id in line_ids:
            del self._due[line_id]
        if self._due:
            self._timing.start()
