from pathlib import Path

import pytest
from hypothesis import settings

import dubeditor.engines.neural  # noqa: F401  # it has to set torch up before a test imports it

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    """Public data that lives beside the checkout."""
    if not SHARED_DATA.is_dir():
        pytest.skip("../shared/data is not there")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def dubeditor_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DUBEDITOR_HOME", str(home))
    return home
