import pytest
from PySide6.QtWidgets import QApplication

from dubeditor.engines.catalogue import Pair, add_model, added_models
from dubeditor.ui.commands.table import Command
from tests.workflow.archive import write_archive


@pytest.fixture
def trainer(worker, at_work):
    at_work.window.commands[Command.TRAIN].trigger()
    yield at_work.window.models.trainer
    at_work.window.models.trainer.give_up()


def files_in(home):
    return [path for path in (home / "models").rglob("*") if path.is_file()]


def test_a_model_is_trained_meanwhile_and_joins_the_project(worker, at_work, trainer, tmp_path):
    assert not trainer.train.isEnabled()
    at_work.expect_dialogs(at_work.save_as(write_archive(tmp_path).with_suffix(".en")))
    trainer.archive.add_files.click()
    trainer.name.setText("Nord/Süd <b>")
    trainer.train.click()
    trainer.close()
    at_work.press("Alt+Down")
    assert (at_work.line.utterance.source, trainer.errand.running) == ("Gone.", True)
    at_work.qtbot.waitUntil(lambda: not trainer.errand.running, timeout=240_000)
    assert "Nord/Süd <b> is ready" in at_work.notices
    (model,) = added_models()
    assert (model.pairs, model.phrase) == ((Pair("en", "de"),), True)

    at_work.window.commands[Command.TRAIN].trigger()
    assert "German has no full analyser" in trainer.log.toPlainText()
    assert trainer.use.isVisible()
    trainer.use.click()
    assert "Translating again" in at_work.notices
    assert len(worker.requests) == 4
    assert worker.engine.joined == (model.name,)


def test_stopping_or_failing_keeps_nothing(trainer, at_work, tmp_path, dubeditor_home):
    trainer.archive.add([write_archive(tmp_path)])
    trainer.train.click()
    at_work.qtbot.waitUntil(lambda: "Lines:" in trainer.log.toPlainText(), timeout=60_000)
    at_work.expect_dialogs(lambda _: at_work.press("Esc"))
    assert not at_work.window.close()
    trainer.stop.click()
    assert (trainer.remark.text(), files_in(dubeditor_home)) == ("Stopped. Nothing was kept.", [])

    trainer.back.click()
    trainer.more.add([tmp_path / "lost.txt"])
    trainer.train.click()
    at_work.qtbot.waitUntil(lambda: not trainer.errand.running, timeout=60_000)
    assert "lost.txt: cannot be read" in trainer.remark.text()
    assert (added_models(), files_in(dubeditor_home)) == ([], [])


def test_the_model_manager_leads_here_and_a_taken_name_is_refused(user, tmp_path):
    add_model("ours", tmp_path, Pair("en", "de"))
    user.expect_dialogs(lambda manager: manager.train.click())
    user.press("Ctrl+Shift+D")
    trainer = user.window.models.trainer
    assert trainer.isVisible() and not QApplication.activeModalWidget()
    trainer.archive.add([write_archive(tmp_path)])
    trainer.name.setText("Ours")
    trainer.train.click()
    assert "Another model is called Ours" in trainer.remark.text()
    assert not trainer.errand.running
