"""The complete extension, built once for a test run, and browsers in which no server answers."""

import json
import os
import re
import socket
from base64 import b64encode
from difflib import unified_diff

import pytest
from support.browser import Browser, eventually

from klausel.install.packaging import complete_files, write_folder
from klausel.web.engine import Engine

FIRST_START_S = 200  # it takes seconds, unless the machine is busy
_ASIDE = re.compile(r' *"(score|digest)":')  # the background adds the digest


@pytest.fixture(scope="session")
def complete_extension(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "complete"
    try:
        shared.mkdir()
    except FileExistsError:  # another worker builds it
        eventually((shared / "ended").exists, seconds=FIRST_START_S)
    else:
        try:
            write_folder(complete_files(), shared / "extension")
        finally:
            (shared / "ended").touch()
    return shared / "extension"


@pytest.fixture(scope="session")
def closed_port():
    """Ours, so that no other program takes it, and refusing every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture(scope="module")
def browser_with_engine(complete_extension, closed_port, tmp_path_factory):
    """Its first-run page has the example on show, so the memory snapshot is made."""
    browser = Browser(tmp_path_factory.mktemp("chromium"), closed_port, source=complete_extension)
    browser.first_run_page.wait_for_selector("#example :is(.results, .failed)", timeout=FIRST_START_S * 1000)
    yield browser
    browser.context.close()


def _lines(answer):
    """Without scores, whose last digit depends on the order in which NumPy adds. JavaScript writes 50.0 as 50."""
    report = json.loads(answer, parse_int=float)
    return [line for line in json.dumps(report, indent=1, sort_keys=True).splitlines() if not _ASIDE.match(line)]


def differing_files(page, models, files):
    """By name, where the engine's answer is not that of this Python. `page` is one of the extension's."""
    here, differing = Engine(models), {}
    for name, content in files.items():
        upload = {"base64": b64encode(content).decode(), "contentType": "application/octet-stream", "name": name}
        message = {"type": "analyze", "body": {"content": upload, "force": False, "country": "DE"}}
        outcome = page.evaluate("message => chrome.runtime.sendMessage(message)", message)
        _, expected = here.answer(f"/v1/analyze?name={name}&prefer=en&country=DE", upload["contentType"], content)
        assert "clauses" in json.loads(expected), name
        lines = _lines(expected), _lines(json.dumps(outcome.get("value", outcome)))
        if changes := [line for line in unified_diff(*lines, n=0) if line.startswith(("+ ", "- "))]:
            differing[name] = changes[:6]
    return differing
