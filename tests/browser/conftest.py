import json
import re
from contextlib import closing
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from support.browser import browser, document, fixture_text, letters, server, shared_browser, shop, wiretap
from support.firefox import firefox
from support.view import sidebar_page, view

__all__ = ["browser", "firefox", "server", "shared_browser", "shop", "sidebar_page", "view", "wiretap"]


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


@pytest.fixture(scope="session")
def plain_text(terms):
    return re.sub("<.*?>", "", terms).replace("\n", "\n\n")


@pytest.fixture(scope="session")
def pdf(shared_browser, terms):
    with closing(shared_browser.context.new_page()) as printer:
        printer.set_content(terms)
        return printer.pdf()
