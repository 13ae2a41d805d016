"""Keeping terms in the browser, and meeting them again."""

import json
from datetime import date

import pytest
from playwright.sync_api import expect
from support.browser import checkout, document
from support.copies import FIXTURES
from support.ui import violations

AGB = (FIXTURES / "agb.html").read_text(encoding="utf-8")
SHORTER = AGB.replace("binnen 30", "binnen 14")
TODAY = f"{date.today().day} {date.today():%B}"
STORED = """() => new Promise((resolve) => {
  indexedDB.open("my-terms").onsuccess = ({target: {result: database}}) => {
    database.transaction("copies").objectStore("copies").getAll().onsuccess = ({target}) => resolve(target.result);
    database.close();
  };
})"""
STORE_FORMAT_1 = """(copy) => new Promise((resolve) => {
  const opening = indexedDB.open("my-terms", 1);
  opening.onupgradeneeded = () => opening.result
    .createObjectStore("copies", {keyPath: "id", autoIncrement: true})
    .createIndex("hosts", "hosts", {multiEntry: true});
  opening.onsuccess = () => {
    opening.result.transaction("copies", "readwrite").objectStore("copies").add(copy).onsuccess = resolve;
    opening.result.close();
  };
})"""
BREAK_NEXT_WRITE = """() => {
  const {add} = IDBObjectStore.prototype;
  IDBObjectStore.prototype.add = function (copy) {
    IDBObjectStore.prototype.add = add;
    const request = add.call(this, copy);
    request.addEventListener("success", () => this.transaction.abort());
    return request;
  };
}"""


def keep(tab):
    with tab.page.expect_download() as download:
        tab.sidebar().locator(".keep-copy").click()
    return download.value.path().read_text(encoding="utf-8")


def verdict(tab):
    return tab.sidebar().locator(".since-copy .verdict")


@pytest.fixture
def kept(browser, shop):
    tab = browser.open(shop.put("/agb?session=s3cret", AGB))
    tab.copy = keep(tab)
    expect(verdict(tab)).to_have_text(f"Unchanged since your copy of {TODAY}")
    return tab


def test_nothing_is_stored_or_compared_until_the_click(browser, shop, wiretap):
    tab = browser.open(shop.put("/agb", AGB))
    tab.sidebar()
    tab.settle()
    assert browser.worker.evaluate(STORED) == [] == wiretap.sent("/v1/revisit")
    expect(verdict(tab)).to_have_count(0)


def test_a_later_visit_shows_the_changes_in_the_page(browser, shop, kept):
    [stored] = browser.worker.evaluate(STORED)
    assert stored["html"] == kept.copy and "s3cret" not in json.dumps(stored)
    tab = browser.open(shop.put("/agb", SHORTER), kept.page)
    expect(verdict(tab)).to_have_text(f"Changed since your copy of {TODAY}")
    sidebar = tab.sidebar()
    expect(sidebar.locator("[data-changed-fact=withdrawal_days]")).to_have_text("Time to cancel: 30 → 14 days")
    expect(sidebar.locator("[data-change] del")).to_have_text("30")
    tab.until(lambda: tab.marked("changed") == "14")
    sidebar.locator("[data-changed-fact] button").click()
    tab.until(lambda: "binnen 14 Tagen" in tab.marked("current"))
    assert tab.page.evaluate("indexedDB.databases()") == [] and "binnen 30" not in tab.page.content()

    keep(tab)
    expect(verdict(tab)).to_contain_text("Unchanged")
    tab.until(lambda: tab.marked("changed") == "")


def test_the_checkout_finds_the_copy_and_another_shop_does_not(browser, shop, kept):
    shop.put("/agb", SHORTER)
    tab = browser.open(shop.put("/kasse", checkout("/agb")), kept.page)
    tab.press("glance")
    expect(verdict(tab)).to_contain_text("Changed since your copy")

    tab = browser.open(shop.url("/agb", "other.test"), kept.page)
    tab.sidebar()
    tab.settle()
    expect(verdict(tab)).to_have_count(0)


def test_copies_are_looked_up_for_a_subdomain_but_not_for_a_neighbour(browser, shop, wiretap):
    shop.put("/agb", AGB)
    tab = browser.open(shop.url("/agb", "tea.co.test"))
    keep(tab)
    expect(verdict(tab)).to_be_visible()
    expect(verdict(browser.open(shop.url("/agb", "pay.tea.co.test"), tab.page))).to_be_visible()
    browser.open(shop.url("/agb", "coffee.co.test"), tab.page).sidebar()
    tab.settle()
    assert not any("coffee" in request for request in wiretap.sent("/v1/revisit"))


def test_a_checkouts_copy_names_what_was_not_read(browser, shop):
    shop.put("/agb", AGB)
    tab = browser.open(shop.put("/kasse", checkout("/agb", "<a href=/widerruf>Widerrufsbelehrung</a>")))
    tab.press("glance")
    expect(tab.sidebar().locator("[data-documents=not_read]")).to_be_visible()
    copy = keep(tab)
    assert "“Widerrufsbelehrung” belongs to these terms, but was not read" in copy and "Musterfrau" not in copy


def test_my_terms_lists_opens_exports_and_deletes(browser, kept):
    with browser.context.expect_page() as opened:
        kept.sidebar().locator(".copy-kept .link").click()
    page = opened.value
    expect(page.locator("#shops h2")).to_have_text("shop.test")
    expect(page.locator("time")).to_contain_text(TODAY)
    assert violations(page) == []
    with page.expect_popup() as popup:
        page.get_by_role("button", name="Open").click()
    expect(popup.value.locator(".wording")).to_contain_text("binnen 30 Tagen")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a file").click()
    assert download.value.path().read_text(encoding="utf-8") == kept.copy

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Delete").click()
    assert len(browser.worker.evaluate(STORED)) == 1
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#shops")).to_contain_text("You have kept no terms")
    assert browser.worker.evaluate(STORED) == []


def test_a_failed_save_says_so_and_loses_no_earlier_copy(browser, kept):
    before = browser.worker.evaluate(STORED)
    browser.worker.evaluate(BREAK_NEXT_WRITE)
    assert "binnen 30" in keep(kept)
    expect(kept.sidebar().get_by_role("alert")).to_contain_text("not added to My terms")
    assert browser.worker.evaluate(STORED) == before


def test_stored_format_1_opens(browser, shop):
    stored = (FIXTURES / "my-terms-1.json").read_text(encoding="utf-8").replace("PORT", str(shop.server_port))
    browser.worker.evaluate(STORE_FORMAT_1, json.loads(stored))
    tab = browser.open(shop.put("/agb", SHORTER))
    expect(verdict(tab)).to_have_text("Changed since your copy of 14 June 2026")
    expect(tab.sidebar().locator("[data-change]")).to_have_count(1)
    page = browser.open(f"{browser.origin}/options/index.html").page
    page.get_by_role("link", name="My terms").click()
    expect(page.locator("#shops li")).to_contain_text(shop.url("/agb"))


def test_the_start_page_compares_two_versions(browser, server):
    page = browser.open(server.url).page
    page.get_by_text("Compare two versions").click()
    page.set_input_files("#old-file", FIXTURES / "format-2.html")
    page.fill("#new-version", "https://shop.test/agb")
    page.get_by_role("button", name="Show what changed").click()
    expect(page.get_by_role("alert")).to_contain_text("Later version: That is a web address")

    page.set_input_files("#new-file", {"name": "agb.html", "mimeType": "text/html", "buffer": SHORTER.encode()})
    page.get_by_role("button", name="Show what changed").click()
    expect(page.locator("[data-changed-fact=withdrawal_days]")).to_contain_text("30 → 14 days")
    expect(page.locator("[data-change] ins")).to_have_text("14")
    expect(page.locator(".caveat").last).to_contain_text("“Returns policy” has no counterpart")
    assert violations(page) == []

    page.set_input_files("#new-file", {"name": "x.html", "mimeType": "text/html", "buffer": document("Tee").encode()})
    page.get_by_role("button", name="Show what changed").click()
    expect(page.locator(".verdict")).to_have_text("The two cannot be compared.")
