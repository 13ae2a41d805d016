import pytest

from klausel.analysis import Models


@pytest.fixture(scope="session")
def models():
    """The shipped models."""
    return Models.load()
