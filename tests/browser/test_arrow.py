"""The arrow leads from a clause in the sidebar to the same clause as the shop shows it."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from support.browser import checkout, document, fixture_text, lines_of, shop_system

DELIVERY, RETURNS = "Die Lieferzeit beträgt", "Sie tragen die unmittelbaren Kosten"


def shows(tab, text):
    tab.until(lambda: text in tab.marked("current"))
    expect(tab.page.get_by_text(text).locator("visible=true")).to_be_in_viewport()


@pytest.mark.parametrize("system", ["jtl", "magento", "shopify"])
def test_it_opens_the_right_one_of_two_modals(browser, shop, terms, system):
    tab = browser.open(shop_system(shop, system, terms))
    tab.press("glance")
    expect(lines_of(tab.sidebar(), "reading")).to_have_count(0)
    for text, other in ((RETURNS, DELIVERY), (DELIVERY, RETURNS)):
        tab.follow_arrow(text)
        shows(tab, text)
        expect(tab.page.get_by_text(other).locator("visible=true")).to_have_count(0)
    assert tab.page.locator(":checked").count() == 0
    assert browser.context.pages[-1] == tab.page


def test_a_hidden_copy_of_linked_terms_opens_in_its_box(browser, shop, terms):
    shop.put("/agb", document(terms))
    box = f"<div id=box style='display:none; max-height:200px; overflow:auto'>{terms.partition('</h1>')[2]}</div>"
    tab = browser.open(shop.put("/kasse", checkout("/agb", box)))
    tab.press("glance")
    tab.follow_arrow(DELIVERY)
    shows(tab, DELIVERY)
    assert tab.page.locator("#box").bounding_box()["height"] == 200


@pytest.mark.parametrize("text", [DELIVERY, "Ab einem Bestellwert"])
def test_a_linked_document_opens_in_a_tab_even_if_it_has_no_title(browser, shop, text):
    browser.configure(automatic=False)
    for path, name in (("/3", "agb.html"), ("/7", "versand.html")):
        shop.put(path, "<div style='height:2000px'></div>" + fixture_text(name).partition("</h1>")[2])
    tab = browser.open(shop.put("/kasse", checkout("/3", "<footer><a href=/7>Versandkosten</a></footer>")))
    tab.click_toolbar()
    expect(lines_of(tab.sidebar(), "read")).to_have_text("Read: AGB · Versandkosten")
    with browser.context.expect_page() as opened:
        tab.follow_arrow(text)
    shows(browser.tab(opened.value), text)


def test_a_pdf_opens_at_the_clause_and_is_not_said_to_be_unreadable(browser, shop, pdf):
    shop.put("/agb.pdf", pdf, content_type="application/pdf")
    tab = browser.open(shop.put("/kasse", checkout("/agb.pdf")))
    tab.press("glance")
    with browser.context.expect_page() as opened:
        tab.follow_arrow(DELIVERY)
    viewer = browser.tab(opened.value)
    viewer.settle()
    assert f"search={DELIVERY}" in unquote(viewer.page.url)
    assert not viewer.has("sidebar")
