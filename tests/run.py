"""Installs what the tests need, then runs them. Arguments go to pytest; --only-install runs no test.

The Python packages go to .venv-dev and the npm tools to node_modules. On Debian, missing programs come from apt.
Elsewhere Chromium comes from Playwright, and the rest is named.
"""

import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv-dev"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# By Debian's package, the names that its program may have.
PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox-esr": ("firefox-esr", "firefox"), "npm": ("npm",)}
# The layout tests need a font with Arial's widths, and Playwright's own Node.js needs the library.
DEBIAN_EXTRAS = ("fonts-liberation", "libatomic1")
ELSEWHERE = {
    "firefox-esr": "Firefox 153 or newer, on the path as `firefox`",
    "npm": "Node.js 18 or newer, with npm",
    "python3-venv": "Python's modules venv and ensurepip",
}


def run(*command: object) -> None:
    """Shows only what it writes to standard error."""
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=ROOT, stdout=subprocess.DEVNULL).returncode:
        sys.exit(f"This failed: {' '.join(words)}")


def is_debian() -> bool:
    """Ubuntu has apt too, but its browsers are snaps under other names."""
    return bool(shutil.which("apt-get")) and platform.freedesktop_os_release()["ID"] == "debian"


def is_missing(package: str) -> bool:
    if package in PROGRAMS:
        return not any(map(shutil.which, PROGRAMS[package]))
    return b"ok installed" not in subprocess.run(["dpkg", "--status", package], capture_output=True).stdout


def install_from_debian(packages: list[str]) -> None:
    if not packages:
        return
    if not is_debian():
        sys.exit("\n- ".join(["Install these, then run this command again:", *map(ELSEWHERE.get, packages)]))
    print(f"Installing with apt: {' '.join(packages)}", flush=True)
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if not shutil.which(apt[0]):
        sys.exit(f"As root, run this, and then this command again: apt-get install {' '.join(packages)}")
    run(*apt, "update")
    run(*apt, "install", "--no-install-recommends", *packages)


def install_programs() -> None:
    needed = [*PROGRAMS, *DEBIAN_EXTRAS] if is_debian() else ["firefox-esr", "npm"]
    install_from_debian(list(filter(is_missing, needed)))
    installed = ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        run(shutil.which("npm"), "ci", "--loglevel=error", "--no-audit", "--no-fund")


def install_python_packages() -> None:
    """With uv, which takes seconds where pip takes minutes."""
    print(f"Installing the Python packages in {VENV.name}", flush=True)
    if not shutil.which("uv", path=PYTHON.parent):
        run(sys.executable, "-m", "venv", "--clear", VENV)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    run(PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON, "-e", ".[dev]")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (whatever Python is first on the path runs this file)
        sys.exit("Klausel needs Python 3.11 or newer.")
    install_from_debian([] if find_spec("ensurepip") else ["python3-venv"])
    with ThreadPoolExecutor() as pool:
        for installing in [pool.submit(install_programs), pool.submit(install_python_packages)]:
            installing.result()
    if is_missing("chromium"):  # Google's Chrome would not load the extension
        run(PYTHON, "-m", "playwright", "install", "chromium")
    if "--only-install" in arguments:
        return 0
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles its libraries anew
    workers = min((os.cpu_count() or 1) + 1, 8)  # one more than cores, since a browser test mostly waits
    in_parallel = [f"--numprocesses={workers}", "--dist=loadfile", "--no-loadscope-reorder"]  # conftest.py sorts
    return subprocess.run([PYTHON, "-m", "pytest", *in_parallel, *arguments], cwd=ROOT, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
