"""The complete extension in Firefox, with no server."""

from pathlib import Path

import pytest
from support.browser import checkout, document
from support.engine import FIRST_START_S, closed_port, complete_extension
from support.firefox import local, running_firefox

__all__ = ["closed_port", "complete_extension"]

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
SNAPSHOT_TIME = """return navigator.storage.getDirectory().then((folder) => folder.getFileHandle("engine-memory"))
  .then((handle) => handle.getFile()).then((file) => file.size && file.lastModified)"""


@pytest.fixture(scope="module")
def alone(complete_extension, closed_port, tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox"), closed_port, complete_extension) as firefox:
        own, welcome = firefox.driver.window_handles
        firefox.driver.switch_to_window(welcome)
        firefox.until(
            lambda: firefox.driver.execute_script("return !!document.querySelector('.results, .failed')"), FIRST_START_S
        )
        assert "14 days" in firefox.find("[data-fact=withdrawal_days]").text
        firefox.driver.close()
        firefox.driver.switch_to_window(own)
        yield firefox


def paste_page(firefox):
    return firefox.as_the_browser("return extension.getURL('paste/index.html')")


def test_terms_are_read_from_the_snapshot_asked_and_kept(alone, shop, terms, plain_clauses):
    alone.open(paste_page(alone))
    made = alone.until(lambda: alone.driver.execute_script(SNAPSHOT_TIME, sandbox=None))
    alone.open("about:blank")
    alone.as_the_browser("return extension.terminateBackground({disableResetIdleForTest: true})")
    alone.open(local(shop.put("/agb", document(terms))))
    alone.until(lambda: alone.tinted() == plain_clauses)
    with alone.sidebar():
        alone.find("#question").send_keys("Lieferzeit")
        alone.until(lambda: "Die Lieferzeit beträgt" in alone.find(".found q").text)
        alone.find(".keep-copy").click()
        alone.find("[data-verdict=unchanged]")
    alone.until(lambda: any("unser Eigentum" in f.read_text("utf-8") for f in alone.downloads.glob("*.html")))
    alone.open(paste_page(alone))
    assert alone.driver.execute_script(SNAPSHOT_TIME, sandbox=None) == made


def test_a_checkout_with_its_terms_in_a_pdf(alone, shop):
    shop.put("/agb.pdf", (CASES / "printed-two-columns.pdf").read_bytes(), content_type="application/pdf")
    alone.open(local(shop.put("/kasse", checkout("/agb.pdf"))))
    alone.inside("glance", "button").click()
    with alone.sidebar():
        assert "14" in alone.find("[data-fact=withdrawal_days]").text


def test_a_chosen_file(alone):
    alone.open(paste_page(alone))
    picker = alone.find("#file")
    alone.driver.execute_script("arguments[0].hidden = false", [picker])  # or Marionette will not fill it
    picker.send_keys(str(CASES / "markdown-emphasis.md"))
    assert "14 days" in alone.find("[data-fact=withdrawal_days]").text
