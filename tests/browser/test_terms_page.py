"""A shopper opens a terms page."""

import pytest
from playwright.sync_api import expect
from support.browser import document, fixture_text, letters

from klausel_training.browser_rig import SAVED_PAGE_HEADERS

ORDINARY = "<h1>Grüner Tee</h1><p>Mild und frisch, 6,90 €.</p><button>In den Warenkorb</button><a href='/agb'>AGB</a>"
FRENCH = (
    "<p>Les présentes conditions régissent toutes les ventes conclues sur notre site. Le client dispose d'un délai de "
    "quatorze jours pour exercer son droit de rétractation, et les frais de retour restent à sa charge.</p>"
)


def test_every_clause_is_highlighted_and_the_page_is_untouched(browser, shop, terms, plain_clauses):
    body = f"<nav><a href='/'>Start</a></nav><main>{terms}</main><footer>© Teestube</footer>"
    tab = browser.open(shop.put("/info", document(body), headers=SAVED_PAGE_HEADERS))
    expect(tab.sidebar().locator(".summary")).to_contain_text(str(len(plain_clauses)))
    assert tab.tinted() == plain_clauses
    assert tab.page.evaluate("document.body.innerHTML") == body.replace("'", '"')
    assert shop.paths() == ["/info"]


def test_a_click_opens_a_popover_whose_topic_filters(browser, shop, terms, plain_clauses):
    tab = browser.open(shop.put("/agb", document(terms)))
    sidebar = tab.sidebar()
    tab.click_text("Die Lieferzeit beträgt")
    assert "delivery:time" in tab.inside("popover", "box => box.innerHTML")
    assert "Lieferzeit" in tab.marked("current")

    tab.press("popover", "[data-topic='delivery:time'] button")
    expect(sidebar.locator("[data-topic='delivery:time'] input")).to_be_checked()
    tab.until(lambda: "unser Eigentum" in tab.marked("dim"))
    assert len(tab.tinted()) < 3
    assert "Lieferzeit" not in tab.marked("dim")
    assert not tab.has("popover")

    sidebar.locator("[data-topic='delivery:time'] input").uncheck()
    tab.until(lambda: tab.tinted() == plain_clauses)


def test_a_sentence_filter_marks_only_those_sentences(browser, shop):
    text = fixture_text("widerruf.html")
    tab = browser.open(shop.put("/widerruf", document(text)))
    tab.sidebar().locator("[data-label=you_may]").click()
    tab.until(lambda: "Die Widerrufsfrist beginnt" in tab.marked("dim"))
    assert letters("Sie können diesen Vertrag innerhalb von vierzehn Tagen widerrufen, ohne Angabe von Gründen") in (
        tab.tinted()
    )


def test_business_terms_are_dimmed_and_a_catch_is_underlined(browser, shop, terms):
    more = (
        "<section><h2>§ 8 Sonstiges</h2><p>(1) Ist der Kunde Unternehmer, so ist Gerichtsstand unser Sitz.</p>"
        "<p>(2) Für die Zahlung per Kreditkarte berechnen wir eine Gebühr von 2,50 €.</p></section>"
    )
    tab = browser.open(shop.put("/agb", document(terms + more)))
    tab.sidebar()
    assert tab.marked("dim") == "(1) Ist der Kunde Unternehmer, so ist Gerichtsstand unser Sitz."
    assert "Gebühr" in tab.marked("flag")


def test_links_selections_and_margins_open_no_popover(browser, shop, terms):
    tab = browser.open(shop.put("/agb", document(terms.replace("per E-Mail", "<a href='#mail'>per E-Mail</a>"))))
    tab.sidebar()
    tab.page.get_by_text("per E-Mail", exact=True).click()
    assert tab.page.url.endswith("#mail")
    assert not tab.has("popover")
    line = tab.page.get_by_text("Die Lieferzeit beträgt").bounding_box()
    tab.page.mouse.click(line["x"] + line["width"] - 5, line["y"] + 8)
    assert not tab.has("popover")
    tab.page.get_by_text("Die Lieferzeit beträgt").dblclick(position={"x": 80, "y": 8})
    assert tab.page.evaluate("String(getSelection())").strip() == "Lieferzeit"
    assert not tab.has("popover")
    tab.click_text("Alle Preise")
    assert tab.has("popover")
    tab.page.keyboard.press("Escape")
    assert not tab.has("popover")


def test_collapsing_is_remembered_and_closing_leaves_nothing(browser, shop, terms, plain_clauses):
    url = shop.put("/agb", document(terms))
    first = browser.open(url)
    first.sidebar().get_by_role("button", name="Collapse").click()
    first.until(lambda: first.box("sidebar")["width"] < 60)

    tab = browser.open(url)
    tab.sidebar().locator(".rail").click()
    tab.until(lambda: tab.box("sidebar")["width"] > 300)
    tab.close_sidebar()
    assert tab.tinted() == []
    assert tab.page.evaluate("document.documentElement.offsetWidth") == 1280
    tab.click_toolbar()
    tab.until(lambda: tab.tinted() == plain_clauses)


def test_an_ordinary_page_causes_no_request_until_the_toolbar_reads_its_links(browser, shop, wiretap, terms):
    shop.put("/agb", document(terms))
    tab = browser.open(shop.put("/tee", document(ORDINARY)))
    tab.settle()
    assert wiretap.requests == []
    assert tab.page.locator("[data-klausel]").count() == 0
    assert shop.paths() == ["/tee"]

    tab.click_toolbar()
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("5")
    assert shop.paths() == ["/tee", "/agb"]


def test_short_terms_under_a_subheading_pass_the_gate(browser, shop, wiretap):
    body = "<h1>Salon</h1><h2>Unsere AGB</h2><p>Termine sind verbindlich. Bei später Stornierung ist der Preis fällig."
    browser.open(shop.put("/seite", document(body))).until(lambda: wiretap.sent("/v1/analyze"))


def test_the_settings_offer_the_site_that_they_were_opened_from(browser, shop, terms):
    shop.put("/agb", document(terms))
    sidebar = browser.open(shop.url("/agb", "www.shop.test")).sidebar()
    with browser.context.expect_page() as opened:
        sidebar.get_by_role("button", name="Settings").click()
    expect(opened.value.locator("#site")).to_have_value("shop.test")


def test_the_toolbar_says_so_where_there_are_no_terms(browser, shop):
    tab = browser.open(shop.put("/versand", document(fixture_text("versand.html"))))
    tab.click_toolbar()
    tab.sidebar("no_terms").locator("main button").click()
    tab.sidebar()
    assert tab.tinted()


def test_terms_in_another_language_get_a_message(browser, shop):
    tab = browser.open(shop.put("/cgv", document(f"<h1>Conditions générales de vente</h1>{FRENCH * 12}")))
    tab.sidebar("no_terms")
    assert tab.tinted() == []


@pytest.mark.parametrize("settings", [{"automatic": False}, {"neverOn": ["shop.test"]}])
def test_settings_hold_back_reading_until_the_toolbar_is_clicked(browser, shop, wiretap, terms, settings):
    browser.configure(**settings)
    shop.put("/agb", document(terms))
    tab = browser.open(shop.url("/agb", "www.shop.test"))
    tab.settle()
    assert wiretap.requests == []
    tab.click_toolbar()
    tab.sidebar()


def test_form_values_and_editable_text_are_never_sent(browser, shop, wiretap, terms):
    form = (
        "<input value=SECRET1><textarea>SECRET2</textarea><select><option>SECRET3</select><output>SECRET4</output>"
        "<div contenteditable><p>SECRET5</p></div><p data-user=SECRET6>Hallo</p><script>'SECRET7'</script>"
    )
    browser.open(shop.put("/agb", document(form + terms))).sidebar()
    assert "Eigentum" in wiretap.sent("/v1/analyze")[0]
    assert "SECRET" not in "".join(wiretap.sent())


def test_a_copy_is_saved(browser, shop, terms):
    tab = browser.open(shop.put("/agb", document(terms)))
    with tab.page.expect_download() as download:
        tab.sidebar().locator(".keep-copy").click()
    copy = download.value.path().read_text(encoding="utf-8")
    assert "unser Eigentum" in copy
    assert shop.url("/agb") in copy


def test_only_our_start_page_is_told_of_the_extension(browser, shop, server):
    listen = "heard = []; addEventListener('message', (event) => heard.push(event.data.klausel))"
    tabs = []
    for url in (
        shop.put("/", document("<section id=extension></section>")).replace("shop.test", "127.0.0.1"),
        server.url,
    ):
        page = browser.context.new_page()
        page.add_init_script(listen)
        tabs.append(browser.open(url, page))
    stranger, ours = tabs
    ours.until(lambda: ours.page.evaluate("heard") == ["connected"])
    assert stranger.page.evaluate("heard") == []


def test_short_terms_with_the_sellers_account_are_read(browser, shop):
    body = """<h1>AGB</h1><p>Diese Bedingungen gelten für alle Bestellungen bei der Teestube Lindner.</p>
      <p>Der Vertrag kommt mit unserer Bestätigung zustande. Die Lieferzeit beträgt 3 bis 5 Werktage.</p>
      <p>Bitte zahlen Sie vorab auf das Konto DE02 1203 0000 0000 2020 51.</p>"""
    tab = browser.open(shop.put("/agb", document(body)))
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("5")
