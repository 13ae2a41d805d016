from uuid import uuid4

import pytest

from klausel.analysis import Models


@pytest.fixture(scope="session")
def models():
    """The shipped models."""
    return Models.load()


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path_factory):
    """No test sees, or replaces, the extension that the developer has built."""
    folder = tmp_path_factory.getbasetemp() / "data" / uuid4().hex
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder)


def pytest_collection_modifyitems(items):
    """The folders with long files start first, so that no worker is left alone with one at the end."""
    turns = {"quality": 0, "training": 1, "browser": 2}
    items.sort(key=lambda item: turns.get(item.path.parent.name, len(turns)))
