"""Where Firefox has ways of its own: pressing openers, frames, redirects, sandboxes and private windows."""

import json

import pytest
from support.browser import checkout, consent, document, shop_system
from support.firefox import local

FINISHED = """return !document.querySelector("[data-documents=reading], [data-documents=not_read]")
  && document.querySelector("[data-fact=delivery_days]")?.textContent"""
CACHED = """const storage = Services.cache2.diskCacheStorage(Services.loadContextInfo[arguments[0]]);
  const addresses = [];
  return new Promise((done) => storage.asyncVisitStorage({
    onCacheStorageInfo() {},
    onCacheEntryInfo: (uri) => addresses.push(uri.spec),
    onCacheEntryVisitCompleted: () => done(addresses),
  }, true));"""


def read(firefox, url):
    firefox.open(local(url))
    firefox.inside("glance", "button").click()

    def finished_sidebar():
        """The sidebar's frame is loaded anew when a modal dialog opens or closes."""
        firefox.driver.switch_to_frame(firefox.inside("sidebar", "iframe"))
        try:
            return firefox.driver.execute_script(FINISHED)
        finally:
            firefox.driver.switch_to_default_content()

    assert "5" in firefox.until(finished_sidebar)
    assert firefox.driver.get_url() == local(url)
    assert firefox.driver.execute_script("return document.querySelector(':checked')") is None


@pytest.mark.parametrize("system", ["shopify", "magento"])
def test_openers_are_worked_and_put_back(firefox, shop, terms, system):
    read(firefox, shop_system(shop, system, terms))
    assert firefox.driver.execute_script("return document.querySelector('[role=dialog], ._show')") is None


def test_an_opener_neither_sends_nor_navigates(firefox, shop, terms):
    script = f"""<dialog id=box></dialog><script>document.links[0].onclick = () => {{
      box.innerHTML = {json.dumps(terms)};
      box.showModal();
      document.forms[0][1].click();
      document.forms[0].submit();
      setTimeout(() => location.assign('/elsewhere'), 50);
    }}</script>"""
    read(firefox, shop.put("/kasse", checkout("#", script)))
    assert shop.paths() == ["/kasse"]


def test_a_page_of_an_app(firefox, shop, terms):
    views = json.dumps({"#/agb": terms, "": f"{consent('<a href=#/agb>AGB</a>')}<button>Kauf abschließen</button>"})
    read(
        firefox,
        shop.put("/kasse", document(f"<div id=app></div><script>app.innerHTML = {views}[location.hash]</script>")),
    )


def test_a_sandboxed_page_is_left_alone(firefox, shop, terms):
    for policy in ("sandbox", "sandbox allow-same-origin", "sandbox allow-scripts"):
        firefox.open(local(shop.put("/agb", document(terms), headers={"Content-Security-Policy": policy})))
        tabs = len(firefox.driver.window_handles)
        firefox.click_toolbar()
        firefox.until(lambda tabs=tabs: len(firefox.driver.window_handles) == tabs + 1)
        assert "data-klausel" not in firefox.driver.page_source
        firefox.driver.switch_to_window(firefox.driver.current_window_handle)


def test_a_private_window_follows_a_redirect_and_leaves_nothing_in_the_cache(firefox, shop, terms):
    lasting = {"Cache-Control": "max-age=9999"}
    shop.put("/recht", "", status=301, headers={"Location": "/recht/", **lasting})
    shop.put("/recht/", document(terms), headers=lasting)
    firefox.open(local(shop.put("/public", document("Tee"), headers=lasting)))
    firefox.as_the_browser(
        """const module = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
        const allowed = {permissions: ["internal:privateBrowsingAllowed"], origins: []};
        return module.ExtensionPermissions.add(extension.id, allowed).then(() => extension.addonData.id)
          .then((id) => AddonManager.getAddonByID(id)).then((addon) => addon.reload());"""
    )
    firefox.driver.switch_to_window(firefox.driver.open("window", focus=True, private=True)["handle"])
    read(firefox, shop.put("/kasse", checkout(shop.url("/recht", "localhost"))))
    cached = [address for kind in ("default", "anonymous") for address in firefox.as_the_browser(CACHED, kind)]
    assert [address for address in cached if "/recht" in address or "/v1/" in address] == []
