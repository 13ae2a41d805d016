"""The right terms, or a plain statement that they were not read."""

import re
import threading

import pytest
from playwright.sync_api import expect
from support.browser import checkout, consent, document, fixture_text, lines_of

FOOTER = "<footer><a href=/agb>AGB</a> <a href=/widerruf>Widerrufsrecht</a> <a href=/versand>Versandkosten</a></footer>"
ORDER = "<button>Zahlungspflichtig bestellen</button>"


@pytest.fixture
def shop(shop, terms):
    for name in ("agb", "widerruf", "versand"):
        shop.put(f"/{name}", document(fixture_text(f"{name}.html")))
    for seller, days in (("a", "8"), ("b", "11")):
        shop.put(f"/s/{seller}", document(terms.replace("3 bis 5", days)))
    return shop


def press_at(browser, shop, page, status="ready"):
    tab = browser.open(shop.put("/kasse", page))
    tab.press("glance")
    return tab, tab.sidebar(status)


def test_each_sellers_terms_are_read_and_the_marketplaces_are_only_linked(browser, shop):
    sellers = consent("<a href=/s/a>AGB des Händlers</a>") + consent("<a href=/s/b>Research Chemicals Ltd Terms</a>")
    _, sidebar = press_at(browser, shop, document(f"<form>{sellers}{ORDER}</form>{FOOTER}"))
    expect(lines_of(sidebar, "read")).to_have_text("Read: AGB des Händlers · Research Chemicals Ltd Terms")
    expect(sidebar.locator(".whose")).to_contain_text("shop.test")
    expect(sidebar.locator("[data-fact=delivery_days]")).to_contain_text("11")
    expect(lines_of(sidebar, "other").locator("a").first).to_have_attribute("href", shop.url("/agb"))
    assert sorted(shop.paths()) == ["/kasse", "/s/a", "/s/b"]


def test_a_dead_link_is_not_replaced_and_the_result_says_so_until_a_retry_works(browser, shop, terms):
    _, sidebar = press_at(browser, shop, checkout("/gone", FOOTER))
    expect(lines_of(sidebar, "not_read")).to_contain_text("no page at this address")
    expect(lines_of(sidebar, "read")).to_have_text("Read: Widerrufsrecht · Versandkosten")
    expect(sidebar.locator(".lacks-terms")).to_be_visible()
    assert "marked nothing" not in sidebar.locator("main").inner_text()
    assert "/agb" not in shop.paths()

    shop.put("/gone", document(terms))
    lines_of(sidebar, "not_read").get_by_role("button").click()
    expect(lines_of(sidebar, "read")).to_contain_text("AGB")
    expect(sidebar.locator(".lacks-terms")).to_have_count(0)
    assert shop.paths().count("/widerruf") == 1


def test_a_checkout_without_a_link_to_terms_says_that_they_are_missing(browser, shop):
    _, sidebar = press_at(browser, shop, document(f"{ORDER}<footer><a href=/widerruf>Widerrufsrecht</a></footer>"))
    expect(lines_of(sidebar, "not_read")).to_contain_text("no link")


def test_each_failure_has_its_own_cause(browser, shop):
    shop.put("/", document("<h1>Tee</h1>"))
    answers = [
        ({"content": document("<h1>Anmelden</h1><input type=password>")}, "sign in"),
        ({"content": document("<h1>Seite nicht gefunden</h1><p>Vielleicht hilft Ihnen die Suche weiter.")}, "no page"),
        ({"content": "", "status": 302, "headers": {"Location": "/"}}, "no page"),
        ({"content": "", "status": 403}, "refused"),
        ({"content": "", "status": 500}, "fault of its own"),
        ({"content": "", "status": 504}, "too long"),
        ({"content": b"<p>" * 3_400_000}, "too large"),
    ]
    shop.put("/versand", "", status=404)
    _, sidebar = press_at(browser, shop, checkout("/agb", "<footer><a href=/versand>Versandkosten</a></footer>"))
    for answer, cause in answers:
        expect(lines_of(sidebar, "not_read")).to_have_count(1)
        shop.put("/versand", **answer)
        lines_of(sidebar, "not_read").get_by_role("button").click()
        sidebar.page.wait_for_timeout(100)
        expect(lines_of(sidebar, "not_read")).to_contain_text(cause)


def test_a_page_that_hangs_holds_back_no_other(browser, shop):
    released, answer = threading.Event(), shop.answer
    shop.answer = lambda request: (request.path == "/agb" and released.wait(30), answer(request))[1]
    _, sidebar = press_at(browser, shop, checkout("/agb", FOOTER))
    expect(sidebar.locator("[data-fact=withdrawal_days]")).to_contain_text("14")
    expect(lines_of(sidebar, "reading")).to_have_text("Reading: AGB")
    expect(sidebar.locator(".lacks-terms")).to_be_visible()
    released.set()
    expect(lines_of(sidebar, "read")).to_have_text("Read: AGB · Widerrufsrecht · Versandkosten")


@pytest.mark.parametrize(
    "change",
    [
        "location.hash = 'shop-b'",
        "document.querySelector('h1').textContent = 'Warenkorb bei Shop B'",
        "document.links[0].href = '/s/b'",
    ],
)
def test_one_shops_answers_do_not_stay_on_anothers_cart(browser, shop, change):
    tab, sidebar = press_at(browser, shop, checkout("/s/a"))
    expect(sidebar.locator("[data-fact=delivery_days]")).to_contain_text("8")
    tab.page.evaluate(change)
    tab.until(lambda: not tab.has("sidebar"))
    tab.page.evaluate("document.links[0].href = '/s/b'")
    tab.press("glance")
    fact = tab.sidebar().locator("[data-fact=delivery_days]")
    expect(fact).to_contain_text("11")
    expect(fact).not_to_contain_text("8 ")


def test_copies_in_a_hidden_modal_an_open_one_and_a_frame_count_once(browser, shop, terms, plain_clauses):
    copies = f"<div role=dialog hidden>{terms}</div><iframe name=copy src=/agb width=500 height=200></iframe>"
    tab, sidebar = press_at(browser, shop, checkout("/agb", copies))
    expect(lines_of(sidebar, "read")).to_have_text("Read: AGB")
    tab.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", f"<div role=dialog>{terms}</div>")
    tab.until(lambda: len(tab.tinted()) == 2 * len(plain_clauses) and tab.tinted(tab.page.frame("copy")))
    expect(sidebar.locator(".summary")).to_contain_text(f"{len(plain_clauses)} clauses")


def test_someone_elses_modal_is_not_mixed_into_the_answers(browser, shop, terms):
    tab, sidebar = press_at(browser, shop, checkout("/s/a"))
    other = terms.replace("3 bis 5", "17")
    tab.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", f"<div role=dialog>{other}</div>")
    tab.until(tab.tinted)
    tab.settle()
    assert "17" not in sidebar.locator("[data-fact=delivery_days]").text_content()


def test_terms_in_a_box_keep_their_first_and_last_clause(browser, shop, wiretap, terms):
    first, last = "Wir sind ein kleiner Laden und packen jedes Paket selbst.", "Bei Fragen rufen Sie uns einfach an."
    box = f"<div style='height:150px; overflow:auto'><p>{first}</p>{terms.partition('</h1>')[2]}<p>{last}</p></div>"
    tab = browser.open(shop.put("/kasse", checkout("#", box)))
    [sent] = tab.until(lambda: wiretap.sent("/v1/analyze"))
    assert first in sent
    assert last in sent


@pytest.mark.parametrize(
    "panel",
    [r"<details><summary>\1</summary>\2</details>", r"<div class=item><button>\1</button><div hidden>\2</div></div>"],
)
def test_terms_over_the_panels_of_an_accordion_are_one_text(browser, shop, wiretap, terms, plain_clauses, panel):
    sections = terms.partition("</h1>")[2]
    panels = re.sub(r"<section>\s*<h2>(.*?)</h2>(.*?)</section>", panel, sections, flags=re.DOTALL)
    tab, _ = press_at(browser, shop, checkout("#panels", f"<div id=panels>{panels}</div>"))
    tab.until(lambda: tab.tinted() == plain_clauses)
    expect(tab.sidebar().locator(".summary")).to_contain_text(f"{len(plain_clauses)} clauses")
    assert "Musterfrau" not in "".join(wiretap.sent())


def test_a_terms_page_offers_the_shops_other_pages(browser, shop, terms):
    tab = browser.open(shop.put("/agb", document(terms + FOOTER)))
    sidebar = tab.sidebar()
    expect(lines_of(sidebar, "offered")).to_contain_text("Widerrufsrecht · Versandkosten")
    assert shop.paths() == ["/agb"]
    sidebar.get_by_role("button", name="Read those too").click()
    expect(sidebar.locator("[data-fact=withdrawal_days]")).to_contain_text("14")
    expect(sidebar.locator("[data-fact=free_shipping_from]")).to_contain_text("40")
    assert tab.tinted()

    tab.click_toolbar()
    tab.settle()
    assert sorted(shop.paths()) == ["/agb", "/versand", "/widerruf"]


def test_what_is_accepted_under_any_name_is_read_and_an_extras_terms_are_not(browser, shop, wiretap):
    extra = "<label><input type=checkbox> Versicherung dazu, es gelten die <a href=/agb>Bedingungen</a></label>"
    sellers = consent("<a href=/s/a>Hausordnung</a>") + consent("AGB von <a href=/s/b>Kerzenwerk Nord und Söhne</a>")
    address = "<a href=/adresse>Lieferung an Erika Musterfrau</a>"
    _, sidebar = press_at(browser, shop, document(f"{address}<form>{extra}{sellers}{ORDER}</form>"))
    expect(sidebar.locator("[data-fact=delivery_days]")).to_contain_text(re.compile("8.*11|11.*8"))
    assert sorted(shop.paths()) == ["/kasse", "/s/a", "/s/b"]
    assert "Musterfrau" not in "".join(wiretap.sent())


def test_a_page_that_only_introduces_the_terms_leads_to_them_and_not_to_its_footers(browser, shop, terms):
    shell = f"<h1>AGB</h1><p>Mit Ihrer Bestellung kommt ein Kaufvertrag mit uns zustande.</p>{{}}{FOOTER}"
    script = f"<div id=text></div><script>setTimeout(() => text.innerHTML = `{terms}`, 500)</script>"
    shop.put("/filled", document(shell.format(script)))
    shop.put("/framed", document(shell.format(f"<iframe src={shop.url('/s/b', 'texte.test')}></iframe>")))
    links = consent("<a href=/filled>AGB</a>") + consent("<a href=/framed>AGB</a>")
    _, sidebar = press_at(browser, shop, document(links + ORDER))
    expect(sidebar.locator("[data-fact=delivery_days]")).to_contain_text(re.compile("3–5.*11"))
    assert "/agb" not in shop.paths()


def test_a_sellers_dead_link_is_not_replaced_by_a_closed_modal(browser, shop, terms):
    page = document(f"{consent('<a href=/gone>AGB des Händlers</a>')}{ORDER}<div role=dialog hidden>{terms}</div>")
    _, sidebar = press_at(browser, shop, page, "no_terms")
    expect(lines_of(sidebar, "not_read")).to_contain_text("no page at this address")


def test_the_page_around_a_checkout_in_a_frame_adds_no_terms(browser, shop):
    shop.put("/widget", checkout("/s/a"))
    tab = browser.open(shop.put("/tickets", document(f"<iframe src=/widget width=600 height=300></iframe>{FOOTER}")))
    expect(tab.page.frame_locator("iframe").locator("[data-klausel=glance]")).to_be_attached()
    tab.click_toolbar()
    expect(lines_of(tab.sidebar(), "other")).to_contain_text("Widerrufsrecht")
    expect(lines_of(tab.sidebar(), "read")).to_have_text("Read: AGB")


def test_a_sellers_terms_in_a_closed_panel_outrank_the_footers(browser, shop, terms):
    clauses = terms.replace("3 bis 5", "11").partition("</h1>")[2]
    panel = f"<details><summary>AGB von Kerzenwerk</summary>{clauses}</details>"
    _, sidebar = press_at(browser, shop, document(f"{panel}{ORDER}{FOOTER}"))
    expect(sidebar.locator("[data-fact=delivery_days]")).to_contain_text("11")
    assert "/agb" not in shop.paths()


def test_a_terms_page_that_only_links_to_its_text_offers_that(browser, shop):
    page = "<h1>AGB</h1>"
    page += "<p>Für alle Bestellungen in unserem Shop gelten unsere Allgemeinen Geschäftsbedingungen.</p>"
    page += "<p>Mit der Bestellung kommt ein Kaufvertrag mit uns zustande. Es gilt deutsches Recht.</p>"
    sidebar = browser.open(shop.put("/x/agb", document(f"{page}<a href=/s/a>AGB als PDF</a>"))).sidebar()
    expect(lines_of(sidebar, "offered")).to_contain_text("AGB als PDF")


def test_a_page_that_answers_in_place_of_the_shipping_page_is_not_read(browser, shop):
    shop.put(
        "/versand", document("<h1>Ups!</h1><p>Hier gibt es nichts zu sehen. Stöbern Sie in unserem Sortiment.</p>")
    )
    _, sidebar = press_at(browser, shop, checkout("/agb", FOOTER))
    expect(lines_of(sidebar, "not_read")).to_contain_text("Versandkosten")
