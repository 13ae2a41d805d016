"""The settings: their page, and the stored formats that every release must open."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import eventually
from support.ui import violations

from klausel_training.browser_rig import Answer

STORED = Path(__file__).parent.parent / "fixtures" / "settings"


def pinned(number):
    return json.loads((STORED / f"format-{number}.json").read_text(encoding="utf-8"))


def call(page, name):
    return page.evaluate("name => import('/shared/settings.js').then((settings) => settings[name]())", name)


def stored(page):
    return page.evaluate("chrome.storage.local.get()")


def page_in(browser, language, time_zone):
    """One of the extension's pages that asks no server, in a browser that is set up for that place."""
    page = browser.context.new_page()
    session = browser.context.new_cdp_session(page)
    session.send("Emulation.setTimezoneOverride", {"timezoneId": time_zone})
    page.add_init_script(f"Object.defineProperty(navigator, 'language', {{value: {language!r}}})")
    page.goto(f"{browser.origin}/sidebar/index.html")
    return page


@pytest.mark.parametrize("number", [1, 2])
def test_stored_settings_open_whole_and_are_upgraded(browser, number):
    page = page_in(browser, "en-IE" if number == 1 else "de-AT", "UTC")
    page.evaluate("chrome.storage.local.clear()")
    browser.configure(**pinned(number))
    assert call(page, "loadSettings") | {"format": 2} == pinned(2)
    call(page, "upgradeSettings")
    assert stored(page) == pinned(2)


@pytest.mark.parametrize(
    ("language", "time_zone", "country"),
    [("de-DE", "Europe/Vienna", "AT"), ("de-CH", "UTC", "CH"), ("de", "UTC", None), ("es-419", "UTC", None)],
)
def test_the_country_is_preset_from_the_clock_or_else_the_language(browser, language, time_zone, country):
    page = page_in(browser, language, time_zone)
    page.evaluate("chrome.storage.local.clear()")
    assert call(page, "loadSettings")["country"] == country


def test_the_country_is_chosen_or_left_unstated(browser):
    tab = browser.open(f"{browser.origin}/options/index.html")
    choice = tab.page.get_by_label("Where I live")
    choice.select_option(label="Austria")
    tab.until(lambda: stored(tab.page).get("country") == "AT")
    names = choice.locator("option").all_text_contents()
    assert len(set(names)) == len(names) > 240
    choice.select_option(label="Not stated")
    tab.until(lambda: stored(tab.page)["country"] is None)
    call(tab.page, "upgradeSettings")
    tab.page.reload()
    expect(tab.page.get_by_label("Automatically")).to_be_checked()
    expect(choice).to_have_value("")


def test_settings_are_checked_and_saved(browser, server):
    tab = browser.open(f"{browser.origin}/options/index.html")
    page = tab.page

    expect(page.get_by_label("Automatically")).to_be_checked()
    page.get_by_label("Only when I click").check()
    tab.until(lambda: stored(page).get("automatic") is False)

    for typed in ("https://www.shop.test/cart", "not a site", "amazon", "1234"):
        page.fill("#site", typed)
        page.press("#site", "Enter")
    page.fill("#port", "70000")
    page.press("#port", "Enter")
    expect(page.get_by_role("alert")).to_contain_text(["Enter an address", "1 to 65535"])
    expect(page.locator("#sites li")).to_have_text(["shop.test"])
    assert stored(page).get("port") == server.port
    assert violations(page) == []
    page.get_by_label("Remove shop.test").click()
    tab.until(lambda: stored(page).get("neverOn") == [])


def test_sites_are_shown_as_they_are_written(browser):
    names = ["bücher.test", "müller-größen.test", "日本語.test", "пример.test"]
    browser.configure(neverOn=["amazon"])  # as format 1 allowed
    page = browser.open(f"{browser.origin}/options/index.html#www.xn--bcher-kva.test").page
    expect(page.locator("#site")).to_have_value(names[0])
    expect(page.locator("#sites li")).to_contain_text("lacks an ending")
    for name in names:
        page.fill("#site", name)
        page.press("#site", "Enter")
        expect(page.get_by_label(f"Remove {name}")).to_be_visible()
    assert "xn--bcher-kva.test" in stored(page)["neverOn"]


def test_a_typed_port_outlives_its_tab(browser, shop):
    page = browser.open(f"{browser.origin}/options/index.html").page
    expect(page.get_by_label("Automatically")).to_be_checked()
    page.fill("#port", str(shop.server_port))
    page.close()
    eventually(lambda: browser.worker.evaluate("chrome.storage.local.get()").get("port") == shop.server_port)


def test_the_first_run_page_follows_the_server_as_it_comes_and_goes(browser, wiretap):
    wiretap.answers["/v1/health"] = Answer(status=502)
    page = browser.open(f"{browser.origin}/welcome/index.html").page
    expect(page.locator(".command")).to_contain_text(f"serve --port {wiretap.server_port}")
    wiretap.answers.clear()
    expect(page.get_by_text("Try it in the demo shop")).to_be_visible()
    assert violations(page) == []
    wiretap.answers["/v1/health"] = Answer(b'{"name": "klausel", "version": "99.0.0"}')
    expect(page.locator(".notice.outdated")).to_contain_text("update the extension")
