import pytest

from klausel.models import Models


@pytest.fixture(scope="session")
def models():
    """The shipped models."""
    return Models.load()
