import pytest

from klausel.formats import read_html
from klausel.segment.finder import find_terms


@pytest.fixture
def read(models):
    return lambda content, **options: find_terms(read_html(content), models.reader, **options)
