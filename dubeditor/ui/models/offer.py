"""While a bundled model is in use, a stronger one is a click away."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from dubeditor.engines.catalogue import Model, Pair
from dubeditor.engines.choosing import stronger_model
from dubeditor.engines.events import Loading
from dubeditor.engines.fetching import local_folder
from dubeditor.errors import DubError
from dubeditor.ui.commands.actions import Actions
from dubeditor.ui.commands.table import Command
from dubeditor.ui.kit.errand import Errand
from dubeditor.ui.kit.notices import Notices
from dubeditor.ui.meanwhile import postponed
from dubeditor.ui.session import Session
from dubeditor.ui.translation import Translation
from dubeditor.workflow import models


class ModelOffer(QObject):
    """The project keeps its model until the other has arrived and is known to load."""

    changed = Signal()

    def __init__(
        self, session: Session, translation: Translation, actions: Actions, notices: Notices
    ) -> None:
        super().__init__(session)
        self._session, self._translation = session, translation
        self._actions, self._notices = actions, notices
        self.model: Model | None = None  # the one on offer
        self.loading: Loading | None = None
        self._choice = self._current_choice()
        self._failure = ""
        self._errand = Errand(self)
        self._errand.reported.connect(self._show)
        self._errand.finished.connect(self._switch)
        self._errand.failed.connect(self._fail)
        actions.bind({Command.STRONGER_MODEL: self._accept, Command.STOP_DOWNLOAD: self._stop})
        translation.changed.connect(self._refresh)  # first when it starts
        session.settings_changed.connect(self._follow_settings)

    def close(self) -> None:
        self._errand.cancel()
        self.loading = None

    def _current_choice(self) -> tuple[Pair, str | None]:
        engine = self._session.adaptation.settings.engine
        return Pair(engine.source_language, engine.target_language), engine.model

    def _follow_settings(self) -> None:
        """Other languages, or another model, take back an acceptance."""
        if self._choice != self._current_choice():
            self._choice = self._current_choice()
            self._stop()

    def _accept(self) -> None:
        if self.model:
            self._notices.withdraw(self._failure)
            pair, _ = self._choice
            self._errand.start("The download", partial(models.prepare, self.model, pair))
            self._show(Loading(f"Getting {self.model.name}"))

    def _stop(self) -> None:
        self._errand.cancel()
        self._show(None)

    def _switch(self, model: Model) -> None:
        """Unless the acceptance was taken back while this was postponed."""
        if not self.loading or postponed(self, partial(self._switch, model)):
            return
        with self._session.editing() as adaptation:
            engine = models.with_first_model(adaptation.settings.engine, model.name)
            adaptation.change_settings("Change model", replace(adaptation.settings, engine=engine))
            self._notices.remark(f"Translating again with {model.name}. Your own text stays.")
        self._show(None)

    def _fail(self, cause: str) -> None:
        self._failure = f"{cause.removesuffix('.')}. The project keeps its model."
        self._notices.alert(self._failure)
        self._show(None)

    def _show(self, loading: Loading | None) -> None:
        self.loading = loading
        self._refresh()

    def _refresh(self) -> None:
        adaptation, action = self._session.adaptation, self._actions[Command.STRONGER_MODEL]
        self.model = None
        if not (self.loading or adaptation.read_only):
            with suppress(DubError):  # translating says what is wrong with the settings
                self.model = stronger_model(adaptation.settings.engine, self._translation.notice)
        action.setEnabled(self.model is not None)
        self._actions[Command.STOP_DOWNLOAD].setEnabled(self.loading is not None)
        if model := self.model:
            lacking = not local_folder(model)
            action.setIconText(
                f"Stronger model · {model.size_mb} MB" if lacking else "Stronger model"
            )
            first = (
                "Download it from the Hugging Face hub, and translate" if lacking else "Translate"
            )
            action.setToolTip(
                f"This project uses the small built-in model. {model.name} is stronger.\n"
                f"{first} again with it. Your own text stays."
            )
        self.changed.emit()
