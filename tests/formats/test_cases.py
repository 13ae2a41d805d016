"""However the terms were saved or marked up, the report is that of the clean file."""

import pytest

from klausel.analysis import analyze
from klausel.formats import ink, read_bytes
from klausel.formats.html import build_tree
from klausel.formats.page import clean

AS_CLEAN = """br-in-sentence.html custom-inline-element.html flex-gap.html hidden-old-text.html hidden-tooltip.html
struck-out.html sup-footnote.html""".split()
AS_CLEAN_LONG = """latex-umlauts.pdf libreoffice-hyphen.pdf mail-greeting.eml mail-latin9.eml mail-pdf-attachment.eml
markdown-emphasis.md off-page-text.pdf own-copy.html printed-header.pdf printed-two-columns.pdf saved-iframe.mhtml
sup-footnote.pdf terms.xml""".split()


@pytest.fixture(scope="module")
def report(case, models):
    return lambda name: analyze(read_bytes(case(name), name=name), models)


def gist(report):
    texts = [clause.text.replace("Euro", "€") for clause in report.clauses]
    return report.is_terms, report.unread, texts, {(fact.id, fact.value) for fact in report.facts}


@pytest.mark.parametrize("name", AS_CLEAN + AS_CLEAN_LONG)
def test_as_the_clean_file(report, name):
    expected, count = (report("clean.html"), 4) if name in AS_CLEAN else (report("clean-long.txt"), 10)
    assert len(expected.clauses) == count and expected.facts
    assert gist(report(name)) == gist(expected)


def test_a_span_counts_the_pages_own_text(report, case):
    source = ink(clean(build_tree(case("struck-out.html").decode()).root.text()))
    clause = report("struck-out.html").clauses[2]
    assert clause.edits == ((len("DieLieferzeitbeträgt"), len("10Werktage"), 0),)
    assert source[slice(*clause.span)] == ink(clause.text.replace("beträgt", "beträgt 10 Werktage"))


def test_a_partly_scanned_file_says_so(report):
    found = report("half-scanned.pdf")
    assert (len(found.clauses), [part.detail for part in found.unread]) == (6, ["2"])


def test_a_row_is_a_clause(case, models):
    table = "<table><tr><th>Land<th>Kosten<tr><td>Deutschland<td>4,90 €<tr><td>Schweiz<td>19,90 €</table><h2>§ 5"
    found = analyze(read_bytes(case("clean.html").decode().replace("<h2>§ 5", table).encode()), models)
    assert [clause.text for clause in found.clauses[2:4]] == [
        "Land: Deutschland | Kosten: 4,90 €",
        "Land: Schweiz | Kosten: 19,90 €",
    ]
