"""Saved copies and comparisons, on the saved pages."""

import pytest
from support.copies import copy_html, placeless

from klausel.analysis import analyze
from klausel.formats import read_bytes

pytestmark = pytest.mark.quality


@pytest.fixture(scope="module")
def reports(data, models):
    paths = [path for files in ("terms/*.html", "pdf/*.pdf", "versions/*.md") for path in data.glob(f"pages/{files}")]
    assert len(paths) > 80
    return {path.stem: analyze(read_bytes(path.read_bytes(), name=path.name), models) for path in sorted(paths)}


def test_each_copy_reads_back_as_its_source(reports, models):
    read_back = {name: analyze(read_bytes(copy_html(report).encode()), models) for name, report in reports.items()}
    assert [name for name, report in reports.items() if placeless(read_back[name]) != placeless(report)] == []
