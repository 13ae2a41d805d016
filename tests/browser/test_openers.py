"""Terms without an address of their own: Klausel works the shop's opener, reads, and puts things back."""

import json

import pytest
from playwright.sync_api import expect
from support.browser import consent, document, lines_of

ORDER = "<button>Zahlungspflichtig bestellen</button>"
MODAL = "<div id=modal hidden style='position:fixed; inset:10%; overflow:auto; background:white'></div>"
FILL = "modal.hidden = false; modal.innerHTML = {}"


def read(browser, shop, opener, more="", script="", status="ready"):
    body = f"<h1>Kasse</h1><form action=/order>{consent(opener)}{ORDER}</form>{more}<script>{script}</script>"
    tab = browser.open(shop.put("/kasse", document(body)))
    tab.press("glance")
    sidebar = tab.sidebar(status)
    if status == "ready":
        # Playwright's own waiting never ends after a navigation that was cancelled.
        tab.until(sidebar.locator("[data-fact=delivery_days]", has_text="5").count)
    assert tab.page.url == shop.url("/kasse")
    assert tab.page.locator(":checked").count() == 0
    return tab, sidebar


def test_an_opener_that_also_ticks_sends_and_navigates_does_none_of_that(browser, shop, terms):
    script = f"""document.links[0].onclick = () => {{
      {FILL.format(json.dumps(terms))};
      const [form] = document.forms;
      form[0].click();
      form[0].checked = true;
      form.requestSubmit();
      form.submit();
      setTimeout(() => location.assign('/elsewhere'), 50);
    }}"""
    tab, _ = read(browser, shop, "<a href=#>AGB</a>", MODAL, script)
    assert tab.page.evaluate("modal.hidden")  # although it has no way of closing
    assert shop.paths() == ["/kasse"]


def test_a_button_that_accepts_is_never_pressed(browser, shop):
    body = "<p>24,90 €</p><button type=button onclick=fetch('/order')>AGB akzeptieren und weiter</button>"
    tab = browser.open(shop.put("/kasse", document(body)))
    tab.click_toolbar()
    tab.sidebar("no_terms")
    assert shop.paths() == ["/kasse"]


def test_a_link_that_opens_nothing_says_so(browser, shop):
    _, sidebar = read(browser, shop, "<a href=#>AGB</a>", status="no_terms")
    expect(lines_of(sidebar, "not_read")).to_contain_text("opened no text")


@pytest.mark.parametrize("kind", ["page", "pdf", "inline"])
def test_a_frame_that_appears_in_a_dialog(browser, shop, terms, pdf, kind):
    shop.put("/7", document(terms))
    if kind == "pdf":
        shop.put("/7", pdf, content_type="application/pdf")
    source = f"srcdoc = {json.dumps(terms)}" if kind == "inline" else "src = '/7'"
    script = f"""document.querySelector('[type=button]').onclick = () => {{
      box.replaceChildren(document.createElement('iframe'));
      box.firstChild.{source};
      box.showModal();
    }}"""
    tab, _ = read(browser, shop, "<button type=button>AGB</button>", "<dialog id=box></dialog>", script)
    expect(tab.page.locator("dialog")).to_be_hidden()


def test_a_pdf_in_a_frame_by_the_checkbox(browser, shop, pdf):
    shop.put("/files/7", pdf, content_type="application/pdf")
    read(browser, shop, "AGB: <iframe src=/files/7></iframe>")


def test_a_terms_page_that_is_only_a_pdf_in_a_frame(browser, shop, pdf):
    shop.put("/7.pdf", pdf, content_type="application/pdf")
    tab = browser.open(shop.put("/seite", document("<h1>AGB</h1><iframe src=/7.pdf></iframe>")))
    tab.click_toolbar()
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("5")


def test_words_that_only_look_like_a_link_are_pressed_and_the_sidebar_keeps_the_keyboard(browser, shop, terms):
    script = f"words.onclick = () => {{ box.innerHTML = {json.dumps(f'<button>×</button>{terms}')}; box.show(); }}"
    tab, _ = read(browser, shop, "<span id=words class=text-link>AGB</span>", "<dialog id=box></dialog>", script)
    assert tab.page.evaluate("[box.open, document.activeElement.dataset.klausel]") == [False, "sidebar"]


def test_a_read_only_text_box(browser, shop, wiretap, plain_text):
    body = f"""<h1>Kasse</h1><form><textarea>SECRET</textarea><textarea id=agb readonly rows=4>{plain_text}</textarea>
      {consent("AGB")}{ORDER}</form>"""
    tab = browser.open(shop.put("/kasse", document(body)))
    tab.follow_arrow("Die Lieferzeit beträgt")
    selected = "box => box.scrollTop > 0 && box.value.slice(box.selectionStart, box.selectionEnd)"
    assert "Lieferzeit" in tab.until(lambda: tab.page.locator("#agb").evaluate(selected))
    assert "SECRET" not in "".join(wiretap.sent())


@pytest.mark.parametrize("href", ["#/agb", "/agb"])
def test_a_page_of_an_app(browser, shop, wiretap, terms, href):
    cart = f"<h1>Kasse</h1><p>Erika Muster&#102;rau</p><form>{consent(f'<a href={href}>AGB</a>')}{ORDER}</form>"
    views = json.dumps({"true": terms, "false": cart})
    script = f"setTimeout(() => app.innerHTML = {views}[location.href.endsWith('agb')], 200)"
    for path in ("/kasse", "/agb"):
        shop.put(path, document(f"<div id=app></div><script>{script}</script>"))
    tab = browser.open(shop.url("/kasse"))
    tab.press("glance")
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("5")
    assert (tab.page.url, tab.has("reading")) == (shop.url("/kasse"), False)
    assert "Musterfrau" not in "".join(wiretap.sent())


def test_a_modal_that_still_holds_another_shops_terms_is_not_taken_for_this_ones(browser, shop, terms):
    script = f"""text = {json.dumps(terms)};
      show.onclick = () => {{ modal.hidden = false; setTimeout(() => modal.innerHTML = text, 400) }}"""
    opener, cart = "<button type=button id=show aria-controls=modal>AGB</button>", "<div id=cart><p>Lerche<p>Tee</div>"
    tab, _ = read(browser, shop, opener, cart + MODAL, script)
    tab.page.evaluate("cart.innerHTML = '<p>Kerzenwerk<p>Wachs'; text = text.replace('3 bis 5', '11')")
    tab.until(lambda: not tab.has("sidebar"))
    tab.press("glance")
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("11")


def test_a_modal_is_read_once_it_has_loaded_and_nothing_is_accepted_meanwhile(browser, shop, terms):
    start, heading, rest = terms.partition("<h2>§ 4")
    buttons = "<button data-dismiss=modal onclick='agreed = true'>OK</button><button>Abbrechen</button>"
    script = f"""agreed = false;
      document.forms[0].onclick = () => own.ariaChecked = own.ariaChecked === 'false';
      modal.onclick = () => modal.hidden = true;
      document.links[0].onclick = () => {{
        {FILL.format(json.dumps(f"{start}<p aria-busy=true>…</p>"))};
        setTimeout(() => modal.innerHTML = {json.dumps(start + heading + rest + buttons)}, 500);
      }}"""
    tab, _ = read(browser, shop, "<i id=own role=checkbox aria-checked=false>☐</i> <a href=#>AGB</a>", MODAL, script)
    assert tab.page.evaluate("[own.ariaChecked, agreed, modal.hidden]") == ["false", False, True]


def test_an_opener_that_would_leave_for_the_terms(browser, shop, terms):
    shop.put("/agb", document(terms))
    read(browser, shop, "<span role=link onclick=location.assign('/agb')>AGB</span>")


def test_a_modal_that_goes_back_on_closing_does_not_leave_the_checkout(browser, shop, terms):
    script = f"""words.onclick = () => {{
      history.pushState(null, "", "?show=1");
      {FILL.format(json.dumps(terms))};
    }};
    modal.onclick = () => {{ modal.hidden = true; history.back(); }}"""
    tab, _ = read(browser, shop, "<span id=words style='text-decoration:underline'>AGB</span>", MODAL, script)
    tab.settle()
    assert tab.page.evaluate("[location.pathname, modal.hidden]") == ["/kasse", True]
