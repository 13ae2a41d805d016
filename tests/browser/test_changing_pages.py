"""What moves beside the terms causes no new analysis, and the highlights never blink."""

from pathlib import Path

from playwright.sync_api import expect
from support.browser import TINTS, document

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
WATCH = f"() => {{ window.fewest = Infinity; setInterval(() => fewest = Math.min(fewest, ({TINTS})().length), 15); }}"
SLIDES = """<script>let n = 0; setInterval(() => {
  slide.innerHTML = `<p class=quote>Kundin ${n++}: Die Rücksendung war einfach, und der Tee schmeckt gut.</p>`;
}, 300)</script>"""
TICKS = "<script>let n = 999; setInterval(() => left.textContent = n--, 400)</script>"


def test_busy_pages_are_analysed_once_and_stay_highlighted(browser, shop, wiretap, terms):
    pages = [
        (CASES / "endless.html").read_text(encoding="utf-8"),
        (CASES / "countdown-after-terms.html").read_text(encoding="utf-8"),
        document(terms.replace("</section>", "</section><div id=slide></div>", 1) + SLIDES),
        document(
            terms.replace("Umsatzsteuer.", "Umsatzsteuer. Der Rabatt gilt noch <b id=left>0</b> Minuten.") + TICKS
        ),
    ]
    page = browser.context.new_page()
    for number, content in enumerate(pages, start=1):
        tab = browser.open(shop.put(f"/{number}/agb", content), page)
        session = page.context.new_cdp_session(page)  # `page.evaluate` would count as the shopper's doing

        def value(script, session=session):
            return session.send("Runtime.evaluate", {"expression": script})["result"].get("value")

        painted = tab.until(lambda: value(f"({TINTS})().length"))
        value(f"({WATCH})()")
        page.wait_for_timeout(2500)
        assert (len(wiretap.sent("/v1/analyze")), value("fewest")) == (number, painted)


def test_a_click_does_not_make_a_countdown_count(browser, shop, wiretap, terms):
    ticking = terms.replace("Umsatzsteuer.", "Umsatzsteuer. Der Rabatt gilt noch <b id=left>0</b> Minuten.") + TICKS
    tab = browser.open(shop.put("/agb", document(ticking)))
    tab.until(tab.tinted)
    tab.page.mouse.click(2, 2)
    tab.page.wait_for_timeout(2000)
    assert len(wiretap.sent("/v1/analyze")) <= 2


def test_a_new_clause_is_read_and_the_others_stay_highlighted_meanwhile(browser, shop, wiretap, terms, plain_clauses):
    tab = browser.open(shop.put("/agb", document(terms)))
    tab.until(lambda: tab.tinted() == plain_clauses)
    tab.page.evaluate(WATCH)
    clause = "<p>(3) Ab einem Bestellwert von 40 € liefern wir versandkostenfrei.</p>"
    tab.page.evaluate("html => document.querySelectorAll('section')[3].insertAdjacentHTML('beforeend', html)", clause)
    expect(tab.sidebar().locator("[data-fact=free_shipping_from]")).to_contain_text("40")
    assert tab.page.evaluate("fewest") == len(plain_clauses)


def test_a_value_that_changes_by_itself_is_read_once_it_rests(browser, shop, terms):
    change = """<script>const wait = setInterval(() => {
      if (!CSS.highlights.size) return;
      clearInterval(wait);
      days.textContent = '8';
      setTimeout(() => days.textContent = '9', 400);
    }, 50)</script>"""
    tab = browser.open(shop.put("/agb", document(terms.replace("3 bis 5", "<b id=days>5</b>") + change)))
    tab.page.wait_for_timeout(1500)
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("9")
