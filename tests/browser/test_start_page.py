"""The start page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import eventually, fixture_text
from support.ui import violations

import klausel.web
from klausel.install.command import full_command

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
    page.wait_for_selector("[data-group]:not([open])")
    page.locator("[data-group=delivery]").evaluate("group => group.open = true")
    page.click("[data-fact=delivery_days] button")
    expect(page.locator(".sentence.current")).to_have_text("Die Lieferzeit beträgt 2 bis 4 Werktage.")
    expect(page.locator(".sentence.current")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_dropped_file_that_is_not_terms_says_why(start):
    page = start.page
    page.evaluate(DROP, ["cat.gif", "image/gif", "GIF89a\0\0\0"])
    expect(page.locator(".notice.failed")).to_contain_text(re.compile("picture|photo", re.IGNORECASE))
    page.evaluate(DROP, ["huge.txt", "text/plain", "word ", 6_000_000])
    expect(page.locator(".notice.failed")).to_contain_text("larger than")
    page.evaluate(DROP, ["cake.txt", "text/plain", "Beat the eggs with the sugar, and then fold in the flour. ", 9])
    page.get_by_text("Read it anyway").click()
    expect(page.locator(".clause").first).to_contain_text("Beat the eggs")


def test_the_start_page_carries_on_once_the_server_is_back(start):
    page = start.page
    page.route("**/v1/*", lambda route: route.abort())
    page.set_input_files("#file", DEMO / "terms.html")
    expect(page.locator(".notice.offline")).to_contain_text(f"{full_command()} serve")
    expect(page.locator("#extension-state")).to_have_text("Klausel is not running")
    page.unroute("**/v1/*")
    expect(page.locator("[data-fact=withdrawal_days]")).to_be_visible()


def test_without_the_extension_the_start_page_says_how_to_load_it_in_german(browser, server):
    page = browser.context.new_page()
    page.set_extra_http_headers({"Accept-Language": "de-DE"})
    page.add_init_script("addEventListener('message', (event) => event.stopImmediatePropagation())")
    page.goto(server.url)
    expect(page.locator("#extension-state")).to_contain_text("nicht verbunden")
    assert (Path(page.locator("#steps .command").inner_text()) / "manifest.json").is_file()
    assert violations(page) == []
    page.click("#demo")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def drop(page, *paths):
    """As from a file manager, which alone can drop a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 50, "data": data})


def test_a_folder_is_read_as_one_shop_and_what_was_not_read_is_named(start, tmp_path):
    page = start.page
    drop(page, tmp_path)
    expect(page.locator(".notice.failed")).to_contain_text("holds no files")
    (tmp_path / "more").mkdir()
    (tmp_path / "agb.html").write_text(fixture_text("agb.html"), encoding="utf-8")
    (tmp_path / "more" / "widerruf.html").write_text(fixture_text("widerruf.html"), encoding="utf-8")
    (tmp_path / "cat.gif").write_bytes(b"GIF89a\0\0\0")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    drop(page, tmp_path)
    expect(page.locator("[data-fact=withdrawal_days] .place")).to_contain_text("widerruf.html")
    expect(page.locator("[data-fact=delivery_days] .place")).to_contain_text("agb.html")
    overview = page.locator(".overview").inner_text()
    assert "cat.gif" in overview
    assert "DS_Store" not in overview


def test_a_pasted_address_is_not_taken_for_terms(start):
    start.page.fill("#text", "https://shop.test/agb")
    start.page.get_by_role("button", name="Read the terms").click()
    expect(start.page.locator(".notice")).to_contain_text("web address")


def test_the_chosen_country_is_sent_and_remembered(start):
    page = start.page
    try:
        page.get_by_label("Where I live").select_option("IE")
        assert page.evaluate("({...localStorage})") == {"country/1": "IE"}
        page.reload()
        with page.expect_request("**/v1/analyze?*country=IE*"):
            page.set_input_files("#file", DEMO / "terms.html")
    finally:
        page.evaluate("localStorage.clear()")


def test_another_program_on_the_port_is_named_and_gets_no_text(start):
    page, sent = start.page, []
    page.route("**/v1/*", lambda route: (sent.append(route.request.url), route.fulfill(body="Some other program")))
    page.set_input_files("#file", DEMO / "terms.html")
    expect(page.locator(".notice.port_taken")).to_contain_text("Another program")
    assert {url.rpartition("/")[2] for url in sent} == {"health"}


def test_the_extension_counts_as_connected_only_while_it_says_so(browser, server, shop):
    browser.configure(port=shop.server_port)  # so the real one keeps silent
    page = browser.context.new_page()
    page.clock.install()
    page.goto(server.url)
    state = page.locator("#extension-state")
    expect(state).to_have_text("The extension is not connected")
    for greeting, words in (("outdated", "does not match"), ("connected", "is connected")):
        page.evaluate("klausel => postMessage({klausel, country: 'CH'})", greeting)
        expect(state).to_contain_text(words)
    expect(page.get_by_label("Where I live")).to_have_value("CH")
    eventually(lambda: page.clock.run_for(2000) or "not connected" in state.inner_text())
