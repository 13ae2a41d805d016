"""The main journeys in Firefox, with the same extension."""

import pytest
from marionette_driver import By
from support.browser import checkout, document
from support.firefox import local

from klausel_training.browser_rig import SAVED_PAGE_HEADERS


def test_reading_filtering_and_keeping_terms(firefox, shop, terms, plain_clauses):
    firefox.open(local(shop.put("/agb", document(terms), headers=SAVED_PAGE_HEADERS)))
    firefox.until(lambda: firefox.tinted() == plain_clauses)
    with firefox.sidebar():
        firefox.find(".keep-copy").click()
    firefox.until(lambda: any("unser Eigentum" in f.read_text("utf-8") for f in firefox.downloads.glob("*.html")))

    firefox.driver.find_element(By.XPATH, "//p[contains(., 'Wir liefern nur')]").click()
    firefox.inside("popover", "[data-topic] button").click()
    firefox.until(lambda: 0 < len(firefox.tinted()) < 4)
    assert firefox.driver.execute_script("return innerWidth - document.documentElement.offsetWidth") >= 360


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_checkout_button_reads_own_and_foreign_links(firefox, shop, terms, host):
    shop.put("/agb", document(terms))
    firefox.open(local(shop.put("/kasse", checkout(shop.url("/agb", host)), headers=SAVED_PAGE_HEADERS)))
    firefox.inside("glance", "button").click()
    with firefox.sidebar():
        assert "5" in firefox.find("[data-fact=delivery_days]").text
    assert not firefox.find("[type=checkbox]").is_selected()
    assert shop.paths() == ["/kasse", "/agb"]


def test_terms_in_a_shadow_root_in_a_frame(firefox, shop, terms, plain_clauses):
    shop.put("/text", document(f"<div><template shadowrootmode=open>{terms}</template></div>"))
    firefox.open(local(shop.put("/seite", document(f"<iframe src='{shop.url('/text', 'localhost')}'></iframe>"))))
    with firefox.sidebar():
        assert str(len(plain_clauses)) in firefox.find(".summary").text


def test_the_toolbar_button_reads_the_linked_terms(firefox, shop, terms):
    shop.put("/agb", document(terms))
    firefox.open(local(shop.put("/tee", document("<h1>Tee</h1><a href=/agb>AGB</a>"))))
    firefox.click_toolbar()
    with firefox.sidebar():
        assert "5" in firefox.find("[data-fact=delivery_days]").text


def test_a_withheld_permission_is_explained(firefox, shop, terms):
    firefox.as_the_browser(
        """const module = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
        const withheld = {permissions: [], origins: arguments[0]};
        return module.ExtensionPermissions.remove(extension.id, withheld, extension);""",
        ["http://*/*", "https://*/*"],
    )
    firefox.open(local(shop.put("/agb", document(terms))))
    firefox.click_toolbar()
    firefox.driver.switch_to_frame(firefox.inside("sidebar", "iframe"))
    firefox.find(".sidebar[data-status=no_permission] .notice button").click()
    firefox.until(lambda: len(firefox.driver.window_handles) == 3)
