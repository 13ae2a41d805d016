import os
from pathlib import Path
from uuid import uuid4

import pytest

from klausel.analysis import Models


@pytest.fixture(scope="session")
def models():
    """The shipped models."""
    return Models.load()


@pytest.fixture(scope="session")
def data():
    """The folder that holds `corpora/` and `pages/`."""
    folder = Path(os.environ.get("KLAUSEL_DATA", "data")).resolve()
    if not (folder / "corpora").is_dir():
        pytest.fail(f"The quality floors need the corpora. {folder} has none: point KLAUSEL_DATA at their folder.")
    return folder


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path_factory):
    """No test sees, or replaces, the extension that the developer has built."""
    folder = tmp_path_factory.getbasetemp() / "data" / uuid4().hex
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder)


def pytest_collection_modifyitems(items):
    """The folders with long files start first, so that no worker is left alone with one at the end."""
    turns = {"quality": 0, "training": 1, "browser": 2}
    items.sort(key=lambda item: turns.get(item.path.parent.name, len(turns)))
