"""`klausel stop`, against a server of its own."""

import os
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path
from uuid import uuid4

import pytest
from click.testing import CliRunner

from klausel.cli import main
from klausel.install.stop import proof_file


def stop(port, status=0):
    result = CliRunner().invoke(main, ["stop", "--port", str(port)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def status_of_stop_request(port, token, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", f"/stop/{token}", headers=headers)
        return connection.getresponse().status


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    environment = os.environ | dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
    command = [sys.executable, "-m", "klausel", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process, int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.kill()


def test_it_ends_the_server_with_the_status_that_autostart_accepts(server, tmp_path):
    process, port = server
    assert "has stopped" in stop(port)
    assert process.wait(10) == 0 and not list(tmp_path.iterdir())
    assert "not running" in stop(port)


def test_no_page_extension_or_other_user_can(server, tmp_path, monkeypatch):
    process, port = server
    token = uuid4()
    assert status_of_stop_request(port, token) == 403
    proof_file(token).touch()
    for origin in ("https://shop.example", f"http://127.0.0.1:{port}", f"chrome-extension://{'k' * 32}"):
        assert status_of_stop_request(port, token, Origin=origin) == 403
    (tmp_path / "other").mkdir()
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "other")
    assert "another user" in stop(port, status=1)
    assert process.poll() is None


def test_another_program_is_left_alone(monkeypatch):
    monkeypatch.setattr(import_module("klausel.cli.serve"), "running_version", lambda _: None)
    assert "Another program" in stop(0, status=1)
