"""The page for an open project: its panels, and the wires between them."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from dubeditor.ui.analysis import MediaAnalysis
from dubeditor.ui.bars import StatusBar, ToolBar
from dubeditor.ui.checks.overview import Overview
from dubeditor.ui.checks.panel import ChecksPanel
from dubeditor.ui.checks.problems import Problems
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.annotation import AnnotationCommands
from dubeditor.ui.commands.line import LineCommands
from dubeditor.ui.commands.project import ProjectCommands
from dubeditor.ui.commands.table import Command
from dubeditor.ui.commands.timing import TimingCommands
from dubeditor.ui.commands.wording import WordingCommands
from dubeditor.ui.consistency.commands import ConsistencyCommands
from dubeditor.ui.consistency.glossary_panel import GlossaryPanel
from dubeditor.ui.docks import BELOW, BESIDE, Docks
from dubeditor.ui.finding.bar import FindBar
from dubeditor.ui.framing.commands import FramingCommands
from dubeditor.ui.kit.chore import Chore
from dubeditor.ui.kit.folding import Folding
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.widgets import column, fill, frame
from dubeditor.ui.line.candidates_panel import CandidatesPanel
from dubeditor.ui.line.panel import LinePanel
from dubeditor.ui.line.spelling import Spelling
from dubeditor.ui.models.offer import ModelOffer
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session
from dubeditor.ui.table.model import Column
from dubeditor.ui.table.view import LinesTable
from dubeditor.ui.timeline.panel import TimelinePanel
from dubeditor.ui.timeline.spotting import Spotting
from dubeditor.ui.translation import Translation
from dubeditor.ui.video.band import RythmoBand
from dubeditor.ui.video.hearing import Hearing
from dubeditor.ui.video.panel import VideoPanel
from dubeditor.ui.video.playback import Playback
from dubeditor.workflow.adaptation import Adaptation

GUTTER = 8


class Editor(QWidget):
    def __init__(
        self,
        adaptation: Adaptation,
        row: int,
        actions: Actions,
        notices: Notices,
        preferences: Preferences,
        docks: Docks,
    ) -> None:
        super().__init__()
        self._actions, self._notices, self._preferences = actions, notices, preferences
        self.docks = docks
        self.session = session = Session(adaptation, row, self)
        self.commands = LineCommands(session, actions)
        self.playback = Playback(session, actions, preferences, notices)
        self.hearing = Hearing(session, self.playback, actions, notices)
        self.analysis = MediaAnalysis(session, notices)
        self.problems = Problems(session, actions, notices)
        self.translation = Translation(session, actions, preferences)
        self.model_offer = ModelOffer(session, self.translation, actions, notices)
        self.project = ProjectCommands(
            session, actions, self.translation, notices, preferences, self
        )
        self._spotting = Spotting(session)
        self.band = RythmoBand(session, self._spotting, self.playback, actions, preferences)
        self.video = VideoPanel(session, self.playback, self.band, actions)
        self.framing = FramingCommands(session, self.analysis, actions, notices)
        self.line = LinePanel(session, self.framing, actions)
        self.candidates = CandidatesPanel(session, actions)
        self.wording = WordingCommands(session, actions, self.translation, self.line)
        self.timing = TimingCommands(session, actions, self.playback, self.line, notices)
        self.consistency = ConsistencyCommands(
            session, actions, self.line, self.candidates, notices
        )
        self.spelling = Spelling(session, self.line.dub, actions, notices)
        self.annotations = AnnotationCommands(session, actions, self)
        self.find_bar = FindBar(session, actions, notices, self.line.dub)
        self.table = LinesTable(session, actions)
        self.tool_bar = ToolBar(session, actions)
        self.status_bar = StatusBar(
            session, self.translation, self.model_offer, self.analysis, actions
        )
        self._lay_out()
        self._add_docks()
        self._wire()
        actions.bind({Command.LEAVE_TEXT: self._escape})
        # Building and painting get a turn of the event loop each, as in one they take over 100 ms.
        self._set_painted(False)
        self._starting = QTimer(self, singleShot=True, interval=1)
        self._starting.timeout.connect(self._start)
        self._starting.start()

    def shut_down(self) -> None:
        self._starting.stop()
        self.docks.close()
        self.project.close()
        self.model_offer.close()
        self.translation.close()
        self.analysis.close()
        self.hearing.close()
        self.spelling.close()
        self.consistency.close()
        self.playback.close()
        self.session.close()
        self._free_when_gone(self.session.adaptation)
        for name, splitter in self._splitters.items():
            self._preferences.set(name, splitter.saveState())

    def _free_when_gone(self, adaptation: Adaptation) -> None:
        """Until Qt deletes them, the panels may still read the lines."""

        def work() -> Iterator[None]:
            yield from adaptation.dismantle()
            chore.deleteLater()

        chore = Chore(work, self.window())
        self.destroyed.connect(chore.restart)

    def _start(self) -> None:
        self.translation.start()
        self.status_bar.show_figures()
        self._set_painted(True)
        self.playback.load()
        self.analysis.start()

    def _set_painted(self, painted: bool) -> None:
        """Not the whole window: one that misses a request to paint never gets another."""
        for part in (self, self.status_bar):
            part.setUpdatesEnabled(painted)

    def _add_docks(self) -> None:
        session, actions, add = self.session, self._actions, self.docks.add
        timeline = partial(
            TimelinePanel, session, self._spotting, self.playback, self.analysis, actions
        )
        add(Command.TIMELINE, BELOW, timeline)
        add(Command.CHECKS, BESIDE, partial(ChecksPanel, session, self.problems))
        add(Command.GLOSSARY, BESIDE, partial(GlossaryPanel, session, actions, self._notices))
        add(Command.OVERVIEW, BESIDE, partial(Overview, session))

    def _lay_out(self) -> None:
        # The panels above show all of these for the current line.
        Folding(self.table, [Column.SOURCE_SYLLABLES, Column.DUB_SYLLABLES], [Column.ALPHA])
        table = frame("card", column(self.find_bar, self.table, spacing=0), (4, 2, 2, 4))
        panels = _splitter(
            Qt.Orientation.Horizontal, {self.video: 450, self.line: 420, self.candidates: 470}
        )
        page = _splitter(Qt.Orientation.Vertical, {panels: 375, table: 235})
        self._splitters = {"panels": panels, "page": page}
        for name, splitter in self._splitters.items():
            splitter.restoreState(self._preferences.layout(name))
        fill(self, "", column(page), (GUTTER, 0, GUTTER, 0))
        self.setFocusProxy(self.line.dub)

    def _wire(self) -> None:
        commands, notices = self.commands, self._notices
        self.line.dub.typed.connect(commands.type_dub)
        self.candidates.list.picked.connect(commands.pick)
        self.candidates.plot.picked.connect(commands.pick)
        self.candidates.list.avoided.connect(self.wording.avoid)
        self.candidates.list.kept.connect(self.wording.keep)
        self.candidates.chips.released.connect(self.wording.release)
        self.candidates.alpha.moved.connect(commands.set_line_alpha)
        self.tool_bar.alpha.moved.connect(commands.set_episode_alpha)
        for control in (self.candidates.alpha, self.tool_bar.alpha):
            control.slider.sliderReleased.connect(self.session.end_gesture)
        self.table.typed.connect(self.line.dub.carry_on_with)
        self.table.alpha_dragged.connect(commands.set_line_alpha)
        self.table.alpha_reset.connect(commands.reset_line_alpha)
        commands.remarked.connect(notices.remark)
        self.wording.remarked.connect(notices.remark)
        self.session.failed.connect(notices.alert)
        self.translation.failed.connect(notices.alert)
        self.translation.retried.connect(notices.withdraw)
        self.translation.noticed.connect(notices.remark)
        self.translation.explained.connect(notices.inform)

    def _escape(self) -> None:
        if self.session.suggestions:
            self.session.suggest(None)
        elif self.find_bar.isVisible():
            self.find_bar.dismiss()
        elif self._notices.texts:
            self._notices.clear()
        else:
            self.table.setFocus()


def _splitter(orientation: Qt.Orientation, shares: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GUTTER)
    for widget in shares:
        splitter.addWidget(widget)
    # Far more than there is room for, so that Qt scales them all down in proportion.
    splitter.setSizes([10 * share for share in shares.values()])
    return splitter
