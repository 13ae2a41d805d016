import pytest

from klausel.analysis import analyze
from klausel.compare import compare
from klausel.formats import read_bytes


@pytest.fixture(scope="session")
def read(models):
    def read(content):
        return analyze(read_bytes(content if isinstance(content, bytes) else content.encode()), models, force=True)

    return read


@pytest.fixture(scope="session")
def compared(read):
    return lambda old, new: compare(read(old), read(new))
