"""Train a house engine from a studio's archive, while work goes on in the window."""

from functools import partial

from PySide6.QtWidgets import (
    QDialog,
    QPlainTextEdit,
    QProgressBar,
    QStackedWidget,
    QWidget,
)

from dubeditor.engines.catalogue import Model
from dubeditor.errors import DubError
from dubeditor.ui.kit.choices import language_box
from dubeditor.ui.kit.errand import Errand
from dubeditor.ui.kit.forms import MARGINS, heading
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.kit.widgets import (
    STRETCH,
    Label,
    Remark,
    column,
    fill,
    frame,
    push_button,
    row,
    set_role,
    text_field,
)
from dubeditor.ui.models.path_list import PathList
from dubeditor.ui.session import Session
from dubeditor.workflow import models
from dubeditor.workflow.training import house_engines
from dubeditor.workflow.training.house_engines import Begun, Stage, Training
from dubeditor.workflow.training.phrase import Material

_TITLE = "Train a house engine"
_ABOUT = (
    "It learns your wording on this computer, from files that you add or drop here. "
    "You can close this and work on meanwhile."
)
_ARCHIVE = "Subtitles in both languages (pilot.sv.srt, pilot.da.srt), projects, TMX or text files."
_MORE = "Optional: subtitles or text in the target language alone. More of it reads better."
_DEVELOPMENT = "Optional: a translated episode to tune on. Otherwise some of the archive is used."
_TO_SEE = "See File ▸ Train a House Engine."


class Trainer(QDialog):
    """Closing only hides it. One page asks, and the other tells how the training goes."""

    def __init__(self, parent: QWidget, source: str, target: str, notices: Notices) -> None:
        super().__init__(parent)
        self._notices = notices
        self._session: Session | None = None
        self._training: Training | None = None
        self.model: Model | None = None  # the one just trained
        self.source, self.target = language_box(source), language_box(target)
        self.name = text_field("Name")
        self.archive = PathList("Archive", _ARCHIVE, 3)
        self.more = PathList("Further text", _MORE, 2)
        self.development = PathList("Development set", _DEVELOPMENT, 1)
        self.log = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.log.setAccessibleName("Report")
        self.progress, self.remark = QProgressBar(textVisible=False), Remark()
        self.train, self.back = push_button("&Train", self._start), push_button("&Back", self._ask)
        self.stop = push_button("&Stop", partial(self._end, "Stopped. Nothing was kept.", ""))
        self.use = push_button("&Use in This Project", self._use)
        self._pages = QStackedWidget()
        self._lay_out()
        self.errand = Errand(self)
        self.errand.reported.connect(self._follow)
        self.errand.finished.connect(self._keep)
        self.errand.failed.connect(partial(self._end, role="bad"))
        self.archive.changed.connect(self._enable)
        for box in (self.source, self.target):
            box.currentIndexChanged.connect(self._suggest_name)
        self._ask()

    def serve(self, session: Session | None) -> None:
        """The open project, to which the model is offered."""
        self._session = session
        if session:
            session.settings_changed.connect(self._enable)
            if not (self.archive.paths or self._pages.currentIndex()):
                engine = session.adaptation.settings.engine
                for box, code in (
                    (self.source, engine.source_language),
                    (self.target, engine.target_language),
                ):
                    box.setCurrentIndex(max(box.findData(code), box.findData(code.split("-")[0])))
        self._enable()

    def give_up(self) -> None:
        self.errand.cancel()
        if training := self._training:
            self._training = None
            training.close()

    def _lay_out(self) -> None:
        head = row()
        for text, field in (("&From", self.source), ("&Into", self.target), ("&Name", self.name)):
            (label := Label(text)).setBuddy(field)
            head.addWidget(label)
            head.addWidget(field, 1)
        questions = column(head, self.archive, self.more, self.development, STRETCH, spacing=14)
        self._pages.addWidget(frame("", questions, (0, 0, 0, 0)))
        self.log.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self._pages.addWidget(frame("card", column(self.log), (10, 8, 8, 8)))
        close = push_button("Close", self.reject)
        self.train.setDefault(True)
        set_role(self.use, "primary")
        foot = row(self.back, self.stop, STRETCH, self.train, self.use, close)
        parts = heading(self, _TITLE, _ABOUT), self._pages, self.remark, self.progress, foot
        fill(self, "", column(*parts, spacing=12, grow=self._pages), MARGINS)
        self.resize(720, self.heightForWidth(720))

    def _ask(self) -> None:
        self.model = None
        self._pages.setCurrentIndex(0)
        self.remark.say("")
        self._suggest_name()
        self._enable()

    def _suggest_name(self) -> None:
        try:
            languages = self.source.currentData(), self.target.currentData()
            self.name.setPlaceholderText(house_engines.suggest_name(*languages))
        except DubError as error:
            self.remark.say(str(error), "bad")

    def _start(self) -> None:
        paths = self.archive.paths, self.development.paths, self.more.paths
        material = Material(self.source.currentData(), self.target.currentData(), *paths)
        name = self.name.text().strip() or self.name.placeholderText()
        try:
            self._training = Training(name, material)
        except DubError as error:
            self.remark.say(str(error), "bad")
            return
        work = partial(house_engines.work, material, self._training.scratch)
        self.errand.start("The training", work)
        self.log.clear()
        self._pages.setCurrentIndex(1)
        self._follow(Stage("Starting", 0, 0))
        self._enable()
        self.log.setFocus()

    def _follow(self, report: Begun | Stage | str) -> None:
        match report:
            case Begun(group) if self._training:
                self._training.group = group
            case Stage(name, done, total):
                self.remark.say(name, "muted")
                self.progress.setRange(0, total)
                self.progress.setValue(done)
            case str():
                self.log.appendPlainText(report)

    def _keep(self) -> None:
        assert self._training
        try:
            self.model = self._training.keep()
        except DubError as error:
            self._end(str(error), "bad")
        else:
            self.name.clear()
            self._end(f"{self.model.name} is ready, and on the list of models.", "")

    def _end(self, remark: str, role: str) -> None:
        self.give_up()
        self.remark.say(remark, role)
        self._enable()
        if not self.isVisible():  # coming forward would take the keyboard from a line
            tell = self._notices.alert if role else self._notices.inform
            tell(f"{remark.removesuffix('.')}. {_TO_SEE}")

    def _use(self) -> None:
        assert self._session and self.model
        with self._session.editing() as adaptation:
            models.join_engine(adaptation, self.model.name)
            self._notices.remark(
                f"Translating again, also with {self.model.name}. Your text stays."
            )
        self.accept()
        self._ask()

    def _suits_project(self) -> bool:
        if not (self.model and self._session) or self._session.adaptation.read_only:
            return False
        engine = self._session.adaptation.settings.engine
        return bool(self.model.pair_for(engine.source_language, engine.target_language))

    def _enable(self) -> None:
        asking, busy = not self._pages.currentIndex(), self.errand.running
        self.train.setVisible(asking)
        self.train.setEnabled(asking and bool(self.archive.paths))
        self.back.setVisible(not (asking or busy))
        self.use.setVisible(self._suits_project())
        self.stop.setVisible(busy)
        self.progress.setVisible(busy)
