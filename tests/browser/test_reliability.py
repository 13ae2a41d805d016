"""Outages, updates and crowds: a clear state, then recovery."""

import json
import re
import threading
from importlib.metadata import version
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import Browser, checkout, document

from klausel.install.extension import extension_folder, read_manifest
from klausel_training.browser_rig import Answer


def hold_first_analysis(wiretap):
    """Returns events: the request has arrived; let it go on."""
    arrived, released = threading.Event(), threading.Event()

    def hold(request):
        if request.path == "/v1/analyze" and not arrived.is_set():
            arrived.set()
            released.wait(30)

    wiretap.before = hold
    return arrived, released


def test_a_server_that_dies_mid_request_and_starts_later_is_noticed(browser, shop, server, wiretap, terms):
    arrived, released = hold_first_analysis(wiretap)
    tab = browser.open(shop.put("/agb", document(terms)))
    tab.until(arrived.is_set)
    try:
        server.stop()
        released.set()
        expect(tab.sidebar("offline").locator(".notice")).to_contain_text("klausel serve")
        browser.configure(port=server.port)
        paying = browser.open(shop.put("/kasse", checkout("/agb")))
        paying.until(lambda: browser.badge() == "!")
        assert not paying.has("sidebar")
        paying.press("glance")
        paying.sidebar("offline")
    finally:
        server.start()
    paying.sidebar()
    paying.until(lambda: browser.badge() == "")
    tab.page.bring_to_front()
    tab.sidebar()


@pytest.mark.parametrize(("servers", "advice"), [("99.0.0", "extension"), ("0.0.1", "program")])
def test_different_versions_say_which_to_update(browser, shop, wiretap, terms, servers, advice):
    wiretap.answers["/v1/health"] = Answer(json.dumps({"name": "klausel", "version": servers}).encode())
    tab = browser.open(shop.put("/agb", document(terms)))
    expect(tab.sidebar("outdated").locator(".notice h2")).to_contain_text(advice)
    wiretap.answers.clear()
    tab.sidebar()


def test_another_program_on_the_port_gets_no_text(browser, shop, wiretap, terms):
    wiretap.answers["/v1/health"] = Answer(b"<h1>Some other program</h1>")
    browser.open(shop.put("/agb", document(terms))).sidebar("port_taken")
    assert {request.path for request in wiretap.requests} == {"/v1/health"}


def test_a_failure_shows_its_cause_and_can_be_retried(browser, shop, wiretap, terms):
    wiretap.answers["/v1/analyze"] = Answer(b'{"error": "The page is too large."}', status=413)
    sidebar = browser.open(shop.put("/agb", document(terms))).sidebar("failed")
    expect(sidebar.locator(".notice")).to_contain_text("The page is too large.")
    wiretap.answers.clear()
    sidebar.page.get_by_text("Die Lieferzeit").click()
    sidebar.page.wait_for_timeout(300)
    sidebar.locator(".notice button").click()
    expect(sidebar.locator(".sidebar")).to_have_attribute("data-status", "ready")


def test_a_failure_on_a_linked_document_does_not_read_as_no_terms(browser, shop, wiretap, terms):
    wiretap.answers["/v1/analyze"] = Answer(b'{"error": "Internal error."}', status=500)
    shop.put("/agb", document(terms))
    tab = browser.open(shop.put("/kasse", checkout("/agb")))
    tab.press("glance")
    expect(tab.sidebar("no_terms").locator(".documents")).to_contain_text("Internal error")


def test_tabs_that_load_at_once_each_get_their_own_answer(browser, shop, terms):
    """More of them than the browser has connections to one server."""
    urls = [shop.put(f"/agb/{days}", document(terms.replace("3 bis 5", str(days)))) for days in range(2, 10)]
    pages = [browser.context.new_page() for _ in urls]
    for page, url in zip(pages, urls, strict=True):
        page.evaluate("url => setTimeout(() => location.assign(url))", url)
    for days, page in enumerate(pages, start=2):
        page.wait_for_url("**/agb/*")
        fact = browser.tab(page).sidebar().locator("[data-fact=delivery_days]")
        expect(fact).to_contain_text(re.compile(rf"(?<!\d){days}\sworking"))


def test_the_worker_dies_mid_request_and_the_extension_is_updated(tmp_path, shop, wiretap, terms, plain_clauses):
    own = Browser(tmp_path, wiretap.server_port)
    try:
        arrived, released = hold_first_analysis(wiretap)
        tab = own.open(shop.put("/agb", document(terms)))
        tab.until(arrived.is_set)
        session = own.context.new_cdp_session(tab.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        old_sidebar = tab.sidebar()
        released.set()
        assert len(wiretap.sent("/v1/analyze")) == 2

        own.first_run_page.evaluate("setTimeout(() => chrome.runtime.reload())")
        tab.until(old_sidebar.is_detached)
        tab.sidebar().locator("[data-topic='group/delivery'] input").first.check()
        tab.until(lambda: "unser Eigentum" in tab.marked("dim"))
        tab.click_text("Die Lieferzeit beträgt")
        assert tab.page.locator("[data-klausel]").count() == 2  # one sidebar, one popover
    finally:
        own.context.close()


def test_a_whole_journey_contacts_only_the_shop_and_the_server(tmp_path, shop, server, terms):
    log = tmp_path / "network.json"
    own = Browser(tmp_path, server.port, arguments=[f"--log-net-log={log}"])
    try:
        own.open(shop.put("/tee", document("<h1>Tee</h1>")))
        tab = own.open(shop.put("/agb", document(terms)))
        tab.sidebar()
        tab.click_text("Die Lieferzeit beträgt")
        tab = own.open(shop.put("/kasse", checkout("/agb")))
        tab.press("glance")
        with tab.page.expect_download():
            tab.sidebar().locator(".keep-copy").click()
    finally:
        own.context.close()
    requests = [event.get("params", {}) for event in json.loads(log.read_text(encoding="utf-8"))["events"]]
    # What Chromium asks for of its own accord has no initiator.
    hosts = {urlsplit(r["url"]).netloc for r in requests if "url" in r and "://" in r.get("initiator", "")}
    assert hosts == {f"shop.test:{shop.server_port}", f"127.0.0.1:{server.port}"}


def test_the_manifest_has_the_servers_version_and_few_permissions():
    manifest = read_manifest(extension_folder())
    assert manifest["version"] == version("klausel")
    assert manifest["permissions"] == ["scripting", "storage", "unlimitedStorage", "webRequest"]
