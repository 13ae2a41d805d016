"""What is fetched, when and how, and what a hostile page can and cannot do."""

import time

import pytest
from playwright.sync_api import expect
from support.browser import checkout, document, lines_of

from klausel_training.browser_rig import Answer


def read_link(browser, shop, href, status="ready"):
    tab = browser.open(shop.put("/kasse", checkout(href), headers={"Set-Cookie": "session=1; Domain=shop.test"}))
    tab.press("glance")
    return tab.sidebar(status)


def request_for(shop, path):
    return next(request for request in shop.requests if request.path == path)


def test_the_own_origin_gets_cookies_and_others_do_not(browser, shop, terms):
    shop.put("/own", document(terms))
    shop.put("/foreign", document(terms))
    read_link(browser, shop, "/own")
    read_link(browser, shop, shop.url("/foreign", "legal.shop.test"))
    assert request_for(shop, "/own").headers["Cookie"] == "session=1"
    assert not {"Cookie", "Referer"} & set(request_for(shop, "/foreign").headers)


def test_fetched_markup_is_never_run_and_may_have_a_legacy_encoding(browser, shop, terms):
    markup = f"<meta charset=windows-1252><img src=/pixel><script src=/script></script>{terms}"
    shop.put("/agb", markup.encode("cp1252"), content_type="text/html")
    sidebar = read_link(browser, shop, "/agb")
    sidebar.locator("[data-topic='group/delivery'] input").first.check()
    expect(sidebar.locator(".clause", has_text="Die Lieferzeit beträgt")).to_be_visible()
    assert shop.paths() == ["/kasse", "/agb"]


def test_a_list_of_links_is_followed_one_step_to_a_pdf(browser, shop, pdf):
    shop.put("/recht/", document("<h1>Rechtliches</h1><a href=text.pdf>AGB als PDF</a>"))
    shop.put("/recht/text.pdf", pdf, content_type="application/pdf")
    expect(read_link(browser, shop, "/recht/").locator("[data-fact=delivery_days]")).to_contain_text("5")


def test_the_toolbar_reads_a_pdf_that_is_open_in_the_tab(browser, shop, pdf):
    tab = browser.open(shop.put("/agb.pdf", pdf, content_type="application/pdf"))
    tab.page.wait_for_load_state()
    tab.click_toolbar()
    expect(tab.sidebar().locator("[data-fact=delivery_days]")).to_contain_text("5")


def test_lists_of_links_are_not_followed_all_the_way(browser, shop, terms):
    shop.put("/second", "<a href=/third>AGB</a>")
    shop.put("/third", document(terms))
    url = shop.put("/agb", "<a href=/second>AGB</a>")
    expect(read_link(browser, shop, url, "no_terms").locator("[data-documents=not_read] a")).to_have_attribute(
        "href", url
    )
    assert "/third" not in shop.paths()


def test_redirects_on_other_hosts_are_followed(browser, shop, terms):
    shop.put("/agb", "", status=301, headers={"Location": shop.url("/recht", "www.shop.test")})
    shop.put("/recht", "", status=301, headers={"Location": "/recht/"})
    shop.put("/recht/", "", status=302, headers={"Location": shop.url("/7.html", "cdn.test")})
    shop.put("/7.html", document(terms))
    expect(read_link(browser, shop, "/agb").locator("[data-fact=delivery_days]")).to_contain_text("5")
    assert request_for(shop, "/7.html").host == "cdn.test"


@pytest.mark.parametrize("host", ["127.0.0.1", "2130706433", "localhost", "a.localhost."])
def test_a_public_page_cannot_point_at_this_computer(browser, shop, terms, host):
    shop.put("/private", document(terms))
    sidebar = read_link(browser, shop, shop.url("/private", host), "no_terms")
    expect(lines_of(sidebar, "not_read")).to_contain_text("does not open this link")
    assert "/private" not in shop.paths()


@pytest.mark.parametrize("host", ["shop.test", "legal.test"])
def test_no_redirect_leads_to_this_computer(browser, shop, terms, host):
    shop.put("/private", document(terms))
    shop.put("/hop", "", status=302, headers={"Location": shop.url("/private", "127.0.0.1")})
    sidebar = read_link(browser, shop, shop.url("/hop", host), "no_terms")
    expect(lines_of(sidebar, "not_read")).to_contain_text("does not open this link")
    assert "/hop" in shop.paths()
    assert "/private" not in shop.paths()


def test_a_hostile_page_cannot_make_us_fetch(browser, shop, terms):
    shop.put("/agb", document(terms))
    tab = browser.open(shop.put("/kasse", checkout("/agb")))
    tab.inside("glance", "box => box.querySelector('button').click()")
    tab.page.evaluate(
        """const host = document.querySelector('[data-klausel]');
        host.click();
        host.dispatchEvent(new MouseEvent('click', {bubbles: true, composed: true}));
        document.dispatchEvent(new Event('klausel-loaded'));
        postMessage({type: 'read', body: {force: true}}, '*');"""
    )
    tab.settle()
    assert shop.paths() == ["/kasse"]
    assert tab.has("glance")


def test_a_hostile_page_can_neither_read_the_sidebar_nor_feed_one(browser, shop, terms):
    tab = browser.open(shop.put("/agb", document(terms)))
    tab.sidebar()
    assert tab.page.evaluate("[document.querySelector('[data-klausel]').shadowRoot, frames.length]") == [None, 0]
    tab.page.evaluate(
        """(src) => new Promise((loaded) => {
          const copy = Object.assign(document.createElement('iframe'), {src, name: 'copy'});
          copy.onload = () => {
            const {port1, port2} = new MessageChannel();
            copy.contentWindow.postMessage('1-2-3-4', '*', [port2]);
            port1.postMessage({type: 'render', state: {status: 'failed', error: 'Call this number'}});
            loaded();
          };
          document.body.append(copy);
        })""",
        f"{browser.origin}/sidebar/index.html",
    )
    tab.settle()
    assert tab.page.frame("copy").locator("body").inner_text() == ""


def test_a_shop_that_takes_too_long_is_slow_and_one_that_hangs_up_is_unreachable(browser, shop):
    def answer(request):
        if request.path == "/slow":
            time.sleep(1.5)
            return Answer(b"late")
        raise ConnectionError

    shop.answer, shop.handle_error = answer, lambda *_: None
    page = browser.open(f"{browser.origin}/options/index.html").page
    script = """async ([url, patience]) => {
      const {download} = await import('/shared/download.js');
      globalThis.timeout ??= AbortSignal.timeout.bind(AbortSignal);
      AbortSignal.timeout = () => timeout(patience);
      return (await download(url, {}, false)).cause;
    }"""
    assert page.evaluate(script, [shop.url("/slow"), 100]) == "slow"
    assert page.evaluate(script, [shop.url("/closed"), 15_000]) == "unreachable"


def test_which_addresses_count_as_private(browser):
    """Only the rule is asked: nothing is fetched."""
    private = "10.1.2.3 172.31.0.1 192.168.0.1 100.64.0.1 0x7f.1 0.0.0.0 [::1] [fd00::1] [::ffff:10.0.0.1]"
    private += " nas a.local fritz.box speedport.ip"
    public = "172.32.0.1 203.0.113.7 10.shop.example local.example [2001:db8::1]"
    page = browser.open(f"{browser.origin}/options/index.html").page
    found = page.evaluate(
        """async (hosts) => {
          const {isPrivate} = await import('/background/foreign.js');
          return hosts.filter((host) => isPrivate(new URL(`http://${host}`)));
        }""",
        f"{private} {public}".split(),
    )
    assert found == private.split()
