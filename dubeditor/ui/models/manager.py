"""Download, add and remove models, and choose the device that runs them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from dubeditor.engines.catalogue import Model, Pair, all_models, suggested_name
from dubeditor.engines.engine import Device
from dubeditor.engines.events import Loading
from dubeditor.engines.fetching import local_folder
from dubeditor.errors import DubError
from dubeditor.script.settings import EngineSettings
from dubeditor.ui.dialogs.questions import ask_for_file
from dubeditor.ui.kit.choices import DEVICES, language_box, offer
from dubeditor.ui.kit.errand import Errand, Work
from dubeditor.ui.kit.forms import MARGINS, Form, heading
from dubeditor.ui.kit.progress import loading_progress
from dubeditor.ui.kit.widgets import (
    STRETCH,
    Label,
    Remark,
    column,
    fill,
    frame,
    push_button,
    row,
    text_field,
)
from dubeditor.ui.kit.wording import plain_tooltip
from dubeditor.ui.preferences import Preferences
from dubeditor.workflow import models

_ABOUT = (
    "A pair uses the first neural model that can be had, joined by its house engine if it has "
    "one. Downloads come from the Hugging Face hub, which learns only the model’s name. Check "
    "that a licence suits your client."
)


class ModelManager(QDialog):
    """Models for the languages of `engine` come first."""

    training_wanted = Signal()

    def __init__(self, parent: QWidget, engine: EngineSettings, preferences: Preferences) -> None:
        super().__init__(parent)
        self._pair = engine.source_language, engine.target_language
        self._models: list[Model] = []
        self.errand = Errand(self)
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("Models")
        self.tree.setHeaderLabels(models.HEADINGS)
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.device = offer(QComboBox(), DEVICES, preferences.choice(Device.AUTO))
        self.device.activated.connect(lambda: preferences.choose(Device(self.device.currentData())))
        self.progress, self.remark = QProgressBar(textVisible=False), Remark()
        self.download = push_button("&Download", self._download)
        self.add = push_button("&Add a Folder…", self._add_folder)
        self.add_checkpoint = push_button("Add a &Checkpoint…", self._add_checkpoint)
        self.train = push_button("&Train…", self._train)
        self.remove = push_button("&Remove…", self._remove)
        self.stop = push_button("&Stop", self._stop)
        self._lay_out()
        self.tree.currentItemChanged.connect(self._enable)
        self.errand.reported.connect(self._show_progress)
        self.errand.finished.connect(self._refresh)
        self.errand.failed.connect(partial(self._refresh, role="bad"))
        self.finished.connect(self.errand.cancel)
        self._refresh("")

    @property
    def model(self) -> Model | None:
        item = self.tree.currentItem()
        return self._models[self.tree.indexOfTopLevelItem(item)] if item else None

    def _lay_out(self) -> None:
        self.resize(1100, 560)
        close, run_on = push_button("Close", self.accept), Label("Run &on")
        run_on.setBuddy(self.device)
        card = frame("card", column(self.tree), (4, 2, 2, 4))
        head = heading(self, "Models", _ABOUT)
        buttons = self.download, self.add, self.add_checkpoint, self.train, self.remove, self.stop
        foot = row(*buttons, STRETCH, run_on, self.device, close)
        layout = column(head, card, self.remark, self.progress, foot, spacing=12, grow=card)
        fill(self, "", layout, MARGINS)

    def _download(self) -> None:
        if model := self.model:
            self._start("The download", partial(models.download, model))

    def _add_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a model’s folder"):
            self._add(Path(folder))

    def _add_checkpoint(self) -> None:
        title, kinds = "Choose a fairseq checkpoint", "Checkpoints (*.pt)"
        if path := ask_for_file(self, title, Path.home(), kinds):
            self._add(path)

    def _add(self, path: Path) -> None:
        name = text_field("Name", suggested_name(path))
        source, target = map(language_box, self._pair)
        detail = (
            "The first choice for these languages, or their house engine if it is phrase-based. "
            "Its files are not copied."
        )
        fields = {"&Name": name, "&From": source, "&Into": target}
        if Form(self, "Add a model", detail, fields, accept="Add").ask():
            pair = Pair(source.currentData(), target.currentData())
            self._start("Trying it", partial(models.add, name.text().strip(), path, pair))

    def _train(self) -> None:
        self.accept()
        self.training_wanted.emit()

    def _remove(self) -> None:
        if model := self.model:
            detail = "Its download is deleted." if model.repository else "Its files stay."
            if Form(self, f"Remove {model.name}?", detail, {}, accept="Remove").ask():
                try:
                    self._refresh(models.remove(model))
                except DubError as error:
                    self._refresh(str(error), "bad")

    def _start(self, name: str, work: Work) -> None:
        self.errand.start(name, work)
        self._show_progress(Loading("Starting"))
        self._enable()

    def _stop(self) -> None:
        self.errand.cancel()
        self._refresh("Stopped.")

    def _show_progress(self, loading: Loading) -> None:
        text, done, total = loading_progress(loading)
        self.remark.say(text, "muted")
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _refresh(self, remark: str, role: str = "") -> None:
        chosen = self.model
        self.tree.clear()
        try:
            self._models = sorted(all_models(), key=lambda model: not model.pair_for(*self._pair))
        except DubError as error:
            self._models, remark, role = [], str(error), "bad"
        for model in self._models:
            item = QTreeWidgetItem(self.tree, facts := models.facts_about(model))
            for place, fact in enumerate(facts):
                item.setToolTip(place, plain_tooltip(fact))
            if model in (chosen, self._models[0]):
                self.tree.setCurrentItem(item)
        self.tree.header().resizeSections(QHeaderView.ResizeMode.ResizeToContents)
        self.remark.say(remark, role)
        self._enable()

    def _enable(self) -> None:
        model, busy = self.model, self.errand.running
        lacking = bool(model and model.repository and not local_folder(model))
        self.download.setEnabled(lacking and not busy)
        self.remove.setEnabled(bool(model and models.is_removable(model)) and not busy)
        self.add.setEnabled(not busy)
        self.add_checkpoint.setEnabled(not busy)
        self.train.setEnabled(not busy)
        self.stop.setVisible(busy)
        self.progress.setVisible(busy)
