"""Saved copies and comparisons, on the saved pages."""

import textwrap

import pytest
from support.copies import copy_html, placeless

from klausel.analysis import analyze
from klausel.compare import compare
from klausel.formats import read_bytes, read_text
from klausel.segment.typesetting import set_lines

pytestmark = pytest.mark.quality


@pytest.fixture(scope="module")
def reports(data, models):
    paths = [path for files in ("terms/*.html", "pdf/*.pdf", "versions/*.md") for path in data.glob(f"pages/{files}")]
    assert len(paths) > 80
    return {path.stem: analyze(read_bytes(path.read_bytes(), name=path.name), models) for path in sorted(paths)}


def test_each_copy_reads_back_as_its_source(reports, models):
    read_back = {name: analyze(read_bytes(copy_html(report).encode()), models) for name, report in reports.items()}
    assert [name for name, report in reports.items() if placeless(read_back[name]) != placeless(report)] == []


def test_wrapping_a_page_as_plain_text_changes_nothing(reports, models):
    def wrapped(report):
        lines = (textwrap.fill(line.text, 66, break_long_words=False) for line in set_lines(report.clauses))
        return analyze(read_text("\n\n".join(lines)), models, force=True)

    pages = {name: report for name, report in reports.items() if "-t" in name[:4]}
    changed = [name for name, report in pages.items() if compare(report, wrapped(report)).changes]
    assert len(pages) > 50 and len(changed) <= 2, changed


@pytest.mark.parametrize(
    ("shop", "marked"),
    [("bitwarden", []), ("flickr", ["18"]), ("brave", ["personal data"]), ("wix", ["July 9, 2026"])],
)
def test_real_versions(reports, shop, marked):
    changes = compare(*(report for name, report in reports.items() if name.startswith(shop))).changes
    added = {piece.text for change in changes for piece in change.pieces if piece.kind == "added"}
    assert added >= set(marked) and bool(changes) == bool(marked) and len(changes) < 15
