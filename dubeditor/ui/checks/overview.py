"""The dock that shows how the whole episode fits, and what another α would change."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from dubeditor.ui.checks.charts import Curve, Histogram
from dubeditor.ui.docks import SIDE_MARGINS
from dubeditor.ui.kit.chore import Chore
from dubeditor.ui.kit.widgets import STRETCH, Label, column, fill, frame, row
from dubeditor.ui.kit.wording import SYNCHRONY, counted
from dubeditor.ui.session import Session
from dubeditor.workflow.checks.survey import STEPS, Survey, Surveyor


class Overview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._surveyor = Surveyor(session.adaptation)
        self._survey = Survey(Counter(), 0, [], [])
        self._chore = Chore(self._work, self)
        self.histogram = Histogram()
        self.synchrony, self.meaning = Curve("Synchrony by α"), Curve("Meaning given up by α")
        self.synchrony.setToolTip(SYNCHRONY)
        self.meaning.setToolTip("How far a pick’s score lies below its line’s best, on average.")
        self.synchrony_now, self.meaning_now = Label(role="strong"), Label(role="strong")
        self.scope = Label("Counting…", "muted", wrap=True)
        layout = column(Label("Syllables off the budget", "caption"), spacing=6)
        layout.addWidget(self.histogram, 1)
        for name, figure, curve in (
            ("Synchrony", self.synchrony_now, self.synchrony),
            ("Meaning given up", self.meaning_now, self.meaning),
        ):
            layout.addSpacing(6)
            layout.addLayout(row(Label(name, "caption"), STRETCH, figure))
            layout.addWidget(curve, 1)
            curve.dragged.connect(self._set_alpha)
            curve.released.connect(session.end_gesture)
        layout.addWidget(self.scope)
        layout.addStretch()
        fill(self, "", column(frame("card", layout, (12, 10, 12, 10))), SIDE_MARGINS)
        session.rows_changed.connect(self._recount)
        session.rows_replaced.connect(self._recount)
        session.settings_changed.connect(self._show_alpha)

    def showEvent(self, event: QShowEvent) -> None:
        self._chore.restart()

    def hideEvent(self, event: QHideEvent) -> None:
        self._chore.stop()

    def _recount(self) -> None:
        if self.isVisible():
            self._chore.restart()

    def _work(self) -> Iterator[None]:
        survey = self._survey = yield from self._surveyor.survey()
        self.histogram.show_misfits(survey.misfits)
        scope = "No line is translated yet."
        if translated := survey.misfits.total():
            scope = f"The episode α picks {survey.following} of {counted(translated, 'dub')}."
            if survey.following < translated:
                scope += " The others have a text or an α of their own."
        self.scope.setText(scope)
        self._show_alpha()

    def _show_alpha(self) -> None:
        step = round(self._session.adaptation.settings.alpha * STEPS)
        for values, curve, figure in (
            (self._survey.synchrony, self.synchrony, self.synchrony_now),
            (self._survey.meaning_lost, self.meaning, self.meaning_now),
        ):
            curve.show_values(values, step)
            figure.setText(f"{values[step]:.3f} at α {step / STEPS:.2f}" if values else "")

    def _set_alpha(self, alpha: float) -> None:
        with self._session.editing() as adaptation:
            adaptation.set_episode_alpha(alpha)
