"""Fixtures that drive the real extension in Chromium against the real server, and what tests see of a tab."""

import json
import time
from functools import cache
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect, sync_playwright

from klausel_training.browser_rig import Answer, Site, copy_extension, launch_chromium
from klausel_training.server_process import Server

FIXTURES = Path(__file__).parent.parent / "fixtures" / "browser"
PATIENCE_S = 20
expect.set_options(timeout=PATIENCE_S * 1000)

# Where each system has its checkout, and its terms and withdrawal notice if they have to be fetched.
SYSTEMS = {
    "shopware": ("/checkout/confirm", "/widgets/cms/0a1", "/widgets/cms/0a2"),
    "jtl": ("/Bestellvorgang",),
    "woocommerce": ("/kasse/", "/?page_id=11", "/?page_id=12"),
    "shopify": ("/checkouts/cn/1a2b", "/graphql/2", "/graphql/0"),
    "magento": ("/checkout/",),
    "prestashop": ("/bestellung", "/content/3-allgemeine-nutzungsbedingungen", "/content/6-widerrufsrecht"),
    "zencart": ("/index.php?main_page=checkout_payment", *(f"/index.php?main_page=page&id={n}" for n in (3, 4))),
}

ACTIVE_TAB = "chrome.tabs.query({active: true, lastFocusedWindow: true})"
TINTS = """() => {
  const tints = [];
  CSS.highlights.forEach((ranges, name) => {
    if (!/^klausel-(dim|unsure|flag|current|changed)$/.test(name)) tints.push(...ranges);
  });
  return tints.filter((range) => !range.collapsed).map(String);
}"""
PLACE_OF_TEXT = """(element, text) => {
  const node = [...element.childNodes].find((child) => child.data?.includes(text));
  const range = new Range();
  range.setStart(node, node.data.indexOf(text));
  range.setEnd(node, node.data.indexOf(text) + 2);
  const [inner, outer] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
  return {x: inner.right - outer.left, y: inner.top + inner.height / 2 - outer.top};
}"""


def fixture_text(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def document(body, title="Teestube Lindner", head=""):
    return (
        f'<!doctype html><html lang="de"><head><meta charset="utf-8"><title>{title}</title>{head}</head>'
        f"<body>{body}</body></html>"
    )


def consent(link):
    return f"<p><label><input type=checkbox> Ich akzeptiere die {link}.</label></p>"


def checkout(terms_href, more=""):
    return document(
        "<h1>Kasse</h1><p>Erika Musterfrau, Lindenweg 7</p><form><input name=note>"
        + consent(f"<a href='{terms_href}'>AGB</a>")
        + f"<button>Zahlungspflichtig bestellen</button></form>{more}"
    )


def shop_system(shop, system, terms):
    """Serves the checkout of one of `SYSTEMS` with its documents, and returns its address."""
    path, *linked = SYSTEMS[system]
    withdrawal = fixture_text("widerruf.html")
    for address, text in zip(linked, (terms, withdrawal), strict=False):
        shop.put(address, document(text))
    body = fixture_text(f"checkouts/{system}.html").replace("{terms}", terms).replace("{withdrawal}", withdrawal)
    return shop.put(path, document(body))


def lines_of(sidebar, status):
    """The lines of the opening block about documents that are "read", "reading", "not_read", "offered" or "other"."""
    return sidebar.locator(f"[data-documents={status}]")


def letters(text):
    return "".join(filter(str.isalpha, text))


def eventually(check, pause=time.sleep, seconds=PATIENCE_S):
    """The first true answer of `check`."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "It did not happen in time."
        pause(0.05)
    return answer


class Shop(Site):
    def put(self, path, content, **options):
        """Serves text or bytes at `path`, and returns its address."""
        self.answers[path] = Answer(content.encode() if isinstance(content, str) else content, **options)
        return self.url(path)

    def paths(self):
        return [request.path for request in self.requests if request.path != "/favicon.ico"]


class Wiretap(Site):
    """Stands between the extension and the real server, to show what is sent and to stage faults."""

    def __init__(self, server_url):
        super().__init__()
        self.server_url = server_url
        self.before = lambda request: None
        self.latest = {}  # the server's last answer at each path

    def answer(self, request):
        self.before(request)
        staged = self.answers.get(request.path.partition("?")[0])
        return staged or self.forward(request.path, request.body, request.headers)

    def forward(self, path, body, headers):
        kept = {name: headers[name] for name in ("Content-Type", "Origin") if name in headers}
        try:
            response = build_opener(ProxyHandler({})).open(Request(self.server_url + path, body, kept))
        except HTTPError as refusal:
            response = refusal
        with response:
            answer = Answer(response.read(), "application/json", response.status)
        self.latest[path] = json.loads(answer.body)
        return answer

    def sent(self, path=""):
        return [request.body.decode(errors="replace") for request in self.requests if request.path.startswith(path)]


class Browser:
    def __init__(self, folder, port, language="en", source=None, **options):
        self.extension = extension = copy_extension(folder / "ext", port, source)
        # Chromium speaks only English without its language packs, so that is the catalogue which it must find.
        (extension / "_locales" / language / "messages.json").replace(extension / "_locales" / "en" / "messages.json")
        if language != "en":
            (extension / "_locales" / language).rmdir()
        self.context = launch_chromium(_playwright(), folder / "profile", extension, **options)
        self.context.set_default_timeout(PATIENCE_S * 1000)
        self.origin = self.worker.url.removesuffix("/background/main.js")
        self.first_run_page = eventually(
            lambda: next((page for page in self.context.pages if "/welcome/" in page.url), None),
            lambda seconds: self.context.pages[0].wait_for_timeout(1000 * seconds),
        )
        # Closed while it loads, it would leave the extension without its messages.
        expect(self.first_run_page.locator("h1")).not_to_be_empty()
        self.installed_settings = self.worker.evaluate("chrome.storage.local.get(['format', 'country'])")

    @property
    def worker(self):
        return self.context.service_workers[-1]

    def open(self, url, page=None):
        page = page or self.context.new_page()
        page.goto(url, wait_until="domcontentloaded")
        return self.tab(page)

    def tab(self, page):
        return Tab(page, self)

    def badge(self):
        return self.worker.evaluate(f"{ACTIVE_TAB}.then(([tab]) => chrome.action.getBadgeText({{tabId: tab.id}}))")

    def configure(self, **settings):
        self.worker.evaluate("settings => chrome.storage.local.set(settings)", settings)

    def reset(self):
        for page in self.context.pages[1:]:
            page.close()
        self.context.clear_cookies()
        self.worker.evaluate("indexedDB.deleteDatabase('my-terms'), chrome.storage.local.clear()")
        self.configure(**self.installed_settings)


class Tab:
    def __init__(self, page, browser):
        self.page = page
        self.browser = browser

    def until(self, check):
        return eventually(check, lambda seconds: self.page.wait_for_timeout(1000 * seconds))

    def settle(self):
        """Gives the extension time to do what it should not."""
        self.page.wait_for_timeout(700)

    def sidebar(self, status="ready"):
        """The sidebar's frame, once it shows that status."""

        def showing():
            frames = [frame for frame in self.page.frames if frame.url.endswith("/sidebar/index.html")]
            return next((f for f in frames if f.locator(f".sidebar[data-status={status}]").count()), None)

        return self.until(showing)

    def close_sidebar(self):
        # Playwright's own click never returns from a frame that it removes.
        self.sidebar().get_by_role("button", name="Close").evaluate("button => setTimeout(() => button.click(), 100)")
        self.until(lambda: not self.has("sidebar"))

    def has(self, role):
        """Whether our "sidebar", "popover" or "glance" button is in the page."""
        return self.page.locator(f"[data-klausel={role}]").count() > 0

    def tints(self, frame=None):
        """The text of each range that has a group's colour."""
        return (frame or self.page).evaluate(TINTS)

    def tinted(self, frame=None):
        return sorted(map(letters, self.tints(frame)))

    def marked(self, name, frame=None):
        """The text that is "dim", "unsure", "flag", "current" or "changed"."""
        script = "name => [...(CSS.highlights.get('klausel-' + name) ?? [])].join(' ')"
        return (frame or self.page).evaluate(script, name)

    def click_toolbar(self):
        self.page.bring_to_front()
        self.browser.worker.evaluate(f"{ACTIVE_TAB}.then(([tab]) => chrome.action.onClicked.dispatch(tab))")

    def follow_arrow(self, text):
        """Clicks "Open in the shop's page" on the first clause of the sidebar's full text that has these words."""
        sidebar = self.sidebar()
        if not sidebar.locator(".reader.open").count():
            sidebar.locator(".reader-opener").click()
        sidebar.locator(".clause", has_text=text).first.locator(".icon-button").click()

    def click_text(self, text, frame=None):
        element = (frame or self.page).get_by_text(text).first
        element.click(position=element.evaluate(PLACE_OF_TEXT, text))

    def inside(self, role, script="element => element.innerText"):
        """Runs `script` on the box in one of our closed shadow roots, which only the debugger can enter."""
        self.until(lambda: self.has(role))
        session = self.page.context.new_cdp_session(self.page)
        host = session.send("Runtime.evaluate", {"expression": f"document.querySelector('[data-klausel={role}]')"})
        node = session.send("DOM.describeNode", {"objectId": host["result"]["objectId"], "pierce": True})["node"]
        root = session.send("DOM.resolveNode", {"backendNodeId": node["shadowRoots"][0]["backendNodeId"]})["object"]
        call = f"function () {{ return ({script})(this.firstElementChild); }}"
        answer = session.send(
            "Runtime.callFunctionOn", {"objectId": root["objectId"], "functionDeclaration": call, "returnByValue": True}
        )
        session.detach()
        return answer["result"].get("value")

    def box(self, role, selector=None):
        element = f"box.querySelector({selector!r})" if selector else "box"
        return self.inside(role, f"box => {element}.getBoundingClientRect().toJSON()")

    def press(self, role, selector="button"):
        self.inside(role, "box => box.scrollIntoView({block: 'nearest'})")
        box = self.box(role, selector)
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@cache
def _playwright():
    """A thread can run only one, and both the browser tests and the quality floors need it."""
    return sync_playwright().start()


@pytest.fixture(scope="session")
def server():
    running = Server()
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="session")
def shared_browser(server, tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("chromium"), server.port)
    yield browser
    browser.context.close()


@pytest.fixture
def browser(shared_browser):
    """Chromium with the extension, connected to `server`. Tabs and settings are reset after each test."""
    yield shared_browser
    shared_browser.reset()


@pytest.fixture
def wiretap(server, browser):
    with Wiretap(server.url) as tap:
        browser.reset()  # the first-run page would ask after the server
        browser.configure(port=tap.server_port)
        yield tap
        browser.reset()


@pytest.fixture
def shop():
    """A site that answers at http://shop.test:PORT, and under every other name in .test."""
    with Shop() as site:
        yield site
