"""A shopper is one click from paying."""

import pytest
from playwright.sync_api import expect
from support.browser import checkout, document, fixture_text

# Where each system has its checkout, and its terms and withdrawal notice if they are pages of their own.
SYSTEMS = {
    "shopware": ("/checkout/confirm", "/widgets/cms/0a1", "/widgets/cms/0a2"),
    "jtl": ("/Bestellvorgang",),
    "woocommerce": ("/kasse/", "/?page_id=11", "/?page_id=12"),
    "shopify": ("/checkouts/cn/1a2b", "/policies/terms-of-service", "/policies/refund-policy"),
    "magento": ("/checkout/",),
    "prestashop": ("/bestellung", "/content/3-allgemeine-nutzungsbedingungen", "/content/6-widerrufsrecht"),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_button_shows_the_terms_and_leaves_the_checkout_alone(browser, shop, wiretap, terms, system):
    path, *linked = SYSTEMS[system]
    withdrawal = fixture_text("widerruf.html")
    for address, text in zip(linked, (terms, withdrawal), strict=False):
        shop.put(address, document(text))
    body = fixture_text(f"checkouts/{system}.html").format(terms=terms, withdrawal=withdrawal)
    tab = browser.open(shop.put(path, document(body)))
    tab.page.fill("#note", "Bitte klingeln")
    assert tab.inside("glance", "box => box.className") == ("corner" if system == "shopify" else "by-link")
    assert shop.paths() == [path]
    assert not tab.has("sidebar")

    tab.press("glance")
    sidebar = tab.sidebar()
    expect(sidebar.locator("[data-fact=delivery_days]")).to_contain_text("5")
    expect(sidebar.locator("[data-fact=withdrawal_days]")).to_contain_text("14")
    assert sorted(shop.paths()) == sorted([path, *linked])
    assert tab.page.input_value("#note") == "Bitte klingeln"
    assert tab.page.locator(":checked").count() == 0
    assert tab.page.locator("#order").evaluate(
        "button => { const {x, y} = button.getBoundingClientRect(); "
        "return button.contains(document.elementFromPoint(x + 9, y + 9)); }"
    )
    assert not any(private in sent for sent in wiretap.sent() for private in ("Musterfrau", "Lindenweg", "klingeln"))


def test_terms_withdrawal_and_shipping_give_one_card(browser, shop, terms):
    for name in ("agb", "widerruf", "versand"):
        shop.put(f"/{name}", document(fixture_text(f"{name}.html")))
    footer = "<footer><a href=/widerruf>Widerruf</a> <a href=/versand>Versandkosten</a></footer>"
    tab = browser.open(shop.put("/kasse", checkout("/agb", footer)))
    tab.press("glance")
    sidebar = tab.sidebar()
    expect(sidebar.locator("[data-fact=withdrawal_days]")).to_contain_text("14")
    expect(sidebar.locator("[data-fact=free_shipping_from]")).to_contain_text("40")
    delivery = sidebar.locator("[data-fact=delivery_days]")
    expect(delivery).to_contain_text("5")
    expect(delivery).to_contain_text("9")  # the shipping page contradicts the terms


def test_a_clause_opens_in_its_own_page(browser, shop, terms):
    browser.configure(automatic=False)
    shop.put("/agb", document(f"<div style='height:2000px'></div>{terms}"))
    tab = browser.open(shop.put("/kasse", checkout("/agb")))
    tab.click_toolbar()
    sidebar = tab.sidebar()
    sidebar.locator("[data-topic='group/delivery'] input").first.check()
    with browser.context.expect_page() as opened:
        sidebar.locator(".clause", has_text="Die Lieferzeit beträgt").locator(".icon-button").click()
    own_page = browser.tab(opened.value)
    own_page.until(lambda: "Die Lieferzeit beträgt" in own_page.marked("current"))
    expect(own_page.page.get_by_text("Die Lieferzeit beträgt")).to_be_in_viewport()


def test_a_link_to_nowhere_gets_no_button_until_its_modal_is_there(browser, shop, wiretap, terms, plain_clauses):
    tab = browser.open(shop.put("/kasse", checkout("#")))
    tab.until(lambda: wiretap.sent("/v1/links"))
    tab.settle()
    assert not tab.has("glance")
    tab.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", f"<div role=dialog>{terms}</div>")
    tab.sidebar()
    assert tab.tinted() == plain_clauses
    assert tab.has("glance")
    assert "Musterfrau" not in "".join(wiretap.sent())


def test_a_closed_modal_is_listed_in_the_sidebar_and_opened_by_its_own_link(browser, shop, terms):
    modal = (
        f"<div id=modal hidden style='position:fixed; inset:10%; overflow:auto; background:white'>{terms}</div>"
        "<script>document.links[0].onclick = () => { modal.hidden = false; }</script>"
    )
    tab = browser.open(shop.put("/kasse", checkout("#", modal)))
    tab.press("glance")
    sidebar = tab.sidebar()
    sidebar.locator("[data-topic='group/delivery'] input").first.check()
    clause = sidebar.locator(".clause", has_text="Die Lieferzeit beträgt")
    expect(clause).to_be_visible()
    expect(tab.page.locator("#modal")).to_be_hidden()
    clause.locator(".icon-button").click()
    expect(tab.page.get_by_text("Die Lieferzeit beträgt")).to_be_in_viewport()
    assert tab.page.locator(":checked").count() == 0
    assert shop.paths() == ["/kasse"]


def test_only_the_scrolling_box_is_sent(browser, shop, wiretap, terms, plain_clauses):
    review = f"<div><p>An Erika Musterfrau</p><div style='height:150px; overflow:auto'>{terms}</div></div>"
    tab = browser.open(shop.put("/kasse", checkout("#", review)))
    tab.until(lambda: tab.tinted() == plain_clauses)
    assert "Musterfrau" not in "".join(wiretap.sent())


def test_the_button_comes_back_when_the_checkout_is_rendered_again(browser, shop):
    tab = browser.open(shop.put("/kasse", checkout("/agb")))
    tab.until(lambda: tab.has("glance"))
    tab.page.evaluate(
        "const form = document.forms[0]; form.querySelector('[data-klausel]').remove(); form.outerHTML += ''"
    )
    tab.until(lambda: tab.has("glance"))


def test_the_corner_button_gives_way_to_the_order_button(browser, shop):
    body = "<button style='position:fixed; left:0; bottom:0; width:100%; height:80px'>Place order</button>"
    tab = browser.open(shop.put("/pay", document(f"{body}<footer><a href=/terms>Terms and conditions</a></footer>")))
    assert tab.box("glance")["bottom"] <= 720


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/products/basket", "<h1>Wicker picnic hamper</h1><p>£24</p>"),
        ("/actions/checkout", "<h1>actions/checkout</h1>"),
        ("/register", "<form><input><input type=date><input type=password><input type=checkbox>{link}</form>"),
    ],
)
def test_lookalikes_get_no_button(browser, shop, wiretap, path, body):
    link = "<p>I accept the <a href=/terms>Terms</a></p>" if "{link}" in body else "<a href=/terms>Terms</a>"
    tab = browser.open(shop.put(path, document(body.format(link=link) + link)))
    tab.until(lambda: wiretap.sent("/v1/links"))
    tab.settle()
    assert not tab.has("glance")
