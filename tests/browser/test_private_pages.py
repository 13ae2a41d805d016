"""Unasked, nothing leaves a page that is not terms or a checkout; and from those, only terms and masked links."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import checkout, document, lines_of

from klausel.checkout.links import LINK_KINDS
from klausel.checkout.vocabulary import signs_of
from klausel.install.extension import extension_folder, read_manifest
from klausel.lang import LANGUAGES

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
PRIVATE = ("Musterfrau", "Lindenweg", "SECRET", "erika@")
SHOPPER = "<p>Erika Musterfrau<br>Lindenweg 7</p>"


def leaks(wiretap):
    return [word for word in PRIVATE if word in "".join(wiretap.sent())]


def case(name):
    return (CASES / f"{name}.html").read_text(encoding="utf-8")


def test_pages_that_only_quote_or_resemble_terms_are_left_alone(browser, shop, wiretap, terms):
    clauses = terms.partition("</h1>")[2]
    prompt = "<p>Schreib mir bitte Bedingungen für meinen Teeladen, ich bin Erika Musterfrau.</p>"
    shop.put("/message", document(terms))
    pages = {
        "/mail/u/0": case("webmail-order"),
        "/mail/u/1": case("webmail-no-terms"),
        "/konto/abo": case("account"),
        "/artikel/1": case("news"),
        "/dokument": case("work-contract"),
        "/c/81": document(f"<main>{prompt}{terms}</main>", "Assistent"),
        "/c/82": document(f"{terms}<form><textarea></textarea></form>", "AGB für einen Teeladen"),
        "/app": document("<a href=#>Posteingang (3)</a><iframe src=/message width=600 height=400></iframe>", "Post"),
        "/355.html": document(f"<h1>Widerrufsrecht</h1>{clauses}", "§ 355 BGB - Widerrufsrecht"),
        "/gpl": document(f"<h1>General Public License</h1><h2>Terms and Conditions</h2>{clauses}", "GNU"),
        "/datenschutz": document(f"<p>Rechtliches</p><h1>Datenschutz</h1>{clauses.partition('</section>')[2]}"),
        "/schritt-3": document(f"<h1>Fast geschafft</h1>{SHOPPER}<div>{clauses}</div>"),
        "/schritt-4": document(f"<h1>Fast geschafft</h1>{SHOPPER}<h2>AGB</h2>{clauses}"),
        "/retouren": document(f"<h1>Retouren</h1><p>Bestellung 4711</p>{SHOPPER}<p>Ihre Rücksendung ist schon da.</p>"),
        "/requests/7": document("<h1>Refund policy</h1><p>Dear Erika, opened items cannot be returned.</p>"),
        "/retoure": document(f"<h1>Retoure</h1>{SHOPPER}<p>Wir erstatten den Betrag in Kürze.</p>"),
        "/m/1": document(f"<p>Von: laden@tee.test</p><p>An: erika@post.test</p>{terms}", "AGB"),
        "/m/2": document(f"<button>Antworten</button><button>Weiterleiten</button>{terms}", "AGB"),
        "/view": document(f"<h1>Vielen Dank</h1>{SHOPPER}{terms}", "Ihre Bestellung 4711"),
        "/agb-klauseln-12": document("<p>Viele sind unwirksam, sagt ein Gericht.</p>", "AGB: Das müssen Sie wissen"),
        "/?q=agb": document("<p>Der Kaufvertrag kommt zustande, wenn …</p>", "AGB - Finder"),
    }
    for path, page in pages.items():
        tab = browser.open(shop.put(path, page))
        tab.page.wait_for_timeout(250)
    tab.settle()
    assert wiretap.sent() == []
    assert [page.url for page in browser.context.pages if page.locator("[data-klausel]").count()] == []


def test_the_toolbar_hints_at_terms_in_a_mail_and_a_click_sends_only_those(browser, shop, wiretap):
    tab = browser.open(shop.put("/mail/u/0", case("webmail-order")))
    tab.until(lambda: browser.badge() == "§")
    tab.click_toolbar()
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("3")
    assert "Schlussbestimmungen" in wiretap.sent("/v1/analyze")[0]
    assert not any(word in "".join(wiretap.sent()) for word in (*PRIVATE, "geheim", "Befund", "IBAN"))


def test_a_terms_page_sends_neither_greeting_nor_cart_nor_tokens(browser, shop, wiretap, terms, plain_clauses):
    linked = terms.replace("per E-Mail", "<a href='/kontakt?t=SECRET'>per E-Mail</a>")
    body = f"""<div>Hallo Erika Musterfrau</div><div>{linked}</div>
      <div class=minicart hidden>{SHOPPER}</div>
      <footer><a href='/versand?sid=SECRET'>Versandkosten</a></footer>{SHOPPER}"""
    tab = browser.open(shop.put("/agb?session=SECRET", document(body)))
    tab.until(lambda: tab.tinted() == plain_clauses and wiretap.sent("/v1/links"))
    assert leaks(wiretap) == []


def test_neither_an_accounts_details_above_the_terms_nor_a_chat_is_sent(browser, shop, wiretap, terms, plain_clauses):
    details = "<table><tr><td>Kunde<td>Erika Musterfrau<tr><td>Kundennummer<td>88123</table>"
    chat = "<div style='position:fixed; bottom:0'><p>Ich wohne im Lindenweg 7 und möchte mein Abo kündigen.</p></div>"
    tab = browser.open(shop.put("/agb", document(terms.replace("</h1>", f"</h1>{details}") + chat)))
    tab.until(lambda: tab.tinted() == plain_clauses)
    assert leaks(wiretap) == []


def test_an_accounts_panel_beside_the_terms_is_not_sent_but_the_closing_line_is(browser, shop, wiretap, terms):
    columns = f"<div style='display:flex'><div>{terms}</div><div><h3>Zuletzt</h3>{SHOPPER}</div></div>"
    tab = browser.open(shop.put("/agb", document(f"{columns}<p>Teestube Lindner, Köln</p>")))
    tab.until(tab.tints)
    assert leaks(wiretap) == []
    assert "Lindner, Köln" in wiretap.sent("/v1/analyze")[0]


def test_a_direct_debit_mandate_is_not_sent_as_fine_print(browser, shop, wiretap):
    mandate = """<p>Ich, Erika Musterfrau, erlaube, fällige Beträge von DE89 3704 0044 0532 0130 00 einzuziehen. Ich
      habe Anspruch auf Erstattung binnen acht Wochen. Es gilt, was ich mit meiner Bank vereinbart habe. Bei Verzug kann
      der Laden die Kosten in Rechnung stellen; die Kündigung ist jederzeit möglich.</p>"""
    tab = browser.open(shop.put("/kasse", checkout("/gone", mandate)))
    tab.press("glance")
    expect(lines_of(tab.sidebar("no_terms"), "not_read")).to_be_visible()
    assert leaks(wiretap) == []


def test_a_checkouts_addresses_are_masked_and_still_lead_to_the_terms(browser, shop, wiretap, terms):
    href = "/s/tok_SECRET/agb?key=SECRET&mail=erika@post.test#SECRET"
    shop.put("/s/tok_SECRET/agb", document(terms))
    more = "<a href='/retoure/SECRET'>Retoure für Bestellung 4711</a>"
    tab = browser.open(
        shop.put("/checkouts/SECRET", checkout(href, more).replace("Teestube", "Kasse | Erika Musterfrau"))
    )
    tab.press("glance")
    tab.sidebar()
    assert leaks(wiretap) == []
    assert "4711" not in "".join(wiretap.sent())
    assert href.partition("#")[0] in shop.paths()


@pytest.mark.parametrize("title", ["<h2>AGB</h2>", ""])
def test_a_checkout_that_is_not_recognised_sends_only_its_terms_when_asked(browser, shop, wiretap, terms, title):
    clauses = terms.partition("</h1>")[2]
    review = f"<h1>Fast geschafft</h1><p>Bitte prüfen Sie alles noch einmal.</p>{SHOPPER}"
    tab = browser.open(shop.put("/schritt-3", document(f"{review}{title}{clauses}{SHOPPER}<button>Weiter</button>")))
    tab.click_toolbar()
    tab.until(lambda: "Verbraucherschlichtungsstelle" in "".join(tab.tints()))
    assert leaks(wiretap) == []


def test_a_redirect_to_the_account_is_a_login_and_is_not_sent(browser, shop, wiretap):
    shop.put("/agb", "", status=302, headers={"Location": "/mein-konto/"})
    shop.put("/mein-konto/", document(SHOPPER))
    tab = browser.open(shop.put("/kasse", checkout("/agb")))
    tab.press("glance")
    expect(tab.sidebar("no_terms").locator(".documents")).to_contain_text("sign in")
    assert leaks(wiretap) == []


def test_the_mask_keeps_every_word_of_an_address_that_the_server_looks_for(browser):
    scripts = read_manifest(extension_folder())["content_scripts"][0]["js"]
    assert {f"content/lang/{language}.js" for language in LANGUAGES} <= set(scripts)
    source = ";".join((extension_folder() / name).read_text(encoding="utf-8") for name in scripts[:-1])
    wanted = [word for kind in LINK_KINDS for word in signs_of(kind).address_words]
    is_masked = "word => !klauselWords.pattern('link').test(word) && !klauselWords.pattern('addressWord').test(word)"
    assert (
        browser.context.new_page().evaluate(f"words => {{ {source}; return words.filter({is_masked}); }}", wanted) == []
    )


def test_settings_take_effect_without_a_reload(browser, shop, wiretap, terms, plain_clauses):
    browser.configure(neverOn=["shop.test"], country="DE")
    tab = browser.open(shop.put("/agb", document(terms)))
    tab.settle()
    assert wiretap.requests == []
    browser.configure(neverOn=[])
    tab.until(lambda: tab.tinted() == plain_clauses)
    browser.configure(country="AT")
    tab.until(lambda: '"country":"AT"' in wiretap.sent("/v1/analyze")[-1])
    browser.configure(automatic=False)
    tab.until(lambda: not tab.tinted() and not tab.has("sidebar"))


@pytest.mark.parametrize(
    "options",
    [
        {"content_type": "application/xml"},
        {"headers": {"Content-Security-Policy": "sandbox"}},
        {"headers": {"Content-Security-Policy": "sandbox allow-scripts"}},
        {"headers": {"Content-Security-Policy": "sandbox allow-same-origin"}},
    ],
    ids=["xml", "sandbox", "sandbox with scripts", "sandbox with origin"],
)
def test_a_page_that_can_have_no_sidebar_is_left_alone_and_the_toolbar_says_so(browser, shop, wiretap, terms, options):
    content = (CASES / "terms.xml").read_bytes() if "content_type" in options else document(terms)
    tab = browser.open(shop.put("/agb", content, **options))
    with browser.context.expect_page() as opened:
        tab.click_toolbar()
    expect(opened.value.locator("h1")).to_contain_text("cannot work")
    assert wiretap.requests == []
    assert not tab.has("sidebar")
