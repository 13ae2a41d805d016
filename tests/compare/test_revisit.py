"""Which kept copy a later visit is compared with."""

import pytest
from msgspec.structs import astuple
from support.copies import FIXTURES, sources_of

from klausel.checkout.merge import merge
from klausel.compare.revisit import DigestedSource, KeptCopy, RevisitRequest, revisits
from klausel.render.saved_copy import CopyRequest, MissedDocument, saved_copy

SELLER = "<p>Ihr Vertragspartner ist die Teestube Nordlicht GmbH, Hafenweg 3, 24103 Kiel.</p>"
AGB = (FIXTURES / "agb.html").read_text(encoding="utf-8").replace("</ol>", f"</ol>{SELLER}")
RETURNS = (FIXTURES / "returns.txt").read_text(encoding="utf-8")
SHORTER = AGB.replace("binnen 30", "binnen 14")
RIVAL = SHORTER.replace("Teestube Nordlicht", "Kaffeehaus Südwind")
HERE = "https://shop.test/agb"


@pytest.fixture
def visit(read, models):
    def page(documents, digest):
        report = merge([read(text) for text in documents.values()]).report
        return report, tuple(DigestedSource(*astuple(source), digest) for source in sources_of(report, *documents))

    def visit(now, *earlier, digest=""):
        kept = (saved_copy(CopyRequest(*page(one, digest), "en", (MissedDocument("Versand"),))) for one in earlier)
        request = RevisitRequest(tuple(KeptCopy(copy.html, copy.sources) for copy in kept), *page(now, digest))
        return [(one.copy, one.sources, one.comparison.verdict) for one in revisits(request, models).revisits]

    return visit


@pytest.mark.parametrize(
    ("address", "text", "verdict"),
    [
        ("http://www.shop.test/agb/?utm_source=mail", AGB, "unchanged"),
        (HERE, SHORTER, "changed"),
        (HERE, RIVAL, "changed"),
        ("https://shop.test/checkout/confirm", SHORTER, "changed"),
        ("https://pay.shop.test/checkout", AGB, "unchanged"),
        ("https://shop.test/legal/agb", SHORTER, "changed"),
        ("https://shop.test/suedwind/agb", RIVAL, None),
        ("https://shop.test/checkout", RIVAL, None),
        ("https://other.test/agb", AGB, None),
        (HERE, RETURNS, None),
    ],
)
def test_only_the_same_shops_same_document_is_compared(visit, address, text, verdict):
    assert visit({address: text}, {HERE: AGB}) == ([(0, (0,), verdict)] if verdict else [])


def test_each_document_meets_the_newest_copy_that_has_it(visit):
    checkout = {HERE: SHORTER, "https://shop.test/returns": RETURNS}
    assert visit(checkout, {HERE: AGB}, checkout) == [(0, (0,), "changed"), (1, (1,), "unchanged")]
    assert visit({"https://shop.test/returns": RETURNS}, checkout) == [(0, (0,), "unchanged")]


def test_the_same_page_is_unchanged_whatever_a_newer_model_takes_from_it(visit):
    read_further = {HERE: AGB.replace("</main>", "<p>Wir liefern auch an Packstationen und Filialen.</p></main>")}
    assert visit(read_further, {HERE: AGB}) == [(0, (0,), "changed")]
    assert visit(read_further, {HERE: AGB}, digest="same") == [(0, (0,), "unchanged")]
