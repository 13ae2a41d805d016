"""The pinned packages, fetched once by pip and npm, which know the user's registries, and checked at each use."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYTHON_VERSION = "3.14"
WHEELS = Path(__file__).with_name("wheels.txt")

_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_17_x86_64")
_NPM_REGISTRY = "https://registry.npmjs.org"
_PATIENCE_S = 30


class DownloadError(Exception):
    """The message names what could not be had, and why."""


def pyodide() -> bytes:
    """npm's package, a gzipped tar."""
    return _cached([PYODIDE_SHA256], "Pyodide from npm", _fetch_pyodide)[0]


def wheels() -> list[bytes]:
    hashes = re.findall(r"--hash=sha256:(\w+)", WHEELS.read_text(encoding="utf-8"))
    return _cached(hashes, "the Python packages from PyPI", _fetch_wheels)


def _cached(hashes: list[str], subject: str, fetch: Callable[[Path], None]) -> list[bytes]:
    """The cache names a file by its hash."""
    cache = user_cache_path("klausel", appauthor=False, ensure_exists=True)

    def intact() -> list[bytes]:
        found = {name: (cache / name).read_bytes() for name in hashes if (cache / name).exists()}
        return [content for name, content in found.items() if sha256(content).hexdigest() == name]

    if len(contents := intact()) == len(hashes):
        return contents
    with TemporaryDirectory(dir=cache) as folder:
        try:
            fetch(Path(folder))
        except DownloadError as error:
            raise DownloadError(f"Could not download {subject}. Is this computer online? ({error})") from None
        for path in Path(folder).iterdir():
            if (name := sha256(path.read_bytes()).hexdigest()) in hashes:
                path.replace(cache / name)
    if len(contents := intact()) < len(hashes):
        raise DownloadError(f"The download of {subject} does not have the pinned hash, and was not used.")
    return contents


def _fetch_wheels(folder: Path) -> None:
    _run(
        *(sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-input", "--retries=1"),
        *("--require-hashes", "--no-deps", "--only-binary=:all:", f"--python-version={PYTHON_VERSION}"),
        *(f"--platform={platform}" for platform in _PLATFORMS),
        *(f"--timeout={_PATIENCE_S}", "--requirement", str(WHEELS), "--dest", str(folder)),
    )


def _fetch_pyodide(folder: Path) -> None:
    if npm := shutil.which("npm"):
        quietly = ("--fetch-retries=0", "--loglevel=error", "--no-update-notifier")
        return _run(npm, "pack", f"pyodide@{PYODIDE_VERSION}", "--pack-destination", str(folder), *quietly)
    registry = os.environ.get("NPM_CONFIG_REGISTRY", _NPM_REGISTRY)
    url = f"{registry.rstrip('/')}/pyodide/-/pyodide-{PYODIDE_VERSION}.tgz"
    try:
        with urlopen(url, timeout=_PATIENCE_S) as response:
            (folder / "pyodide.tgz").write_bytes(response.read())
    except (OSError, HTTPException) as error:
        raise DownloadError(str(error)) from None


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL)
    if done.returncode:
        errors = (line for line in done.stderr.splitlines() if line.lower().startswith(("error", "npm err")))
        raise DownloadError(next(errors, f"exit status {done.returncode}"))
