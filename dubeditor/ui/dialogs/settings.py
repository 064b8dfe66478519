"""Languages, models, search, pace, α and device: asked for a new project, and open to change."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QWidget,
)

from dubeditor.engines.catalogue import models_for
from dubeditor.engines.engine import Device
from dubeditor.errors import DubError
from dubeditor.fit.pace import FASTEST, SLOWEST
from dubeditor.script.settings import Search, Settings
from dubeditor.speech.syllables import Counter
from dubeditor.ui.framing.alphas import FramingAlphaBoxes
from dubeditor.ui.kit.choices import DEVICES, language_box, offer
from dubeditor.ui.kit.forms import (
    CANCEL,
    MARGINS,
    NARROWEST,
    accepted,
    dialog_buttons,
    tab_as_laid_out,
)
from dubeditor.ui.kit.widgets import STRETCH, ElidedLabel, Label, column, fill, row
from dubeditor.ui.preferences import Preferences

_SEARCHES = {
    Search.FIT: "Write lines to fit the budget",
    Search.RESCORE: "Translate freely, then choose by length",
}
# A baseline for experiments, shown only to a project that has it from the command line.
_BASELINE = {Search.PAPER: "The paper’s method, without safeguards"}
_COUNTERS = {Counter.PHONETIC: "As spoken", Counter.PYPHEN: "By hyphenation"}


class SettingsDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        subject: str,
        settings: Settings,
        preferences: Preferences,
    ) -> None:
        super().__init__(parent)
        self._settings, self._preferences = settings, preferences
        engine = settings.engine
        self.source = language_box(engine.source_language)
        self.target = language_box(engine.target_language)
        self.model, self.joined = QComboBox(), QComboBox()
        self.joined.setToolTip("Its candidates join the model’s in one list.")
        self._joinable: list[tuple[str, ...]] = []  # by row
        self._house = ""  # the engine that joins while no model is named
        searches = _SEARCHES | _BASELINE if engine.search in _BASELINE else _SEARCHES
        self.search = offer(QComboBox(), searches, engine.search)
        self.pace = QDoubleSpinBox(
            minimum=SLOWEST, maximum=FASTEST, singleStep=0.05, value=settings.pace
        )
        self.pace.setToolTip("A line’s budget is its source’s syllables times the pace.")
        self.pace.setSuffix(" × the source’s syllables")
        self._offered_pace = self.pace.value()  # rounded to what the box can show
        self.counter = offer(QComboBox(), _COUNTERS, engine.counter)
        self.framing_alphas = FramingAlphaBoxes(settings.framing_alphas)
        self.device = offer(QComboBox(), DEVICES, preferences.choice(Device.AUTO))
        self.remark = Label(role="muted", wrap=True)
        self.remark.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._buttons = dialog_buttons(self, "OK", CANCEL)
        self.ok = self._buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        self.body = row(spacing=24)
        self._lay_out(title, subject)
        for box in (self.source, self.target):
            box.currentIndexChanged.connect(self._offer_models)
            box.currentIndexChanged.connect(self.check)
        self.model.currentIndexChanged.connect(self._name_default)
        self._offer_models()
        self.target.setFocus()

    def ask(self) -> Settings | None:
        """The device is stored here, as it belongs to the computer and not to the project."""
        if not accepted(self):
            return None
        self._preferences.choose(Device(self.device.currentData()))
        return self.settings

    def exec(self) -> int:
        self.check()
        tab_as_laid_out(self)
        return super().exec()

    def check(self) -> None:
        """Say what there is to say about the choices, and whether they will do."""
        same = self.source.currentData() == self.target.currentData()
        self.remark.setText("Choose two different languages." if same else self._about_models)
        self.ok.setEnabled(not same)

    @property
    def settings(self) -> Settings:
        model = self.model.currentData() or None
        joined = self._joinable[self.joined.currentIndex()]
        engine = replace(
            self._settings.engine,
            source_language=self.source.currentData(),
            target_language=self.target.currentData(),
            model=model,
            joined=tuple(name for name in joined if name != model),
            search=Search(self.search.currentData()),
            counter=Counter(self.counter.currentData()),
        )
        untouched = self.pace.value() == self._offered_pace
        pace = self._settings.pace if untouched else round(self.pace.value(), 2)
        alphas = self.framing_alphas.alphas
        return replace(self._settings, engine=engine, pace=pace, framing_alphas=alphas)

    def _lay_out(self, title: str, subject: str) -> None:
        self.setWindowTitle(title)
        self.setMinimumWidth(NARROWEST)
        for name, field in (
            ("&From", self.source),
            ("&Into", self.target),
            ("&Model", self.model),
            ("&Joined by", self.joined),
            ("&Search", self.search),
            ("&Pace", self.pace),
            ("&Count syllables", self.counter),
            ("α &by framing", self.framing_alphas),
            ("&Run on", self.device),
        ):
            self.form.addRow(name, field)
        heading = column(Label(title, "title", 1.25), ElidedLabel(subject, "muted"), spacing=2)
        choices = column(self.remark, STRETCH, spacing=14)
        choices.insertLayout(0, self.form)
        self.body.addLayout(choices)
        layout = column(heading, self.body, self._buttons, spacing=14, grow=self.body)
        fill(self, "", layout, MARGINS)

    def _offer_models(self) -> None:
        engine = self._settings.engine
        pair = self.source.currentData(), self.target.currentData()
        remark = "Translation runs on this computer. Your script and video stay here."
        try:
            models = models_for(*pair)
        except DubError as error:
            models, remark = [], str(error)
        else:
            if not models:
                remark = "No listed model serves this pair. You can still write the dub yourself."
        same_pair = pair == (engine.source_language, engine.target_language)
        kept, joined = (engine.model, engine.joined) if same_pair else (None, ())
        names = [model.name for model in models]
        self._house = next((model.name for model in models if model.phrase), "")
        self._joinable = list(dict.fromkeys([(), *((name,) for name in names), joined]))
        rows = dict(enumerate(map(" + ".join, self._joinable)))
        offer(self.joined, rows, self._joinable.index(joined))
        offered = {"": "Best available"} | {name: name for name in (*names, kept) if name}
        offer(self.model, offered, kept or "")
        self._about_models = remark

    def _name_default(self) -> None:
        joins = self._house and not self.model.currentData()
        self.joined.setItemText(0, f"The house engine ({self._house})" if joins else "No other")
