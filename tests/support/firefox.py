"""The real extension in Firefox, driven through Marionette, which is built in and needs no driver program."""

import json
import shutil
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait
from marionette_driver.addons import Addons
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from support.browser import PATIENCE_S, TINTS, Shop, letters

from klausel.install.extension import extension_folder, read_manifest
from klausel_training.browser_rig import copy_extension

ADDON_ID = read_manifest(extension_folder())["browser_specific_settings"]["gecko"]["id"]


class Firefox:
    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads

    def open(self, url):
        self.driver.navigate(url)

    def until(self, check, seconds=PATIENCE_S):
        return Wait(self.driver, seconds, 0.1, MarionetteException).until(lambda _: check())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def inside(self, role, selector):
        """Marionette can enter closed shadow roots."""
        return self.until(
            lambda: self.find(f"[data-klausel={role}]").shadow_root.find_element(By.CSS_SELECTOR, selector)
        )

    def tinted(self):
        return sorted(map(letters, self.driver.execute_script(f"return ({TINTS})()", sandbox=None)))

    @contextmanager
    def sidebar(self):
        self.driver.switch_to_frame(self.inside("sidebar", "iframe"))
        try:
            self.find(".sidebar[data-status=ready]")
            yield
        finally:
            self.driver.switch_to_default_content()

    def as_the_browser(self, script, *arguments):
        """What the user does in Firefox's own interface."""
        with self.driver.using_context(self.driver.CONTEXT_CHROME):
            prelude = f"const {{extension}} = WebExtensionPolicy.getByID({json.dumps(ADDON_ID)});"
            return self.driver.execute_script(prelude + script, arguments, sandbox=None)

    def click_toolbar(self):
        self.as_the_browser("extension.apiManager.global.browserActionFor(extension).triggerAction(window)")


def local(url):
    """Firefox knows no names in .test."""
    return url.replace("shop.test", "127.0.0.1")


@pytest.fixture(scope="module")
def firefox(server, tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox"), server.port) as browser:
        yield browser


@contextmanager
def running_firefox(folder, port, source=None):
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not binary:
        pytest.fail("Firefox is missing: neither firefox-esr nor firefox is on the path.")
    with Shop() as nowhere:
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
        files = {"workspace": str(folder), "gecko_log": str(folder)}
        driver = Marionette(app="fxdesktop", bin=binary, port=0, headless=True, prefs=preferences, **files)
        try:
            driver.start_session()
            driver.set_window_rect(width=1280, height=900)
            Addons(driver).install(str(copy_extension(folder / "extension", port, source)), temp=True)
            browser = Firefox(driver, folder)
            browser.until(lambda: len(driver.window_handles) == 2)  # the first-run page
            driver.switch_to_window(driver.window_handles[0])
            yield browser
        finally:
            driver.cleanup()
