"""The real server on a real socket."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner
from support.sample_terms import HTML

from klausel.cli import main
from klausel.install import autostart, doctor
from klausel.install.command import command
from klausel.limits import MAX_INPUT_BYTES
from klausel.web.server import open_server


@pytest.fixture(scope="module")
def port():
    serve = [sys.executable, "-m", "klausel", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
        finally:
            server.terminate()


@pytest.fixture
def foreign_port():
    """A port that some other web server has."""
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield server.server_port


def post(port, path, body=b"", **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("POST", path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        return response.status, json.loads(response.read())
    finally:
        connection.close()


def test_twenty_tabs_each_get_their_own_answer(port):
    def ask(number):
        return post(
            port, "/v1/analyze", HTML.replace("Morgentau", f"Nummer{number}x").encode(), Content_Type="text/html"
        )

    with ThreadPoolExecutor(20) as pool:
        for number, (_, report) in enumerate(pool.map(ask, range(20))):
            assert f"Nummer{number}x" in report["clauses"][0]["text"]


@pytest.mark.parametrize(
    ("headers", "status", "cause"),
    [
        ({"Content_Length": str(MAX_INPUT_BYTES + 1)}, 413, "limit"),
        ({"Content_Length": "many"}, 400, "not valid HTTP"),
        ({"Host": "shop.example"}, 403, "Host"),
    ],
)
def test_refusals_are_json_and_the_server_stays_up(port, headers, status, cause):
    answered, body = post(port, "/v1/analyze", **headers)
    assert answered == status and cause in body["error"]
    assert post(port, "/v1/health")[0] == 200


def test_a_sender_of_too_much_gets_to_read_the_refusal(port):
    assert post(port, "/v1/analyze", b" " * (2 * MAX_INPUT_BYTES), Content_Type="text/plain")[0] == 413


def test_nothing_is_spooled_to_disk(monkeypatch):
    def echo(environ, start_response):
        start_response("200 OK", [])
        return [json.dumps(environ["wsgi.input"].read().decode()).encode()]

    monkeypatch.delattr(tempfile, "TemporaryFile")
    server = open_server(echo, socket.create_server(("127.0.0.1", 0)))
    threading.Thread(target=server.run, daemon=True).start()
    try:
        assert post(int(server.effective_port), "/", b"a" * 3_000_000) == (200, "a" * 3_000_000)
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(server.close)


def test_a_port_that_klausel_has(port):
    result = CliRunner().invoke(main, ["serve", "--port", str(port)])
    assert result.exit_code == 1 and "already running" in result.stderr


def test_a_port_that_another_program_has(foreign_port):
    result = CliRunner().invoke(main, ["serve", "--port", str(foreign_port)])
    assert result.exit_code == 1 and "another program" in result.stderr and "--port" in result.stderr


@pytest.fixture
def examine(monkeypatch, models):
    load = doctor.Models.load
    monkeypatch.setattr(doctor.Models, "load", lambda folder: load(folder) if folder else models)
    monkeypatch.setattr(type(autostart.for_this_system()), "is_on", lambda _: False)

    def examine(port, *arguments):
        result = CliRunner().invoke(main, ["doctor", "--port", str(port), *arguments])
        problems = [line for line in result.stdout.splitlines() if line.startswith("PROBLEM")]
        assert result.exit_code == bool(problems), result.output
        return "\n".join(problems)

    return examine


def test_doctor_finds_nothing_wrong(examine, port):
    assert examine(port) == ""


def test_doctor_finds_that_no_server_runs(examine):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert f"{command('serve')} --port" in examine(reserved.getsockname()[1])


def test_doctor_finds_a_taken_port(examine, foreign_port):
    assert "another program" in examine(foreign_port)


def test_doctor_finds_versions_that_differ(examine, port, monkeypatch):
    monkeypatch.setattr(doctor, "version", lambda _: "99.0.0")
    problems = examine(port)
    assert "Restart the server" in problems and "Extension" in problems


def test_doctor_finds_a_damaged_model(examine, port, tmp_path):
    (tmp_path / "topics.npz").write_bytes(b"half a download")
    assert "topics.npz" in examine(port, "--model", str(tmp_path))
