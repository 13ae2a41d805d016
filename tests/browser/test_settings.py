"""The settings: their page, and the stored formats that every release must open."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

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
