from string import ascii_letters

from PySide6.QtWidgets import QApplication

from dubeditor.engines.catalogue import added_models
from dubeditor.engines.engine import Device
from tests.engines.fairseq_files import ORACLE
from tests.engines.mock_hub import marian_files, mock_hub
from tools.generated_marian import write_marian


def row_of(manager):
    item = manager.tree.currentItem()
    return [item.text(place) for place in range(item.columnCount())]


def wait_for(user, manager):
    user.qtbot.waitUntil(lambda: not manager.errand.running, timeout=60_000)


def test_download_and_remove(user, tmp_path, monkeypatch):
    def work(manager):
        name, pair, state, _, licence, _ = row_of(manager)
        assert (name, pair, state) == ("opus-mt-en-de", "en→de", "not downloaded")
        assert licence == "CC-BY-4.0"
        user.press("Alt+D")
        user.qtbot.waitUntil(lambda: manager.errand.running)
        wait_for(user, manager)
        assert row_of(manager)[2] == "ready"
        assert not manager.download.isEnabled()
        user.expect_dialogs(lambda _: user.press("Return"))
        manager.remove.click()
        assert row_of(manager)[2] == "not downloaded"

    with mock_hub(tmp_path / "cache", monkeypatch) as hub:
        hub.repositories = {"Helsinki-NLP/opus-mt-en-de": marian_files()}
        user.expect_dialogs(work)
        user.press("Ctrl+Shift+D")
        assert any("pytorch_model.bin" in path for _, path, _ in hub.requests)


def test_a_failed_download_says_why_and_a_stalled_one_stops(user, tmp_path, monkeypatch):
    def work(manager):
        manager.download.click()
        wait_for(user, manager)
        assert "the hub answered 403" in manager.remark.text()
        hub.repositories = {"Helsinki-NLP/opus-mt-en-de": marian_files()}
        hub.stalls_on = "pytorch_model.bin"
        manager.download.click()
        user.qtbot.waitUntil(hub.stalled.is_set, timeout=30_000)
        manager.stop.click()
        QApplication.processEvents()
        assert (manager.remark.text(), row_of(manager)[2]) == ("Stopped.", "not downloaded")

    with mock_hub(tmp_path / "cache", monkeypatch) as hub:
        user.expect_dialogs(work)
        user.press("Ctrl+Shift+D")


def test_add_a_folder_and_choose_a_device(user, tmp_path):
    folder = tmp_path / "house"
    write_marian(folder, [f"{a}{b} und {b}{a}." for a in ascii_letters for b in "aeiou"], words=90)

    def work(manager):
        user.expect_dialogs(user.save_as(folder), lambda _: user.press("Return"))
        manager.add.click()
        wait_for(user, manager)
        assert manager.remark.text() == "house is now the first choice for en→de."
        user.activate(manager)
        manager.device.setFocus()
        user.press("Down")

    user.expect_dialogs(work)
    user.press("Ctrl+Shift+D")
    assert [model.folder for model in added_models()] == [str(folder)]
    assert user.window.preferences.choice(Device.AUTO) is Device.CPU


def test_add_a_fairseq_checkpoint_beside_the_bundled_model(user):
    checkpoint = ORACLE / "tiny_fconv.pt"

    def work(manager):
        manager.tree.setCurrentItem(manager.tree.topLevelItem(1))
        assert row_of(manager)[0] == "bundled-en-es"
        assert not (manager.remove.isEnabled() or manager.download.isEnabled())
        user.expect_dialogs(user.save_as(checkpoint), lambda _: user.press("Return"))
        manager.add_checkpoint.click()
        wait_for(user, manager)
        assert manager.remark.text() == "tiny_fconv is now the first choice for en→es."

    user.window.preferences.set("target_language", "es")
    user.expect_dialogs(work)
    user.press("Ctrl+Shift+D")
    assert [model.folder for model in added_models()] == [str(checkpoint.resolve())]
