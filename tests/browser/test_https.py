"""A shop as it really is, under https, and the toolbar button as the browser presses it."""

import ssl

import pytest
import trustme
from playwright.sync_api import expect
from support.browser import Browser, Shop, checkout, document


@pytest.fixture(scope="module")
def browser(server, tmp_path_factory):
    arguments = ["--ignore-certificate-errors", "--enable-unsafe-extension-debugging"]
    own = Browser(tmp_path_factory.mktemp("https"), server.port, arguments=arguments)
    yield own
    own.context.close()


@pytest.fixture
def shop(terms):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("shop.test").configure_cert(tls)
    with Shop(tls) as site:
        site.put("/agb", document(terms))
        yield site


def test_a_link_and_a_redirect_to_http_are_fetched_over_https(browser, shop):
    def insecure(path, host):
        return shop.url(path, host).replace("https", "http")

    shop.put("/recht", "", status=301, headers={"Location": insecure("/agb", "cdn.test")})
    tab = browser.open(shop.put("/kasse", checkout(insecure("/recht", "legal.test"))))
    tab.press("glance")
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("5")
    assert shop.paths() == ["/kasse", "/recht", "/agb"]


def test_the_real_toolbar_action_reads_the_terms(browser, shop, plain_clauses):
    browser.configure(automatic=False)
    tab = browser.open(shop.url("/agb"))
    session = browser.context.browser.new_browser_cdp_session()
    targets = session.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
    [target] = [target["targetId"] for target in targets if target["url"] == tab.page.url]
    session.send("Extensions.triggerAction", {"id": browser.origin.rpartition("/")[2], "targetId": target})
    tab.until(lambda: tab.tinted() == plain_clauses)
