"""The ways to the model manager and the trainer, with or without an open project."""

from PySide6.QtWidgets import QWidget

from dubeditor.script.settings import EngineSettings
from dubeditor.ui.kit.forms import accepted
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.models.manager import ModelManager
from dubeditor.ui.models.trainer import Trainer
from dubeditor.ui.preferences import Preferences
from dubeditor.ui.session import Session


class ModelCommands:
    """A training outlasts the project that it was started from."""

    def __init__(self, window: QWidget, preferences: Preferences, notices: Notices) -> None:
        self._window, self._preferences, self._notices = window, preferences, notices
        self._session: Session | None = None
        self.trainer: Trainer | None = None

    @property
    def training(self) -> bool:
        return bool(self.trainer and self.trainer.errand.running)

    def serve(self, session: Session | None) -> None:
        self._session = session
        if self.trainer:
            self.trainer.serve(session)

    def manage(self) -> None:
        manager = ModelManager(self._window, self._engine(), self._preferences)
        manager.training_wanted.connect(self.train)
        accepted(manager)

    def train(self) -> None:
        if not self.trainer:
            engine = self._engine()
            languages = engine.source_language, engine.target_language
            self.trainer = Trainer(self._window, *languages, self._notices)
            self.trainer.serve(self._session)
        self.trainer.show()
        self.trainer.raise_()
        self.trainer.activateWindow()

    def close(self) -> None:
        if self.trainer:
            self.trainer.give_up()
            self.trainer.close()

    def _engine(self) -> EngineSettings:
        if self._session:
            return self._session.adaptation.settings.engine
        return EngineSettings(*self._preferences.languages())
