import hashlib
import json
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from klausel_training import commands, corpora
from klausel_training.download import remote_files

PUBLISHED = {
    "ann/terms/c0ffee/texts/Bücher & Co #1.txt": b"first",
    "ann/terms/c0ffee/changed.txt": b"edited since",
    "bob/site/decade/agb.html": b"second",
}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A local host with our own files, and a sources.json that lists them and one more."""
    for name, content in PUBLISHED.items():
        (tmp_path / "host" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "host" / name).write_bytes(content)
    listed = {"texts/Bücher & Co #1.txt": b"first", "changed.txt": b"as labelled", "gone.txt": b"gone"}
    page = {"repo": "bob/site", "commit": "decade", "path": "agb.html", "sha256": sha256(b"second")}
    sources = {
        "one": {"repo": "ann/terms", "commit": "c0ffee", "files": {name: sha256(listed[name]) for name in listed}},
        "many": {"files": {"terms/000.html": page}},
    }
    (tmp_path / "sources.json").write_text(json.dumps(sources), encoding="utf-8")
    monkeypatch.setattr(corpora, "LABELS", tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(SimpleHTTPRequestHandler, "log_message", lambda *_: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "host")) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


def run(tmp_path, mirror):
    result = CliRunner().invoke(commands.data, ["--data", str(tmp_path / "data"), "--mirror", mirror])
    folder = tmp_path / "data" / "corpora"
    return result, {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_keeps_what_matches_and_reports_the_rest(tmp_path, mirror):
    result, files = run(tmp_path, mirror)
    assert result.exit_code == 0
    assert files == {"one/texts/Bücher & Co #1.txt": b"first", "many/terms/000.html": b"second"}
    assert "one/changed.txt: it has changed" in result.stderr
    assert "one/gone.txt: it has vanished" in result.stderr
    assert "2 of 4 files" in result.stdout


def test_a_second_run_repairs_damage_and_fetches_nothing_else(tmp_path, mirror):
    _, before = run(tmp_path, mirror)
    (tmp_path / "host/bob/site/decade/agb.html").unlink()
    (tmp_path / "data/corpora/one/texts/Bücher & Co #1.txt").write_bytes(b"fir")
    result, after = run(tmp_path, mirror)
    assert after == before
    assert "2 of 4 files" in result.stdout


def test_a_copy_that_cannot_be_verified_is_set_aside(tmp_path, mirror):
    run(tmp_path, mirror)
    (tmp_path / "data/corpora/one/gone.txt").write_bytes(b"from elsewhere")
    _, files = run(tmp_path, mirror)
    assert "one/gone.txt" not in files
    assert files["one/gone.txt.unverified"] == b"from elsewhere"


@pytest.mark.parametrize("fault", ["closed port", "rate limit", "wrong folder"])
def test_a_failing_host_is_an_error(tmp_path, mirror, monkeypatch, fault):
    monkeypatch.setattr(
        SimpleHTTPRequestHandler, "do_GET", lambda self: self.send_error(429 if "rate" in fault else 404)
    )
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result, files = run(tmp_path, f"http://127.0.0.1:{closed.getsockname()[1]}" if "port" in fault else mirror)
    assert (result.exit_code, files) == (1, {})
    causes = {"closed port": "cannot be reached", "rate limit": "answered 429", "wrong folder": "has none of the 4"}
    assert causes[fault] in result.stderr


def test_every_labelled_document_has_a_source():
    listed = {file.name for file in remote_files(corpora.LABELS / "sources.json")}
    assert {
        f"{line['source']}/{line['path']}" for line in corpora.read_jsonl(corpora.LABELS / "topics.jsonl")
    } <= listed
