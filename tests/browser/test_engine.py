"""The complete extension in Chromium, with no server, and with one that comes and goes."""

import json
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import Wiretap, checkout, document
from support.engine import browser_with_engine, closed_port, complete_extension, differing_files
from support.ui import violations
from support.word import docx, paragraph, run

from klausel_training.browser_rig import Answer

__all__ = ["browser_with_engine", "closed_port", "complete_extension"]

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = """async () => {
  const files = await Array.fromAsync((await navigator.storage.getDirectory()).values(), (entry) => entry.getFile());
  return Object.fromEntries(files.map(({ name, size, lastModified }) => [name, [size, lastModified]]));
}"""


@pytest.fixture
def alone(browser_with_engine):
    """Keeps the first-run page, which `reset` would close."""
    before = list(browser_with_engine.context.pages)
    yield browser_with_engine
    for page in set(browser_with_engine.context.pages) - set(before):
        page.close()
    browser_with_engine.worker.evaluate("chrome.storage.local.remove('port')")


@pytest.fixture
def tap(alone, server):
    with Wiretap(server.url) as wiretap:
        alone.configure(port=wiretap.server_port)
        yield wiretap


def is_running(browser):
    return browser.worker.evaluate("chrome.offscreen.hasDocument()")


def release(browser):
    browser.worker.evaluate("chrome.offscreen.closeDocument().catch(() => {})")


def reads(browser, shop, terms, clauses):
    tab = browser.open(shop.put("/agb", document(terms)))
    tab.until(lambda: tab.tinted() == clauses)
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("5")
    return tab


def test_the_first_page_shows_klausel_at_work_and_the_options_say_which_reads(alone):
    page = alone.first_run_page
    expect(page.locator("[data-fact=withdrawal_days]")).to_contain_text("14 days")
    assert violations(page) == []
    options = alone.open(f"{alone.origin}/options/index.html").page
    expect(options.locator("#connection")).to_contain_text("built-in engine")
    assert not any("terminal" in shown.inner_text("body") for shown in (page, options))


def test_it_starts_only_for_terms_which_leave_the_snapshot_as_it_is(alone, shop, terms, plain_clauses):
    stored = alone.worker.evaluate(STORED)
    assert stored["engine-memory"][0] > 10_000_000
    release(alone)
    alone.open(shop.put("/tee", document("<h1>Tee</h1><p>12 €</p><a href=/agb>AGB</a>"))).settle()
    assert not is_running(alone)

    tab = reads(alone, shop, terms, plain_clauses)
    sidebar = tab.sidebar()
    sidebar.fill("#question", "Wie lange ist die Lieferzeit?")
    expect(sidebar.locator(".found q").first).to_contain_text("Die Lieferzeit beträgt")
    with tab.page.expect_download() as download:
        sidebar.locator(".keep-copy").click()
    assert "unser Eigentum" in download.value.path().read_text(encoding="utf-8")
    expect(sidebar.locator("[data-verdict=unchanged]")).to_be_visible()
    alone.open(shop.put("/agb", document(terms.replace("3 bis 5", "3 bis 9"))), tab.page)
    expect(tab.sidebar().locator("[data-change] ins")).to_have_text("9")
    assert alone.worker.evaluate(STORED) == stored  # so it also started from the snapshot


def test_a_checkout_with_its_terms_in_a_pdf(alone, shop):
    shop.put("/agb.pdf", (FIXTURES / "cases" / "printed-two-columns.pdf").read_bytes(), content_type="application/pdf")
    tab = alone.open(shop.put("/kasse", checkout("/agb.pdf")))
    tab.press("glance")
    expect(tab.sidebar().locator("[data-fact=withdrawal_days]")).to_contain_text("14")


def test_pasted_text_chosen_files_and_two_versions(alone, plain_text):
    page = alone.open(f"{alone.origin}/paste/index.html").page
    page.fill("#text", plain_text)
    page.get_by_role("button", name="Read the terms").click()
    expect(page.locator("[data-fact=delivery_days]")).to_contain_text("5")
    assert violations(page) == []
    page.set_input_files("#file", FIXTURES / "cases" / "mail-pdf-attachment.eml")
    expect(page.locator("[data-fact=delivery_days]")).to_contain_text("3 working days")
    page.set_input_files("#file", {"name": "film.txt", "mimeType": "text/plain", "buffer": b"a" * 10_000_002})
    expect(page.locator(".notice.failed")).to_contain_text("10")

    page.get_by_text("Compare two versions").click()
    page.fill("#old-version", plain_text)
    page.fill("#new-version", plain_text.replace("3 bis 5", "3 bis 9"))
    page.get_by_role("button", name="Show what changed").click()
    expect(page.locator("[data-change] ins")).to_have_text("9")


def test_every_format_gives_the_servers_report(alone, models, terms, plain_text):
    names = "markdown-emphasis.md mail-latin9.eml saved-iframe.mhtml terms.xml own-copy.html half-scanned.pdf"
    files = {name: (FIXTURES / "cases" / name).read_bytes() for name in names.split()}
    files["agb.docx"] = docx("".join(paragraph(run(line)) for line in plain_text.split("\n\n")))
    files |= {f"{code}.html": terms.encode(code) for code in ("cp1252", "utf-16")}
    assert differing_files(alone.first_run_page, models, files) == {}


@pytest.mark.quality
def test_both_homes_give_the_same_report_of_each_saved_page(alone, models, data):
    """It stands here to share the engine's first start."""
    paths = sorted([*(data / "pages" / "terms").glob("*.html"), *(data / "pages" / "pdf").glob("*.pdf")])
    assert len(paths) == 72
    assert differing_files(alone.first_run_page, models, {path.name: path.read_bytes() for path in paths}) == {}


def test_a_running_server_is_used_instead_and_a_wait_is_shown(alone, tap, shop, terms, plain_clauses):
    release(alone)
    seen = threading.Event()
    tap.before = lambda request: request.path == "/v1/analyze" and seen.wait(60)
    tab = alone.open(shop.put("/agb", document(terms)))
    tab.sidebar("loading")
    seen.set()
    tab.until(lambda: tab.tinted() == plain_clauses)
    assert tap.sent("/v1/analyze") and not is_running(alone)
    expect(alone.open(f"{alone.origin}/options/index.html").page.locator("#connection")).to_contain_text("connected to")


def test_the_engine_takes_over_from_a_server_that_dies_mid_request(alone, tap, shop, terms, plain_clauses):
    def die(request):
        if tap.sent("/v1/analyze"):
            raise ConnectionResetError

    tap.before, tap.handle_error = die, lambda *_: None
    reads(alone, shop, terms, plain_clauses)
    assert tap.sent("/v1/analyze")


def test_a_server_takes_over_from_an_engine_that_ends_mid_request(alone, server, shop, terms, plain_clauses):
    release(alone)
    with Wiretap(server.url) as tap:
        # The first request that reaches the engine ends it, and by then the server runs.
        alone.worker.evaluate(
            """port => {
              const { connect } = chrome.runtime;
              chrome.runtime.connect = (...given) => {
                chrome.runtime.connect = connect;
                chrome.storage.local.set({ port }).then(() => chrome.offscreen.closeDocument());
                return connect(...given);
              };
            }""",
            tap.server_port,
        )
        message = {"type": "analyze", "body": {"content": {"html": document(terms)}, "force": False}}
        outcome = alone.first_run_page.evaluate("message => chrome.runtime.sendMessage(message)", message)
        assert len(outcome["value"]["clauses"]) == len(plain_clauses) and tap.sent("/v1/analyze")


@pytest.mark.parametrize("health", [b"<h1>Router</h1>", json.dumps({"name": "klausel", "version": "9.0.0"}).encode()])
def test_another_program_on_the_port_gets_no_text(alone, tap, shop, terms, plain_clauses, health):
    tap.answers["/v1/health"] = Answer(health)
    reads(alone, shop, terms, plain_clauses)
    assert {request.path for request in tap.requests} == {"/v1/health"}


def test_a_program_that_hangs_on_the_port_is_not_waited_for(alone, tap, shop, terms, plain_clauses):
    ended = threading.Event()
    tap.before = lambda _: ended.wait(60)
    try:
        tab = alone.open(shop.put("/agb", document(terms)))
        tab.until(lambda: tab.tinted() == plain_clauses)
        assert {request.path for request in tap.requests} == {"/v1/health"}
    finally:
        ended.set()


def test_an_idle_engine_is_released(alone, shop, terms, plain_clauses):
    release(alone)
    host = alone.extension / "engine" / "host.js"
    host.write_text(host.read_text("utf-8").replace("IDLE_MS = 120_000", "IDLE_MS = 2_000"), "utf-8")
    reads(alone, shop, terms, plain_clauses).until(lambda: not is_running(alone))


def test_a_damaged_snapshot_is_discarded(alone, shop, terms):
    """The last test, since a first start follows."""
    release(alone)
    alone.worker.evaluate(
        """async () => {
          const file = await (await navigator.storage.getDirectory()).getFileHandle("engine-memory");
          await (await file.createWritable()).close();
        }"""
    )
    tab = alone.open(shop.put("/agb", document(terms)))
    tab.until(lambda: alone.worker.evaluate(STORED) == {})
    tab.sidebar("loading")
