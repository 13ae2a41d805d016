"""A shopper is one click from paying."""

import pytest
from playwright.sync_api import expect
from support.browser import SYSTEMS, checkout, document, fixture_text, shop_system


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_button_shows_the_terms_and_leaves_the_checkout_alone(browser, shop, wiretap, terms, system):
    path, *linked = SYSTEMS[system]
    tab = browser.open(shop_system(shop, system, terms))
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
    is_on_top = """button => {
      const {x, y} = button.getBoundingClientRect();
      return button.contains(document.elementFromPoint(x + 9, y + 9));
    }"""
    assert tab.page.locator("#order").evaluate(is_on_top)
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


def test_a_modal_that_the_shopper_opens_is_read(browser, shop, wiretap, terms, plain_clauses):
    tab = browser.open(shop.put("/kasse", checkout("#")))
    tab.until(lambda: tab.has("glance"))
    tab.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", f"<div role=dialog>{terms}</div>")
    tab.sidebar()
    assert tab.tinted() == plain_clauses
    assert "Musterfrau" not in "".join(wiretap.sent())


def test_only_the_scrolling_box_is_sent(browser, shop, wiretap, terms, plain_clauses):
    review = f"<div><p>An Erika Musterfrau</p><div style='height:150px; overflow:auto'>{terms}</div></div>"
    tab = browser.open(shop.put("/kasse", checkout("#", review)))
    tab.until(lambda: tab.tinted() == plain_clauses)
    assert "Musterfrau" not in "".join(wiretap.sent())


@pytest.mark.parametrize("extra", ["<address>Teestube, Am Markt 1</address>", "<input type=submit value=Drucken>"])
def test_the_sellers_address_or_a_field_does_not_hide_the_terms_in_a_box(browser, shop, terms, extra):
    box = f"<div role=dialog><h2>AGB</h2><div>{terms.replace('</section>', extra + '</section>', 1)}</div></div>"
    tab = browser.open(shop.put("/kasse", checkout("#", box)))
    tab.until(lambda: "unser Eigentum" in "".join(tab.tints()))


@pytest.mark.parametrize("style", ["", "height:200px; overflow:auto"])
def test_neither_the_address_beside_fine_print_nor_a_greeting_is_sent(browser, shop, wiretap, style):
    review = f"""<a href=/konto>Hallo, Erika</a><a href=mailto:erika@recht.example>erika@recht.example</a>
      <div style='{style}'><h2>Lieferadresse</h2>Erika Musterfrau
      <p>Mit Ihrer Bestellung geben Sie ein verbindliches Angebot ab. Der Kaufvertrag kommt mit unserer Mail zustande.
      <p>Der Kaufpreis ist sofort fällig. Die Ware bleibt bis zur vollständigen Zahlung unser Eigentum.
      <p>Die Kosten der Rücksendung tragen Sie selbst, wenn Sie die Ware nicht behalten möchten.
      <p>Rechnung an Erika Musterfrau</div>"""
    tab = browser.open(shop.put("/kasse", checkout("/agb", review)))
    assert "unser Eigentum" in tab.until(lambda: wiretap.sent("/v1/analyze"))[0]
    assert "erika" not in "".join(wiretap.sent()).lower()


CONSENT = "<label><input type=checkbox> Ich habe die <a href=/agb>AGB</a> gelesen.</label>"
FOOTER = "<footer><a href=/agb>AGB</a></footer>"
OWN_DESIGNS = {
    "/checkout_payment.php": f"<form>{CONSENT}<input type=submit value=Weiter></form>",
    "/cart-page": FOOTER,
    "/image-button": f"<form>{CONSENT}<input type=image alt=Kaufen></form>",
    "/input-button": f"<input type=button value='Zahlungspflichtig bestellen'>{FOOTER}",
    "/no-form": f"<div><div>{CONSENT}</div><button>Jetzt kaufen</button></div>",
    "/pay-button": f"<button>Pay €24.90</button>{FOOTER}",
    "/framed": "<a href=# data-target=#m>AGB</a><p id=m hidden><iframe data-src=/7></iframe></p><button>Pay</button>",
    "/popup": """<a href=# onclick="window.open('/agb.html', 'w')">AGB</a><button>Kauf abschließen</button>""",
}


def test_checkouts_of_a_shops_own_design_get_the_button(browser, shop):
    page = browser.context.new_page()
    for path, body in OWN_DESIGNS.items():
        browser.open(shop.put(path, document(f"<p>24,90 €</p>{body}")), page)
        expect(page.locator("[data-klausel=glance]"), path).to_be_attached()


def test_a_product_with_a_review_form_and_a_newsletter_causes_no_request(browser, shop, wiretap):
    review = f"<form><input><input type=radio><input type=radio>{CONSENT}<button>Bewertung senden</button></form>"
    newsletter = f"<form><input type=email>{CONSENT}<button>Abonnieren</button></form>"
    browser.open(
        shop.put("/tee", document(f"<div>6 € <button>Jetzt kaufen</button>{review}{newsletter}</div>"))
    ).settle()
    assert wiretap.requests == []


def test_neither_a_sentence_is_squeezed_nor_a_banner_moved_onto_the_order_button(browser, shop, terms):
    shop.put("/agb", document(terms))
    body = f"""<div style='display:flex'>{CONSENT}</div>
      <button style='position:fixed; inset:auto 0 0; height:60px'>Zahlungspflichtig bestellen</button>
      <aside style='position:fixed; inset:auto 0 100px; height:60px'>Cookies</aside>"""
    page = browser.context.new_page()
    page.set_viewport_size({"width": 420, "height": 800})
    tab = browser.open(shop.put("/kasse", document(body)), page)
    assert tab.box("glance")["top"] > page.locator("label").bounding_box()["y"] + 15
    tab.press("glance")
    tab.until(lambda: [page.locator(name).bounding_box()["y"] for name in ("aside", "button")] == [240, 340])


def test_the_button_stands_after_the_checkbox_that_accepts_the_terms(browser, shop):
    body = """<form><div><input type=checkbox id=trade><label for=trade>Ich bin Händler</label>
        <small>(siehe <a href=/agb/#handel>AGB</a>)</small></div>
      <div style='text-align:right'><label for=agree>Ich akzeptiere die <a href=/agb>AGB</a></label>
        <input type=checkbox id=agree style='float:right'></div><button>Zahlungspflichtig bestellen</button></form>"""
    tab = browser.open(shop.put("/kasse", document(body)))
    expect(tab.page.locator("label + #agree + [data-klausel=glance]")).to_be_attached()


def test_the_keyboard_sends_no_order_and_returns_to_the_button(browser, shop, terms):
    shop.put("/agb", document(terms))
    script = "<script>document.forms[0].onkeydown = ({key}) => key === 'Enter' && fetch('/order')</script>"
    tab = browser.open(shop.put("/kasse", checkout("/agb", script)))
    tab.inside("glance", "box => box.querySelector('button').focus()")
    tab.page.keyboard.press("Enter")
    tab.close_sidebar()
    assert tab.inside("glance", "box => box.matches(':focus-within')")
    assert shop.paths() == ["/kasse", "/agb"]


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
