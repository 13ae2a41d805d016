import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from support.browser import browser, document, fixture_text, letters, server, shared_browser, shop

from klausel_training.browser_rig import Answer, Site

__all__ = ["browser", "server", "shared_browser", "shop"]


class Wiretap(Site):
    """Stands between the extension and the real server, to show what is sent and to stage faults."""

    def __init__(self, server_url):
        super().__init__()
        self.server_url = server_url
        self.before = lambda request: None

    def answer(self, request):
        self.before(request)
        return self.answers.get(request.path) or self.forward(request.path, request.body, request.headers)

    def forward(self, path, body, headers):
        kept = {name: headers[name] for name in ("Content-Type", "Origin") if name in headers}
        try:
            response = build_opener(ProxyHandler({})).open(Request(self.server_url + path, body, kept))
        except HTTPError as refusal:
            response = refusal
        with response:
            return Answer(response.read(), "application/json", response.status)

    def sent(self, path=""):
        return [request.body.decode(errors="replace") for request in self.requests if request.path.startswith(path)]


@pytest.fixture
def wiretap(server, browser):
    with Wiretap(server.url) as tap:
        browser.configure(port=tap.server_port)
        yield tap
        browser.reset()


@pytest.fixture(scope="session")
def clauses_of(server):
    """The letters of each clause that the server finds in a plain page, sorted, as `Tab.tinted` gives them."""

    def analyze(body):
        request = Request(f"{server.url}/v1/analyze", document(body).encode(), {"Content-Type": "text/html"})
        with build_opener(ProxyHandler({})).open(request) as response:
            return sorted(letters(clause["text"]) for clause in json.load(response)["clauses"])

    return analyze


@pytest.fixture(scope="session")
def terms():
    return fixture_text("agb.html")


@pytest.fixture(scope="session")
def plain_clauses(clauses_of, terms):
    clauses = clauses_of(terms)
    assert len(clauses) >= 10
    return clauses
