"""The complete extension, built once for a test run, and browsers in which no server answers."""

import os
import socket

import pytest
from support.browser import Browser, eventually

from klausel.install.packaging import complete_files, write_folder

FIRST_START_S = 200  # it takes seconds, unless the machine is busy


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
