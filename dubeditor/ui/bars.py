"""The bars above and below the editor, which speak for the whole episode."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar, QToolBar, QWidget

from dubeditor.fit.line import summarise
from dubeditor.ui.analysis import MediaAnalysis
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import TOOLBAR, Command
from dubeditor.ui.kit.alpha import AlphaControl
from dubeditor.ui.kit.progress import Activity, loading_progress
from dubeditor.ui.kit.widgets import ElidedLabel, Glyph, Label, frame, row, tool_button
from dubeditor.ui.kit.wording import SYNCHRONY, counted, language_pair
from dubeditor.ui.models.offer import ModelOffer
from dubeditor.ui.session import Session
from dubeditor.ui.translation import Translation


class ToolBar(QToolBar):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__("Tools", movable=False, iconSize=QSize(18, 18))
        self.setObjectName("tools")
        self._session, self._actions = session, actions
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for command in TOOLBAR:
            if command is None:
                self.addSeparator()
            else:
                self.addWidget(tool_button(actions[command], labelled=bool(command.value.short)))
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.alpha = AlphaControl("Episode α", "For every line without an α of its own.")
        self.alpha.slider.setFixedWidth(170)
        self.alpha.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.addWidget(self.alpha)
        self.addSeparator()
        self.addWidget(tool_button(actions[Command.SETTINGS], labelled=True))
        session.settings_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        settings = self._session.adaptation.settings
        self.alpha.show_alpha(settings.alpha)
        pace = f" · pace {settings.pace:g}" if settings.pace != 1 else ""
        self._actions[Command.SETTINGS].setIconText(language_pair(settings.engine) + pace)


class StatusBar(QStatusBar):
    def __init__(
        self,
        session: Session,
        translation: Translation,
        model_offer: ModelOffer,
        analysis: MediaAnalysis,
        actions: Actions,
    ) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self._translation, self._analysis = session, translation, analysis
        self._model_offer = model_offer
        self.analysing = Label(role="muted")
        self.activity = ElidedLabel(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(140)
        self._stop = tool_button(actions[Command.CANCEL], labelled=True)
        self._resume = tool_button(actions[Command.TRANSLATE], labelled=True)
        self.fallback = tool_button(actions[Command.EXPLAIN_MODEL], labelled=True)
        self.stronger = tool_button(actions[Command.STRONGER_MODEL], labelled=True)
        self.stop_download = tool_button(actions[Command.STOP_DOWNLOAD], labelled=True)
        self.pace = tool_button(offer := actions[Command.ACCEPT_PACE], labelled=True)
        offer.enabledChanged.connect(self.pace.setVisible)
        self.approved, self.fitting, self.synchrony = Label(), Label(), Label()
        self.synchrony.setToolTip(SYNCHRONY)
        figures = [
            row(Glyph(name, colour, 16), label, spacing=5)
            for name, colour, label in (
                ("check-circle", "good", self.approved),
                ("target", "muted", self.fitting),
                ("waveform", "muted", self.synchrony),
            )
        ]
        buttons = self._stop, self._resume, self.fallback, self.stronger, self.stop_download
        work = row(self.progress, *buttons, self.activity, grow=self.activity)
        content = frame(
            "",
            row(work, self.analysing, self.pace, *figures, spacing=20, grow=work),
            (10, 0, 10, 0),
        )
        content.setMinimumHeight(self._stop.sizeHint().height())
        self.addPermanentWidget(content, 1)
        self.pace.setVisible(offer.isEnabled())
        session.rows_changed.connect(self.show_figures)
        translation.changed.connect(self._show_activity)  # first when it starts
        model_offer.changed.connect(self._show_activity)
        analysis.progressed.connect(self._show_analysis)
        self._show_analysis()

    def show_figures(self) -> None:
        summary = summarise(self._session.adaptation.lines.values())
        self.approved.setText(f"{summary.approved} of {summary.lines} approved")
        self.fitting.setText(f"{summary.fitting} within one syllable")
        score = "–" if summary.synchrony is None else f"{summary.synchrony:.3f}"
        self.synchrony.setText(f"Synchrony {score}")

    def _show_analysis(self) -> None:
        self.analysing.setText(f"{self._analysis.activity} · {self._analysis.progress:.0%}")
        self.analysing.setVisible(bool(self._analysis.activity))

    def _show_activity(self) -> None:
        translation = self._translation
        waiting = translation.waiting
        offered, fetching = bool(self._model_offer.model), bool(self._model_offer.loading)
        self.progress.setVisible(translation.running or fetching)
        self._stop.setVisible(translation.running)
        self._resume.setVisible(not translation.running and waiting > 0)
        self.fallback.setVisible(bool(translation.notice) and not (offered or fetching))
        self.stronger.setVisible(offered)
        self.stop_download.setVisible(fetching)
        text, done, total = self._activity(waiting)
        self.activity.setText(text)
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _activity(self, waiting: int) -> Activity:
        translation = self._translation
        if loading := self._model_offer.loading:
            return loading_progress(loading)
        if (translation.running or translation.asked) and (loading := translation.loading):
            return loading_progress(loading)
        total = len(self._session.rows)
        if translation.running:
            done = total - waiting
            return f"Translating · {done} of {counted(total, 'line')}", done, total if done else 0
        if waiting:
            return f"{counted(waiting, 'line')} waiting · {translation.failure or 'stopped'}", 0, 1
        if ready := translation.ready:
            return f"Translated with {ready.model} on {ready.device} · saved as you work", 0, 1
        return "Saved as you work", 0, 1
