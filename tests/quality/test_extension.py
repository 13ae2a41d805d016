"""The extension on the saved pages, each under the path that it had on its site."""

import json
import re
from urllib.parse import quote, urljoin

import pytest
from support.browser import browser, letters, lines_of, server, shared_browser, shop, wiretap

from klausel.analysis import analyze
from klausel.formats import read_bytes
from klausel.install.extension import extension_folder, read_manifest
from klausel_training import links
from klausel_training.browser_rig import SAVED_PAGE_HEADERS

__all__ = ["browser", "server", "shared_browser", "shop", "wiretap"]
pytestmark = pytest.mark.quality

ABSOLUTE_LINK = re.compile(rb"""(?<=href=["'])(?:https?:)?//""")
# Each system's checkout, and the terms by its checkbox.
SYSTEMS = {
    "jtl": ("/Bestellvorgang", "/AGB"),
    "opencart3": (
        "/index.php?route=checkout/checkout",
        "/index.php?route=information/information/agree&information_id=5",
    ),
    "opencart4": (
        "/index.php?route=checkout/checkout",
        "/index.php?route=information/information.info&language=en-gb&information_id=2",
    ),
    "zencart": ("/index.php?main_page=checkout_payment", "/index.php?main_page=conditions"),
    "woocommerce-blocks": ("/checkout/", "/terms-and-conditions/"),
    "woocommerce-classic": ("/checkout/", "/terms-and-conditions/"),
    "woocommerce-germanized-classic": ("/checkout/", "/agb/"),
}


@pytest.fixture
def visit(data, browser, shop, wiretap):
    """Loads the saved pages that `wanted` picks, one after the other in one tab."""
    tab = browser.open("about:blank")

    def pages(wanted):
        for entry in filter(wanted, json.loads((data / "pages" / "manifest.json").read_text(encoding="utf-8"))):
            content = (data / "pages" / entry["file"]).read_bytes()
            # Terms have to be recognised by their content alone.
            path = "/page" if entry["file"].startswith("terms/") else "/" + quote(entry["origin"].partition(":")[2])
            if entry["kind"] == "checkout":  # its links are followed, and none may lead to the real site
                content = ABSOLUTE_LINK.sub(shop.url("/elsewhere/", "other.test").encode(), content)
            wiretap.latest.clear()
            tab.page.goto(shop.put(path, content, headers=SAVED_PAGE_HEADERS), wait_until="domcontentloaded")
            yield entry, content, tab

    return pages


def passes(tab, question):
    """What a gate says, asked in the page itself, so that a "no" needs no waiting."""
    scripts = read_manifest(extension_folder())["content_scripts"][0]["js"]
    source = ";".join((extension_folder() / name).read_text(encoding="utf-8") for name in scripts[:-1])
    return tab.page.evaluate(f"() => {{ {source}; return Boolean({question}); }}")


def answer_at(path, tab, wiretap):
    return tab.until(lambda: wiretap.latest.get(path))


def test_the_extension_highlights_the_text_that_the_command_line_reads(visit, wiretap, models):
    """The server sees only a part of the page, and may judge a line at its edge differently."""
    same, shares = 0, []
    for entry, content, tab in visit(lambda entry: entry["file"].startswith("terms/")):
        expected = analyze(read_bytes(content, "text/html"), models, prefer="en").clauses
        assert passes(tab, "klauselGate.presentation()"), entry["file"]
        found = [clause["text"] for clause in answer_at("/v1/analyze", tab, wiretap)["clauses"]]
        assert len(tab.until(tab.tints)) >= len(found), entry["file"]
        assert not tab.has("glance"), entry["file"]
        same += found == [clause.text for clause in expected]
        lines, read = (
            [letters(line) for clause in expected for line in clause.text.split("\n")],
            letters("".join(found)),
        )
        shares.append(sum(len(line) for line in lines if line in read) / sum(map(len, lines)))
    print(f"{same} of {len(shares)} pages give the same clauses; the least share of the text is {min(shares):.3f}")
    assert same >= 58
    assert min(shares) >= 0.97


def terms_address(tab):
    """No page of the shop is served, so the sidebar lists the terms as not read, with their link."""
    tab.until(lambda: tab.has("glance"))
    tab.click_toolbar()
    sidebar = tab.sidebar("no_terms")
    tab.until(lambda: not lines_of(sidebar, "reading").count())
    return lines_of(sidebar, "not_read").locator("a").first.get_attribute("href")


def test_checkouts_with_a_real_link_get_a_button_that_leads_there(visit, shop, wiretap):
    with_link = 0
    for entry, _, tab in visit(lambda entry: entry["kind"] == "checkout"):
        assert answer_at("/v1/links", tab, wiretap)["checkout"], entry["file"]
        if entry["terms_href"] not in ("#", None):
            with_link += 1
            expected = urljoin(tab.page.url, entry["terms_href"]).rstrip("/")
            assert terms_address(tab).partition("#")[0].rstrip("/") == expected, entry["file"]
    assert with_link == 11


def test_real_shop_systems_get_a_button_and_send_nothing_of_the_shopper(data, browser, shop, wiretap):
    page = browser.context.new_page()
    for name, (path, terms) in SYSTEMS.items():
        saved = (data / "pages" / "systems" / f"{name}-checkout.html").read_text(encoding="utf-8")
        # Without its style sheet, a closed modal would be open.
        html = re.sub(r"http://\w+\.test:\d+", shop.url(""), saved) + "<style>.modal { display: none }</style>"
        tab = browser.open(shop.put(path, html, headers=SAVED_PAGE_HEADERS), page)
        assert tab.inside("glance", "box => box.className") == "by-link", name
        tab.click_toolbar()
        tab.until(lambda terms=terms: terms in shop.paths())
        shop.requests.clear()
    assert not re.search("Musterfrau|Lindenweg|erika@", "".join(wiretap.sent()))


def test_other_pages_cause_no_request(visit, wiretap):
    for entry, _, tab in visit(lambda entry: entry["file"].startswith("other/") and entry["kind"] != "checkout"):
        assert not passes(tab, "klauselCheckoutGate.mayBeCheckout()"), entry["file"]
        if passes(tab, "klauselGate.presentation()"):
            tab.settle()
    assert wiretap.sent() == []


def test_addresses_of_held_out_shops(data):
    figures = links.evaluate(data / "corpora")
    assert figures["precision"] >= 0.99
    assert figures["recall"] >= 0.90
