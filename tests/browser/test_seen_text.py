"""What a style sheet hides, strikes, raises or spaces is read as a person sees it."""

import re
import time

import pytest
from playwright.sync_api import expect
from support.browser import document, letters

# In a file of its own, so that only the browser knows what the names mean.
CSS = """.a { text-decoration: line-through } .b { display: none } .c { vertical-align: super; font-size: 70% }
  .d { position: absolute; opacity: 0 } .e { position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0) }
  .f { display: flex; flex-wrap: wrap; gap: 4px } .g span { margin-right: .3em } .h span::after { content: " " }
  .i { display: inline } .j { max-height: 0; overflow: hidden } .k { visibility: hidden }
  .n { color: white } .o { background: teal }
  .l span { display: inline-block; white-space: pre } @media (min-width: 500px) { .m { display: none } }"""
SENTENCE = "Die Lieferzeit beträgt 3 bis 5 Werktage ab Zahlungseingang."


def word_by_word(name, tag="span"):
    return f"</p><div class={name}>{''.join(f'<{tag}>{word}</{tag}>' for word in SENTENCE.split())}</div><p>"


WAYS = {
    "struck": SENTENCE.replace("3 bis", "<span class=a>10 Werktage</span> 3 bis"),
    "hidden value": SENTENCE.replace("3 bis", "<span class=b>10 Werktage</span>3 bis"),
    "hidden paragraph": f"</p><p class=k>Die Lieferzeit beträgt 10 Werktage.</p><p>{SENTENCE}",
    "white on white": SENTENCE.replace("3 bis", "<span class=n>10 Werktage</span> 3 bis"),
    "white on a badge": SENTENCE.replace("3 bis", "<span class='n o'>3</span> bis"),
    "footnote": SENTENCE.replace("5", "5<span class=c>1</span>"),
    "tooltip": SENTENCE.replace("Werktage", "<span>Werktage<span class=d>Montag bis Freitag</span></span>"),
    "for screen readers": SENTENCE.replace("Werktage", "Werktage<span class=e>(öffnet ein Fenster)</span>"),
    "custom element": SENTENCE.replace("Werktage", "<x-term>Werktage</x-term>"),
    "inline block": f"</p><div>{SENTENCE.replace('Werktage', '<div class=i>Werktage</div>')}</div><p>",
    "flex gap": word_by_word("f"),
    "flex gap of blocks": word_by_word("f", "div"),
    "margins": word_by_word("g"),
    "generated spaces": word_by_word("h"),
    "letter by letter": f"<b class=l>{''.join(f'<span>{letter}</span>' for letter in SENTENCE)}</b>",
}


def read(browser, shop, wiretap, body, page=None):
    shop.put("/look.css", CSS, content_type="text/css")
    wiretap.latest.clear()
    head = "<link rel=stylesheet href=/look.css>"
    tab = browser.open(shop.put("/agb", document(body, head=head)), page)
    return tab, tab.until(lambda: wiretap.latest.get("/v1/analyze"))


def test_each_way_of_styling_a_sentence_gives_the_same_clause_and_highlight(browser, shop, wiretap, terms):
    page = browser.context.new_page()
    for way, markup in WAYS.items():
        tab, report = read(browser, shop, wiretap, terms.replace(f"(1) {SENTENCE}", markup), page)
        assert [clause["text"] for clause in report["clauses"] if "Lieferzeit" in clause["text"]] == [SENTENCE], way
        assert len(tab.until(tab.tints)) == len(report["clauses"]), way


def test_a_sentence_after_what_a_slow_style_sheet_strikes_is_marked_exactly(browser, shop, wiretap, terms):
    answer = shop.answer
    shop.answer = lambda request: (request.path == "/look.css" and time.sleep(1), answer(request))[1]
    struck = f"Wir packen <span class=a>noch am selben Abend</span> sorgfältig. {SENTENCE} Danke für die Geduld."
    tab, report = read(browser, shop, wiretap, terms.replace(SENTENCE, struck))
    assert "selben Abend" not in str(report)
    fact = tab.sidebar().locator("[data-fact=delivery_days] button").first
    expect(fact).to_be_attached()
    fact.evaluate("button => button.click()")
    tab.until(lambda: tab.marked("current") == SENTENCE)


@pytest.mark.parametrize("form", ["a copy for small screens", "closed panels"])
def test_a_hidden_copy_counts_once_and_closed_panels_are_read(browser, shop, wiretap, terms, plain_clauses, form):
    if form == "closed panels":
        body = re.sub(r"</h2>(.*?)</section>", r"</h2><div class=j>\1</div></section>", terms, flags=re.DOTALL)
    else:
        body = f"<div class=m>{terms}</div><div>{terms}</div>"
    tab, report = read(browser, shop, wiretap, body)
    assert sorted(letters(clause["text"]) for clause in report["clauses"]) == plain_clauses
    tab.until(lambda: tab.tinted() == plain_clauses)


def test_terms_whose_every_word_is_spaced_by_style_are_noticed(browser, shop, wiretap, terms, plain_clauses):
    def spaced(paragraph):
        return f"<p class=f>{''.join(f'<span>{word}</span>' for word in paragraph[1].split())}</p>"

    tab, _ = read(browser, shop, wiretap, re.sub("<p>(.*?)</p>", spaced, terms))
    tab.until(lambda: tab.tinted() == plain_clauses)


def test_a_section_that_is_only_a_picture_is_said_to_be_unread(browser, shop, wiretap, terms):
    shop.put(
        "/fees.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="500" height="400"/>', content_type="image/svg+xml"
    )
    pictured = "</section><section><h2>Gebühren</h2><p><img src=/fees.svg style=height:400px></p></section>"
    tab, _ = read(browser, shop, wiretap, terms.replace("</section>", pictured, 1))
    expect(tab.sidebar().locator("body")).to_contain_text("Under “Gebühren” there is only a picture")
