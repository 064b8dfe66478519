from pathlib import Path

import pytest

from dubeditor.engines.choosing import obtain
from dubeditor.paths import RESOURCES
from dubeditor.script.settings import EngineSettings
from tools.generated_marian import write_marian


@pytest.fixture(scope="session")
def t5_folder() -> Path:
    return obtain(EngineSettings("en", "de", "google-t5/t5-small"), lambda event: None)[1]


@pytest.fixture(scope="session")
def marian(tmp_path_factory):
    text = (RESOURCES / "demo" / "scene.en.srt").read_text(encoding="utf-8").splitlines()
    return lambda **layout: write_marian(tmp_path_factory.mktemp("marian"), text, **layout)
