"""The main journeys in a German browser."""

import pytest
from playwright.sync_api import expect
from support.browser import Browser, Wiretap, checkout, document
from support.ui import violations

from klausel_training.browser_rig import Answer


@pytest.fixture(scope="module")
def tap(server):
    with Wiretap(server.url) as wiretap:
        yield wiretap


@pytest.fixture(scope="module")
def german_browser(tap, tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("german"), tap.server_port, language="de", locale="de-AT")
    yield browser
    browser.context.close()


@pytest.fixture
def german(german_browser, tap):
    yield german_browser
    tap.answers.clear()
    german_browser.reset()


def test_a_checkout_is_read_and_kept(german, shop, terms):
    shop.put("/agb", document(terms))
    tab = german.open(shop.put("/kasse", checkout("/agb")))
    assert tab.inside("glance") == "AGB auf einen Blick"
    tab.press("glance")
    sidebar = tab.sidebar()
    expect(sidebar.locator("html")).to_have_attribute("lang", "de")
    expect(sidebar.locator("[data-group=delivery]")).to_contain_text("Lieferzeit")
    expect(sidebar.locator("[data-fact=delivery_days]")).to_contain_text("Werktage")
    assert sidebar.evaluate(
        "[...document.querySelectorAll('.overview, .jumps')].every((box) => box.scrollWidth <= box.clientWidth)"
    )
    with tab.page.expect_download() as download:
        sidebar.locator(".keep-copy").click()
    assert '<html lang="de"' in download.value.path().read_text(encoding="utf-8")


def test_an_outage_and_a_failure_are_explained(german, tap, shop, terms):
    tap.answers["/v1/health"] = Answer(status=502)
    tab = german.open(shop.put("/agb", document(terms)))
    expect(tab.sidebar("offline").locator("h2")).to_have_text("Klausel läuft nicht")
    tap.answers["/v1/analyze"] = Answer(b'{"error": "Too big.", "display": {"de": "Zu lang.", "en": "-"}}', status=413)
    del tap.answers["/v1/health"]
    expect(tab.sidebar("failed").locator(".notice")).to_contain_text("Zu lang.")


def test_the_settings_name_and_sort_the_countries(german):
    page = german.open(f"{german.origin}/options/index.html").page
    expect(page.locator("#connection")).to_contain_text("Klausel ist bereit")
    names = page.get_by_label("Wo ich wohne").locator("option").all_text_contents()
    assert names.index("Norwegen") < names.index("Österreich") < names.index("Polen")
    assert violations(page) == []


def test_the_start_page_names_what_it_cannot_read(german, server):
    page = german.open(server.url).page
    page.set_input_files(
        "#file", {"name": "foto.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff\xe0\0\x10JFIF\0"}
    )
    expect(page.locator(".notice.failed")).to_contain_text("Bild")
