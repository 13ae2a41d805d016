"""The main journeys in Firefox, with the same extension."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support.browser import PATIENCE_S, TINTS, Shop, checkout, document, letters

from klausel.install.extension import extension_folder, read_manifest
from klausel_training.browser_rig import SAVED_PAGE_HEADERS, copy_extension

ADDON_ID = read_manifest(extension_folder())["browser_specific_settings"]["gecko"]["id"]


class Firefox:
    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads

    def until(self, check):
        return WebDriverWait(self.driver, PATIENCE_S, 0.1, [WebDriverException]).until(lambda _: check())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def inside(self, role, selector):
        """WebDriver can enter closed shadow roots."""
        return self.until(
            lambda: self.find(f"[data-klausel={role}]").shadow_root.find_element(By.CSS_SELECTOR, selector)
        )

    def tinted(self):
        return sorted(map(letters, self.driver.execute_script(f"return ({TINTS})()")))

    @contextmanager
    def sidebar(self):
        self.driver.switch_to.frame(self.inside("sidebar", "iframe"))
        try:
            self.find(".sidebar[data-status=ready]")
            yield
        finally:
            self.driver.switch_to.default_content()

    def as_the_browser(self, script, *arguments):
        """What the user does in Firefox's own interface."""
        with self.driver.context(self.driver.CONTEXT_CHROME):
            prelude = f"const {{extension}} = WebExtensionPolicy.getByID({json.dumps(ADDON_ID)});"
            return self.driver.execute_script(prelude + script, *arguments)

    def click_toolbar(self):
        self.as_the_browser("extension.apiManager.global.browserActionFor(extension).triggerAction(window)")


@pytest.fixture(scope="module")
def firefox(server, tmp_path_factory):
    binary, geckodriver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (binary and geckodriver):
        pytest.fail(
            "Firefox or geckodriver is missing. Get both with: conda install -c conda-forge firefox geckodriver"
        )
    folder = tmp_path_factory.mktemp("firefox")
    with Shop() as nowhere:
        options = webdriver.FirefoxOptions()
        options.binary_location = binary
        options.add_argument("--headless")
        preferences = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(folder),
            "browser.download.alwaysOpenPanel": False,
            "dom.ipc.processPrelaunch.enabled": False,
            # Loopback is reached directly. All else goes to a proxy of ours that has no answers.
            "network.proxy.type": 1,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": nowhere.server_port for scheme in ("http", "ssl")},
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
        }
        for name, value in preferences.items():
            options.set_preference(name, value)
        service = webdriver.FirefoxService(geckodriver, service_args=["--allow-system-access"])
        with webdriver.Firefox(options, service) as driver:
            driver.set_window_size(1280, 900)
            driver.install_addon(str(copy_extension(folder / "extension", server.port)), temporary=True)
            browser = Firefox(driver, folder)
            browser.until(lambda: len(driver.window_handles) == 2)  # the first-run page
            driver.switch_to.window(driver.window_handles[0])
            yield browser


def local(url):
    return url.replace("shop.test", "127.0.0.1")


def test_reading_filtering_and_keeping_terms(firefox, shop, terms, plain_clauses):
    firefox.driver.get(local(shop.put("/agb", document(terms), headers=SAVED_PAGE_HEADERS)))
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
    firefox.driver.get(local(shop.put("/kasse", checkout(shop.url("/agb", host)), headers=SAVED_PAGE_HEADERS)))
    firefox.inside("glance", "button").click()
    with firefox.sidebar():
        assert "5" in firefox.find("[data-fact=delivery_days]").text
    assert not firefox.find("[type=checkbox]").is_selected()
    assert shop.paths() == ["/kasse", "/agb"]


def test_terms_in_a_shadow_root_in_a_frame(firefox, shop, terms, plain_clauses):
    shop.put("/text", document(f"<div><template shadowrootmode=open>{terms}</template></div>"))
    firefox.driver.get(local(shop.put("/seite", document(f"<iframe src='{shop.url('/text', 'localhost')}'></iframe>"))))
    with firefox.sidebar():
        assert str(len(plain_clauses)) in firefox.find(".summary").text


def test_the_toolbar_button_reads_the_linked_terms(firefox, shop, terms):
    shop.put("/agb", document(terms))
    firefox.driver.get(local(shop.put("/tee", document("<h1>Tee</h1><a href=/agb>AGB</a>"))))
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
    firefox.driver.get(local(shop.put("/agb", document(terms))))
    firefox.click_toolbar()
    firefox.driver.switch_to.frame(firefox.inside("sidebar", "iframe"))
    firefox.find(".sidebar[data-status=no_permission] .notice button").click()
    firefox.until(lambda: len(firefox.driver.window_handles) == 3)


def test_web_ext_finds_no_error():
    linter = shutil.which("web-ext", path=Path(__file__).parents[2] / "node_modules" / ".bin")
    assert linter, "web-ext is missing. Get it with: npm ci"
    command = [linter, "lint", "--source-dir", extension_folder().resolve()]
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | {"NO_UPDATE_NOTIFIER": "1"}
    )
    assert result.returncode == 0, result.stdout
