"""`klausel extension`"""

import json
import os
import re
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from support.browser import Shop
from support.engine import closed_port, complete_extension

from klausel.cli import main
from klausel.install import packaging
from klausel.install.archives import files_in
from klausel.install.engine import downloads
from klausel.install.extension import built_folder, extension_folder, read_manifest

__all__ = ["closed_port", "complete_extension"]


def klausel(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture(scope="module")
def zips(complete_extension, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packaging, "complete_files", lambda: files_in(complete_extension))
        return [
            Path(line) for line in klausel("extension", "--zip", tmp_path_factory.mktemp("zips")).stdout.splitlines()
        ]


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    """And no npm."""
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


def test_each_store_gets_its_own_manifest_and_all_files(zips):
    with ZipFile(zips[0]) as chrome, ZipFile(zips[1]) as firefox:
        for_chrome, for_firefox = (json.loads(archive.read("manifest.json")) for archive in (chrome, firefox))
        assert chrome.namelist() == firefox.namelist()
        assert {*for_chrome["icons"].values(), "engine/runtime/pyodide.asm.wasm"} <= set(chrome.namelist())
    assert "scripts" not in for_chrome["background"] and "browser_specific_settings" not in for_chrome
    assert "service_worker" not in for_firefox["background"] and for_firefox["browser_specific_settings"]["gecko"]["id"]
    assert "offscreen" in for_chrome["permissions"] and "offscreen" not in for_firefox["permissions"]
    assert all(path.stat().st_size < 35_000_000 for path in zips)


def test_web_ext_finds_no_error(zips):
    linter = shutil.which("web-ext", path=Path(__file__).parents[2] / "node_modules" / ".bin")
    assert linter, "web-ext is missing. Get it with: npm ci"
    command = [linter, "lint", "--source-dir", zips[1]]
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | {"NO_UPDATE_NOTIFIER": "1"}
    )
    assert result.returncode == 0, result.stdout


def test_every_package_brings_its_licence(complete_extension):
    pinned = re.findall(r"^(\S+)==(\S+)", downloads.WHEELS.read_text(encoding="utf-8"), re.MULTILINE)
    licensed = {folder.name for folder in (complete_extension / "engine/runtime/licenses").iterdir()}
    assert licensed == {"klausel", *(f"{name.replace('-', '_')}-{version}" for name, version in pinned)}
    assert f"Pyodide {downloads.PYODIDE_VERSION}" in (complete_extension / "engine/licenses/README.txt").read_text(
        "utf-8"
    )


def test_a_rebuild_gives_the_same_files_in_the_same_folder_without_a_download(complete_extension, monkeypatch):
    monkeypatch.setattr(downloads, "_fetch_pyodide", None)
    monkeypatch.setattr(downloads, "_fetch_wheels", None)
    (built_folder() / "engine").mkdir(parents=True)
    (built_folder() / "engine" / "stale.js").touch()
    assert klausel("extension").output == f"{built_folder()}\n"
    assert files_in(built_folder()) == files_in(complete_extension)
    assert "wasm" not in json.dumps(read_manifest(extension_folder()))


def test_offline_it_says_so(empty_cache, closed_port, monkeypatch, tmp_path):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{closed_port}")
    assert "Is this computer online?" in klausel("extension", "--zip", tmp_path / "zips", status=1).stderr
    assert not (tmp_path / "zips").exists()

    result = klausel("extension")
    assert result.stdout == f"{built_folder()}\n" and "has no engine" in result.stderr
    assert read_manifest(built_folder()) == read_manifest(extension_folder())

    (built_folder() / "engine" / "runtime").mkdir()
    (built_folder() / "engine" / "runtime" / "index.json").touch()
    assert "earlier build" in klausel("extension", status=1).stderr
    assert (built_folder() / "engine" / "runtime" / "index.json").exists()


def test_only_the_pinned_bytes_are_used(empty_cache, monkeypatch):
    monkeypatch.setattr(downloads, "PYODIDE_SHA256", pinned := sha256(b"pinned").hexdigest())
    (empty_cache / pinned).write_bytes(b"damaged")
    with Shop() as registry:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry.url("/", "127.0.0.1"))
        registry.put(path := f"/pyodide/-/pyodide-{downloads.PYODIDE_VERSION}.tgz", b"another")
        with pytest.raises(downloads.DownloadError, match="pinned hash"):
            downloads.pyodide()
        registry.put(path, b"pinned")
        assert downloads.pyodide() == downloads.pyodide() == b"pinned"
        assert len(registry.requests) == 2
