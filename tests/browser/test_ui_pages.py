"""The start page, the settings and the first-run page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.ui import violations

import klausel.web

DEMO = Path(klausel.web.__file__).parent / "static" / "demo"
PASTED = """Terms of sale

1. Delivery

1.1 Standard delivery takes 2 to 4 working days. Delivery is free on orders over £40.

2. Cancelling

2.1 You have the right to cancel your order within 14 days without giving a reason.

2.2 You will have to pay the cost of returning the goods. We will refund you within 14 days.

3. Law

3.1 These terms are governed by the law of England and Wales.
"""
DROP = """([name, type, text, times = 1]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text.repeat(times)], name, { type }));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def start(browser, server):
    tab = browser.open(server.url)
    expect(tab.page.locator("#extension-state")).to_have_text("The extension is connected")
    return tab


def test_pasted_terms_are_shown_filtered_and_kept(start):
    page = start.page
    page.fill("#text", PASTED)
    page.get_by_role("button", name="Read the terms").click()
    expect(page.locator("[data-fact=withdrawal_days]")).to_contain_text("14 days")
    assert violations(page) == []
    page.locator('[data-topic="group/delivery"] input').first.check()
    expect(page.locator(".clause:visible")).to_contain_text(["Standard delivery takes"])
    expect(page.locator(".clause", has_text="England")).to_be_hidden()

    with page.expect_download() as download:
        page.click(".keep-copy")
    kept = download.value.path().read_text(encoding="utf-8")
    assert "England and Wales" in kept
    assert not start.has("sidebar")
    page.goto("about:blank")
    page.set_content(kept)
    assert violations(page) == []


def test_a_chosen_file_is_read_in_a_narrow_window(start):
    page = start.page
    page.set_viewport_size({"width": 320, "height": 640})
    page.set_input_files("#file", DEMO / "agb.html")
    page.click("[data-fact=delivery_days] button")
    expect(page.locator(".sentence.current")).to_have_text("Die Lieferzeit beträgt 2 bis 4 Werktage.")
    expect(page.locator(".sentence.current")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_dropped_file_that_is_not_terms_says_why(start):
    page = start.page
    page.evaluate(DROP, ["cat.png", "image/png", "not a text"])
    expect(page.locator(".notice.failed")).to_contain_text(re.compile("pdf", re.IGNORECASE))
    page.evaluate(DROP, ["huge.txt", "text/plain", "word ", 6_000_000])
    expect(page.locator(".notice.failed")).to_contain_text("larger than")
    page.evaluate(DROP, ["cake.txt", "text/plain", "Beat the eggs with the sugar, and then fold in the flour. ", 9])
    page.get_by_text("Read it anyway").click()
    expect(page.locator(".clause").first).to_contain_text("Beat the eggs")


def test_the_start_page_carries_on_once_the_server_is_back(start):
    page = start.page
    page.route("**/v1/*", lambda route: route.abort())
    page.set_input_files("#file", DEMO / "terms.html")
    expect(page.locator(".notice.offline")).to_contain_text("klausel serve")
    page.unroute("**/v1/*")
    expect(page.locator("[data-fact=withdrawal_days]")).to_be_visible()


def test_without_the_extension_the_start_page_says_how_to_load_it_in_german(browser, server):
    page = browser.context.new_page()
    page.set_extra_http_headers({"Accept-Language": "de-DE"})
    page.add_init_script("addEventListener('message', (event) => event.stopImmediatePropagation())")
    page.goto(server.url)
    expect(page.locator("#extension-state")).to_contain_text("noch nicht verbunden")
    assert (Path(page.locator("#steps .command").inner_text()) / "manifest.json").is_file()
    assert violations(page) == []
    page.click("#demo")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_settings_are_checked_and_saved(browser):
    tab = browser.open(f"{browser.origin}/options/index.html")
    page = tab.page

    def stored(name):
        return page.evaluate("name => chrome.storage.local.get(name).then(found => found[name])", name)

    expect(page.get_by_label("Automatically")).to_be_checked()
    page.get_by_label("Only when I click").check()
    tab.until(lambda: stored("automatic") is False)

    for typed in ("https://www.shop.test/cart", "not a site"):
        page.fill("#site", typed)
        page.press("#site", "Enter")
    page.fill("#port", "70000")
    page.press("#port", "Enter")
    expect(page.get_by_role("alert")).to_contain_text(["Enter an address", "1 to 65535"])
    expect(page.locator("#sites li")).to_have_text(["shop.test"])
    assert stored("port") is None
    assert violations(page) == []
    page.get_by_label("Remove shop.test").click()
    tab.until(lambda: stored("neverOn") == [])


def test_the_first_run_page_waits_for_the_server(browser, server, shop):
    browser.configure(port=shop.server_port)  # which is not Klausel
    page = browser.open(f"{browser.origin}/welcome/index.html").page
    expect(page.locator(".command")).to_have_text(f"klausel serve --port {shop.server_port}")
    browser.configure(port=server.port)
    expect(page.get_by_text("Try it in the demo shop")).to_have_attribute("href", f"{server.url}/demo/")
    assert violations(page) == []
