"""Kept terms in Firefox, whose private windows a test can open."""

from marionette_driver import By
from support.copies import FIXTURES
from support.firefox import ADDON_ID, local

AGB = (FIXTURES / "agb.html").read_text(encoding="utf-8")
ALLOW_PRIVATE_WINDOWS = """
const {ExtensionPermissions} = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
const {AddonManager} = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
return ExtensionPermissions.add(arguments[0], {permissions: ["internal:privateBrowsingAllowed"], origins: []})
  .then(() => AddonManager.getAddonByID(arguments[0])).then((addon) => addon.reload());"""


def test_terms_are_remembered_and_compared_but_not_in_a_private_window(firefox, shop):
    driver, url = firefox.driver, local(shop.put("/agb", AGB))
    firefox.open(url)
    with firefox.sidebar():
        firefox.find(".keep-copy").click()
        firefox.find("[data-verdict=unchanged]")

    firefox.as_the_browser(ALLOW_PRIVATE_WINDOWS, ADDON_ID)
    ordinary = driver.current_window_handle
    shop.put("/agb", AGB.replace("binnen 30", "binnen 14"))
    driver.switch_to_window(driver.open("window", private=True)["handle"])
    firefox.open(url)
    with firefox.sidebar():
        firefox.find(".keep-copy").click()
        assert "private window" in firefox.find(".copy-kept").text
        assert driver.find_elements(By.CSS_SELECTOR, "[data-verdict]") == []
    driver.close()

    driver.switch_to_window(ordinary)
    firefox.open(url)
    with firefox.sidebar():
        assert "30 → 14" in firefox.find("[data-changed-fact]").text
        others = set(driver.window_handles)
        firefox.find("header [aria-label='My terms']").click()
    marked = "return [...CSS.highlights.get('klausel-changed') ?? []].join()"
    firefox.until(lambda: driver.execute_script(marked, sandbox=None) == "14")

    driver.switch_to_window(firefox.until(lambda: set(driver.window_handles) - others).pop())
    others = set(driver.window_handles)
    firefox.find("#shops button").click()
    assert len(driver.find_elements(By.CSS_SELECTOR, "#shops li")) == 1
    driver.switch_to_window(firefox.until(lambda: set(driver.window_handles) - others).pop())
    assert "binnen 30 Tagen" in firefox.find(".wording").text
