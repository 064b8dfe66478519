import queue
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from dubeditor.engines import choosing, fetching, loading
from dubeditor.engines.catalogue import Pair, add_model, find_model
from dubeditor.engines.downloads import cached_folder, delete_download
from dubeditor.engines.engine import Device
from dubeditor.engines.events import Loading
from dubeditor.engines.worker import Worker
from dubeditor.errors import DubError
from dubeditor.script.candidate import Request, Result
from dubeditor.script.settings import EngineSettings, Search
from tests.engines.mock_hub import marian_files, mock_hub, t5_files

OPUS = "Helsinki-NLP/opus-mt-en-de"
T5 = "google-t5/t5-small"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with mock_hub(tmp_path / "cache", monkeypatch) as server:
        yield server


def obtain(target="de", model=None, report=lambda event: None):
    model, folder, notice = choosing.obtain(EngineSettings("en", target, model), report)
    return model.name, {path.name for path in folder.iterdir()}, notice


def test_only_the_needed_files_are_downloaded(hub):
    hub.repositories = {OPUS: marian_files(), T5: t5_files()}
    assert obtain() == ("opus-mt-en-de", set(marian_files()) - {"tf_model.h5"}, "")
    assert obtain(model="t5-small")[1] == {"config.json", "spiece.model", "model.safetensors"}


def test_a_download_reports_progress_and_no_telemetry(hub):
    hub.repositories = {OPUS: marian_files()}
    events = []
    obtain(report=events.append)
    assert events[-1] == Loading("Downloading opus-mt-en-de", 6000, 6000)
    assert all(path.startswith(f"/{OPUS}/resolve/") for _, path, _ in hub.requests)
    assert not any("torch" in agent for _, _, agent in hub.requests)


def test_a_downloaded_model_starts_without_the_network(hub):
    hub.repositories = {OPUS: marian_files()}
    first = obtain()
    hub.requests.clear()
    assert obtain() == first
    assert hub.requests == []


def test_the_next_model_stands_in_and_the_first_is_left_alone_for_a_day(hub, monkeypatch):
    hub.repositories = {T5: t5_files()}
    assert "403 Forbidden" in obtain()[2]
    hub.repositories[OPUS] = marian_files()
    hub.requests.clear()
    name, _, notice = obtain()
    assert (name, hub.requests) == ("t5-small", [])
    assert all(fact in notice for fact in ("t5-small", OPUS, "403", "models get opus-mt-en-de"))
    monkeypatch.setattr(fetching, "RETRY_AFTER_S", -1)
    assert obtain()[::2] == ("opus-mt-en-de", "")


def test_with_nothing_at_hand_every_start_tries_again(hub):
    with pytest.raises(DubError, match=f"{OPUS}.*403.*{T5}.*403"):
        obtain()
    hub.repositories = {OPUS: marian_files()}
    assert obtain()[0] == "opus-mt-en-de"


def test_offline_the_model_at_hand_is_used(hub, monkeypatch):
    hub.repositories = {T5: t5_files()}
    obtain(model="t5-small")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    name, _, notice = obtain()
    assert name == "t5-small"
    assert "HF_HUB_OFFLINE" in notice


def test_a_hub_out_of_reach_is_named(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(DubError, match="connection to the hub failed"):
        obtain()


def test_the_bundled_model_serves_unasked_until_the_stronger_is_fetched(hub):
    hub.repositories = {"Helsinki-NLP/opus-mt-en-es": marian_files("en", "es")}
    name, _, notice = obtain("es")
    assert (name, hub.requests) == ("bundled-en-es", [])
    assert "Using bundled-en-es" in notice and "models get opus-mt-en-es" in notice
    assert obtain("es", "bundled-en-es")[2] == ""
    obtain("es", "opus-mt-en-es")
    assert obtain("es")[::2] == ("opus-mt-en-es", "")


def test_a_stronger_model_is_offered_only_in_place_of_the_bundled_one(hub, tmp_path):
    def offered(target="es", model=None, notice=""):
        stronger = choosing.stronger_model(EngineSettings("en", target, model), notice)
        return stronger and stronger.name

    hub.repositories = {"Helsinki-NLP/opus-mt-en-es": marian_files("en", "es")}
    notice = obtain("es")[2]
    assert offered() == offered(model="bundled-en-es") == "opus-mt-en-es"
    assert offered("de") is offered(model="opus-mt-en-es", notice=notice) is None
    obtain("es", "opus-mt-en-es")
    assert (offered(), offered(notice=notice)) == (None, "opus-mt-en-es")
    delete_download("Helsinki-NLP/opus-mt-en-es")
    add_model("house", tmp_path, Pair("en", "es"))
    assert offered() is None


@pytest.mark.parametrize("search", Search)
def test_only_the_fit_search_prefers_lips(monkeypatch, search):
    wrapped = []
    monkeypatch.setattr(loading, "_neural_engine", lambda *_: SimpleNamespace(device_name="CPU"))
    monkeypatch.setattr(loading, "LipSyncEngine", lambda engine, _: wrapped.append(engine))
    loading.load_engine(EngineSettings("en", "es", search=search), Device.CPU, lambda event: None)
    assert bool(wrapped) == (search is Search.FIT)


def test_a_named_model_has_no_stand_in(hub):
    hub.repositories = {T5: t5_files()}
    with pytest.raises(DubError, match="403"):
        obtain(model="opus-mt-en-de")


@pytest.mark.parametrize("stop", [Worker.cancel, Worker.close])
def test_an_interrupted_download_is_no_model_and_leaves_nothing_behind(hub, tmp_path, stop):
    hub.repositories, hub.stalls_on = {OPUS: marian_files()}, "pytorch_model.bin"
    events = queue.SimpleQueue()
    worker = Worker(events.put)
    worker.translate(EngineSettings("en", "de"), Device.CPU, [Request("Hello.", 2)])
    assert hub.stalled.wait(60)
    stop(worker)
    worker.close()
    assert all(isinstance(events.get(), Loading) for _ in range(events.qsize()))
    assert cached_folder(OPUS) is None
    hub.stalls_on = None
    assert "pytorch_model.bin" in obtain()[1]
    assert list(tmp_path.rglob("*.incomplete")) == []


def test_another_kind_of_model_is_refused_before_its_weights_are_fetched(hub):
    hub.repositories = {"some/bert": {**t5_files(), "config.json": b'{"model_type": "bert"}'}}
    with pytest.raises(DubError, match="neither a Marian"):
        obtain(model="some/bert")
    assert {path for _, path, _ in hub.requests} == {"/some/bert/resolve/main/config.json"}


def test_a_model_for_another_pair_is_refused(hub):
    hub.repositories = {"some/dutch": marian_files("en", "nl")}
    with pytest.raises(DubError, match="t5-small translates en→de, en→fr, en→ro, not en→es"):
        obtain("es", "t5-small")
    with pytest.raises(DubError, match="translates en→nl, not en→de"):
        obtain("de", "some/dutch")
    assert obtain("nl-BE", "some/dutch")[0] == "some/dutch"


def test_a_model_for_a_group_of_languages_is_left_to_the_engine(hub):
    hub.repositories = {"some/group": marian_files("en", "ROMANCE")}
    assert obtain("es", "some/group")[0] == "some/group"


def test_a_pair_without_a_model_says_what_to_do():
    with pytest.raises(DubError, match=r"en→ja.*--model"):
        obtain("ja")


def test_an_added_folder_that_is_gone_is_named(hub, tmp_path):
    hub.repositories = {OPUS: marian_files()}
    add_model("house", tmp_path / "gone", Pair("en", "de"))
    name, _, notice = obtain()
    assert name == "opus-mt-en-de"
    assert "the folder of house is gone" in notice


def test_a_download_can_be_deleted(hub):
    hub.repositories = {OPUS: marian_files(), T5: t5_files()}
    obtain(), obtain(model="t5-small")
    assert delete_download(OPUS)
    assert not delete_download(OPUS)
    assert fetching.local_folder(find_model(OPUS)) is None
    assert fetching.local_folder(find_model(T5))


def test_results_of_a_lesser_model_say_why_it_stood_in(hub, monkeypatch):
    engine = SimpleNamespace(
        device_name="CPU", translate=lambda requests: iter([[Result(r, ()) for r in requests]])
    )
    monkeypatch.setattr(loading, "_neural_engine", lambda *_: engine)
    hub.repositories = {T5: t5_files()}
    loaded = loading.load_engine(EngineSettings("en", "de"), Device.CPU, lambda event: None)
    [[result]] = loaded.translate([Request("Hello.", 2)])
    assert result.notice.startswith("Using t5-small, because")
