"""The extension on the saved pages, each under the path that it had on its site."""

import json
from urllib.parse import quote, urljoin

import pytest
from support.browser import browser, letters, server, shared_browser, shop, wiretap

from klausel.analysis import analyze
from klausel.formats import read_bytes
from klausel.install.extension import extension_folder
from klausel_training import links
from klausel_training.browser_rig import SAVED_PAGE_HEADERS

__all__ = ["browser", "server", "shared_browser", "shop", "wiretap"]
pytestmark = pytest.mark.quality


@pytest.fixture
def visit(data, browser, shop, wiretap):
    """Loads the saved pages that `wanted` picks, one after the other in one tab."""
    tab = browser.open("about:blank")

    def pages(wanted):
        for entry in filter(wanted, json.loads((data / "pages" / "manifest.json").read_text(encoding="utf-8"))):
            content = (data / "pages" / entry["file"]).read_bytes()
            # Terms have to be recognised by their content alone.
            path = "/page" if entry["file"].startswith("terms/") else "/" + quote(entry["origin"].partition(":")[2])
            wiretap.latest.clear()
            tab.page.goto(shop.put(path, content, headers=SAVED_PAGE_HEADERS), wait_until="domcontentloaded")
            yield entry, content, tab

    return pages


def gate_answers(tab, question):
    source = (extension_folder() / "content" / "boot" / "gate.js").read_text(encoding="utf-8")
    return tab.page.evaluate(f"() => {{ {source}; return klauselGate.{question}(() => {{}}); }}")


def answer_at(path, tab, wiretap):
    return tab.until(lambda: wiretap.latest.get(path))


def test_the_extension_highlights_the_clauses_of_the_command_line(visit, wiretap, models):
    differing = []
    for entry, content, tab in visit(lambda entry: entry["file"].startswith("terms/")):
        expected = analyze(read_bytes(content, "text/html"), models, prefer="en").clauses
        assert gate_answers(tab, "mayBeTerms"), entry["file"]
        found = answer_at("/v1/analyze", tab, wiretap)["clauses"]
        if [clause["text"] for clause in found] != [clause.text for clause in expected]:
            differing.append(entry["file"])
        if found and tab.until(tab.tinted) != sorted(letters(clause["text"]) for clause in found):
            differing.append(f"{entry['file']} (painted)")
        assert not tab.has("glance"), entry["file"]
    assert differing == []


def test_checkouts_with_a_real_link_get_a_button_that_leads_there(visit, wiretap):
    with_link = 0
    for entry, _, tab in visit(lambda entry: entry["kind"] == "checkout"):
        directions = answer_at("/v1/links", tab, wiretap)
        assert directions["checkout"], entry["file"]
        leading_away = [link["href"] for link in directions["links"] if link["href"] and link["kind"] == "terms"]
        if entry["terms_href"] in ("#", None):
            assert leading_away == [], entry["file"]
            continue
        with_link += 1
        assert leading_away[0].partition("#")[0].rstrip("/") == urljoin(tab.page.url, entry["terms_href"]).rstrip("/")
        tab.until(lambda tab=tab: tab.has("glance"))
    assert with_link == 11


def test_other_pages_get_no_button_and_few_cause_a_request(visit, wiretap):
    asking = []
    for entry, _, tab in visit(lambda entry: entry["file"].startswith("other/") and entry["kind"] != "checkout"):
        if gate_answers(tab, "mayBeCheckout"):
            assert not answer_at("/v1/links", tab, wiretap)["checkout"], entry["file"]
            asking.append(entry["kind"])
        elif gate_answers(tab, "mayBeTerms"):
            asking.append(entry["kind"])
    assert not {"home", "product"} & set(asking)
    assert len(asking) <= 9, asking


def test_addresses_of_held_out_shops(data):
    figures = links.evaluate(data / "corpora")
    assert figures["precision"] >= 0.99
    assert figures["recall"] >= 0.90
