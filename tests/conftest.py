import pytest

from klausel.analysis import Models


@pytest.fixture(scope="session")
def models():
    """The shipped models."""
    return Models.load()


def pytest_collection_modifyitems(items):
    """The folders with long files start first, so that no worker is left alone with one at the end."""
    turns = {"quality": 0, "training": 1, "browser": 2}
    items.sort(key=lambda item: turns.get(item.path.parent.name, len(turns)))
