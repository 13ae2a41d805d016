"""Wherever and however the terms are put into a page, they give the clauses of the plain page."""

import json
import re
import unicodedata

import pytest
from playwright.sync_api import expect
from support.browser import document, fixture_text, letters

MODAL_STYLE = "position:fixed; inset:10% 35% auto 10%; height:300px; overflow:auto; background:white"


def panels(terms, template):
    numbers = iter(range(100))
    return re.sub(
        r"<section>\s*<h2>(.*?)</h2>(.*?)</section>",
        lambda section: template.format(n=next(numbers), heading=section[1], text=section[2]),
        terms,
        flags=re.DOTALL,
    )


def in_shadow_root(html, light=""):
    script = f"document.querySelector('x-terms').attachShadow({{mode: 'open'}}).innerHTML = {json.dumps(html)}"
    return f"<x-terms>{light}</x-terms><script>{script}</script>"


def is_in_view(tab, text):
    element = tab.page.get_by_text(text)
    box = element.bounding_box() if element.is_visible() else None
    return box is not None and box["height"] > 0 and 0 <= box["y"] < 800


FORMS = {
    "invisible characters": lambda terms: (
        terms.replace("Bestell", "Be&shy;stell").replace("Vertrag", "Ver<wbr>trag").replace("Liefer", "Lie\u200bfer")
    ),
    "emoji and decomposed accents": lambda terms: (
        "<p>🍵 👩‍👩‍👧 Tee</p>" + unicodedata.normalize("NFD", terms).replace("Euro", "Euro 💶")
    ),
    "line breaks in a layout table": lambda terms: (
        "<table><tr><td>"
        + re.sub("</?section>|<p>", "", terms)
        .replace("</p>", "<br><br>")
        .replace("die Bestellung", "die<br>Bestellung")
        + "</table>"
    ),
    "flex boxes": lambda terms: terms.replace("<p>", "<p style='display:flex'>").replace("Ware", "<b>Ware</b>"),
    "open shadow root": in_shadow_root,
    "slots": lambda terms: in_shadow_root("<main><slot></slot></main>", terms),
    "text that a parser would alter": lambda terms: (
        f"<nav><a href=/ id=odd></a><xmp>&1 < 2</xmp></nav><main>{terms}</main>"
        "<script>odd.append('\\0 \\ud800 \\uffff <b> &lt;')</script>"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_markup_makes_no_difference(browser, shop, terms, plain_clauses, form):
    tab = browser.open(shop.put("/seite", document(FORMS[form](terms))))
    tab.sidebar()
    assert sorted(letters(unicodedata.normalize("NFC", text)) for text in tab.tints()) == plain_clauses
    tab.click_text("3 bis 5 Werktage")
    assert tab.has("popover")


def test_a_legacy_encoding_makes_no_difference(browser, shop, terms, plain_clauses):
    tab = browser.open(shop.put("/agb", terms.encode("cp1252"), content_type="text/html; charset=iso-8859-1"))
    tab.until(lambda: tab.tinted() == plain_clauses)


TOGGLE = """<script>
  onclick = ({target}) => document.getElementById(target.getAttribute('aria-controls')).hidden ^= 1;
</script>"""
CLOSED = {
    "details": "<details><summary>{heading}</summary>{text}</details>",
    "aria": "<h2><button aria-controls=p{n}>{heading}</button></h2><div id=p{n} hidden aria-hidden=true>{text}</div>",
    "checkbox hack": "<h2>{heading}</h2><input type=checkbox aria-controls=p{n}>"
    "<div id=p{n} style='max-height:0; overflow:hidden'>{text}</div>",
}


@pytest.mark.parametrize("kind", CLOSED)
def test_jumping_to_a_clause_opens_its_panel(browser, shop, terms, plain_clauses, kind):
    body = f"<div style='height:900px'></div><form>{panels(terms, CLOSED[kind])}</form>{TOGGLE}"
    tab = browser.open(shop.put("/seite", document(body)))
    sidebar = tab.sidebar()
    assert tab.tinted() == plain_clauses
    sidebar.locator("[data-fact=delivery_days] button").first.click()
    tab.until(lambda: tab.page.evaluate("scrollY") > 0 and is_in_view(tab, "Die Lieferzeit beträgt"))
    assert tab.page.get_by_text("Die Lieferzeit beträgt").evaluate("p => p.parentElement.clientHeight") > 20
    assert tab.page.locator(":checked").count() == 0
    assert shop.paths() == ["/seite"]


def test_a_component_that_is_defined_late(browser, shop, terms, plain_clauses):
    tab = browser.open(shop.put("/seite", document("<x-terms></x-terms>")))
    tab.page.wait_for_timeout(100)
    tab.page.evaluate(
        """html => customElements.define('x-terms', class extends HTMLElement {
          connectedCallback() { this.attachShadow({mode: 'open'}).innerHTML = html; }
        })""",
        terms,
    )
    tab.until(lambda: tab.tinted() == plain_clauses)


@pytest.mark.parametrize("host", ["shop.test", "legal.test"])
def test_terms_in_a_frame(browser, shop, terms, plain_clauses, host):
    shop.put("/text", document(terms))
    frame_tag = f"<iframe name=text src='{shop.url('/text', host)}' width=800 height=700></iframe>"
    tab = browser.open(shop.put("/seite", document(frame_tag)))
    sidebar, frame = tab.sidebar(), tab.page.frame("text")
    assert tab.tinted(frame) == plain_clauses
    tab.click_text("Die Lieferzeit beträgt", frame)
    expect(frame.locator("[data-klausel=popover]")).to_be_attached()
    sidebar.locator("[data-topic='group/delivery'] input").first.check()
    tab.until(lambda: "unser Eigentum" in tab.marked("dim", frame))

    tab.page.evaluate("document.querySelector('iframe').remove()")
    tab.until(lambda: not tab.has("sidebar"))


def test_a_hidden_frame_waits_until_it_is_shown(browser, shop, terms):
    frame_tag = f"<iframe hidden src='{shop.put('/agb', document(terms))}' width=600 height=400></iframe>"
    tab = browser.open(shop.put("/seite", document(frame_tag)))
    tab.settle()
    assert not tab.has("sidebar")
    tab.page.evaluate("document.querySelector('iframe').hidden = false")
    tab.sidebar()


def test_highlights_follow_an_app(browser, shop, wiretap, terms, plain_clauses, clauses_of):
    withdrawal = fixture_text("widerruf.html")
    views = json.dumps({"/": "<h1>Tee</h1>", "/a": terms, "/b": withdrawal})
    script = f"""<script>
      const render = () => setTimeout(() => app.innerHTML = {views}[location.pathname], 200);
      const go = (path) => {{ history.pushState(null, '', path); render(); }};
      onpopstate = render;
    </script>"""
    tab = browser.open(
        shop.put("/", document(f"<nav id=clock></nav><nav>{'Tee ' * 20}</nav><main id=app></main>{script}"))
    )
    tab.page.evaluate("go('/a')")
    tab.until(lambda: tab.tinted() == plain_clauses)

    tab.sidebar().locator("[data-topic='group/delivery'] input").first.check()
    tab.until(lambda: tab.marked("dim"))
    filtered, requests = tab.tinted(), len(wiretap.sent("/v1/analyze"))
    tab.page.evaluate("clock.textContent = '12:00'; app.innerHTML = app.innerHTML")
    tab.until(lambda: tab.tinted() == filtered)
    assert len(wiretap.sent("/v1/analyze")) == requests

    tab.page.evaluate("app.querySelectorAll('p')[5].firstChild.data = '(1) Die Lieferzeit beträgt 8 Werktage.'")
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("8")

    tab.page.evaluate("go('/b')")
    tab.until(lambda: tab.tinted() == clauses_of(withdrawal))
    tab.page.evaluate("history.go(-2)")
    tab.until(lambda: not tab.has("sidebar"))
    assert tab.tinted() == []


def test_terms_that_replace_another_text_of_their_length_are_read(browser, shop, wiretap, terms, plain_clauses):
    other = "<p>Die Tasse ist fällig.</p>" + "<p>Tee mit Honig.</p>" * (
        len("".join(re.sub("<.*?>", "", terms).split())) // 12
    )
    tab = browser.open(shop.put("/rechtliches", document(other)))
    assert not tab.until(lambda: wiretap.latest.get("/v1/analyze"))["clauses"]
    tab.page.evaluate("html => document.body.innerHTML = html", terms)
    tab.until(lambda: tab.tinted() == plain_clauses)


def test_the_back_button_brings_back_a_working_page(browser, shop, terms):
    tab = browser.open(shop.put("/agb", document(terms)))
    tab.sidebar()
    tab.page.goto(shop.put("/tee", document("<h1>Tee</h1>")))
    tab.page.evaluate("history.back()")
    tab.page.wait_for_url("**/agb", wait_until="commit")
    tab.until(lambda: tab.has("sidebar") and tab.tinted())


def test_a_popover_stays_with_its_clause_in_a_scrolling_modal(browser, shop, terms, plain_clauses):
    body = f"<button onclick='modal.hidden ^= 1'>Mehr</button><div id=modal hidden style='{MODAL_STYLE}'>{terms}</div>"
    tab = browser.open(shop.put("/seite", document(body)))
    tab.settle()
    assert not tab.has("sidebar")
    tab.page.get_by_text("Mehr", exact=True).click()
    tab.sidebar()
    assert tab.tinted() == plain_clauses

    tab.click_text("Mit dem Absenden")
    top = tab.box("popover")["top"]
    tab.page.evaluate("modal.scrollBy(0, 40)")
    tab.until(lambda: tab.box("popover")["top"] == top - 40)
    tab.page.evaluate("modal.scrollBy(0, 400)")
    tab.until(lambda: tab.inside("popover", "box => box.style.visibility") == "hidden")

    tab.page.get_by_text("Mehr", exact=True).click()
    tab.until(lambda: not tab.has("sidebar"))


def test_the_sidebar_stays_usable_beside_a_modal_dialog(browser, shop, terms):
    script = f"""<script>function show() {{
      const dialog = document.body.appendChild(document.createElement('dialog'));
      dialog.innerHTML = {json.dumps(terms)};
      dialog.showModal();
    }}</script>"""
    tab = browser.open(shop.put("/seite", document(f"<button onclick=show()>Mehr</button>{script}")))
    tab.page.get_by_text("Mehr", exact=True).click()
    tab.sidebar().locator("[data-topic='group/delivery'] input").first.check()
    tab.until(lambda: "unser Eigentum" in tab.marked("dim"))
    tab.until(lambda: tab.page.evaluate("document.querySelector('dialog').getBoundingClientRect().right") <= 921)
    tab.click_text("Die Lieferzeit beträgt")
    tab.press("popover")
    tab.until(lambda: not tab.has("popover"))
