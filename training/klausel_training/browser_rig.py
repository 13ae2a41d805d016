"""The real server and the real extension in Chromium, with sites on loopback: for the browser tests and benchmark."""

import json
import re
import shutil
import ssl
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Playwright

from klausel.install.extension import extension_folder

# Every name under .test is one of our sites, and no other host can be reached.
_ONLY_LOOPBACK = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# A saved page still names the images, style sheets and frames of its site.
SAVED_PAGE_HEADERS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


@dataclass(frozen=True)
class Answer:
    body: bytes = b""
    content_type: str = "text/html; charset=utf-8"
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    method: str
    host: str
    path: str
    headers: Mapping[str, str]
    body: bytes


class Site(ThreadingHTTPServer):
    """Serves `answers` by path on a free port, under any host name, and keeps the requests."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.scheme = "https" if tls else "http"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.answers: dict[str, Answer] = {}
        self.requests: list[Request] = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path: str, host: str = "shop.test") -> str:
        return f"{self.scheme}://{host}:{self.server_port}{path}"

    def answer(self, request: Request) -> Answer:
        return self.answers.get(request.path) or self.answers.get(request.path.partition("?")[0], Answer(status=404))

    def __exit__(self, *exception: Any) -> None:
        self.shutdown()
        super().__exit__(*exception)


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.headers["Host"].partition(":")[0], self.path, dict(self.headers), body)
        self.server.requests.append(request)
        answer = self.server.answer(request)
        self.send_response(answer.status)
        headers = {"Content-Type": answer.content_type, "Content-Length": str(len(answer.body)), **answer.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # the browser hangs up on what is too large
            self.end_headers()
            self.wfile.write(answer.body)

    do_POST = do_GET

    def log_message(self, *_: Any) -> None:
        """Quiet."""


def copy_extension(folder: Path, port: int, source: Path | None = None) -> Path:
    """A copy whose default port is `port`, so that not even its first-run page calls a Klausel that is in real use."""
    shutil.copytree(source or extension_folder(), folder)
    settings = folder / "shared" / "settings.js"
    script, changes = re.subn(r"\bport: 8437\b", f"port: {port}", settings.read_text(encoding="utf-8"))
    assert changes == 1, "The default port is no longer where this expects it."
    settings.write_text(script, encoding="utf-8")
    return folder


def launch_chromium(
    playwright: Playwright, profile: Path, extension: Path, arguments: Sequence[str] = (), **options: Any
) -> BrowserContext:
    """Branded Chrome ignores --load-extension, so it has to be Chromium."""
    executable = shutil.which("chromium") or shutil.which("chromium-browser") or playwright.chromium.executable_path
    if not Path(executable).exists():
        raise RuntimeError(f"Chromium is missing. Get it with: {sys.executable} -m playwright install chromium")
    # Without developer mode, Chromium turns an unpacked extension off when it is reloaded.
    (profile / "Default").mkdir(parents=True, exist_ok=True)
    preferences = {"extensions": {"ui": {"developer_mode": True}}}
    (profile / "Default" / "Preferences").write_text(json.dumps(preferences), encoding="utf-8")
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=executable,
        args=[
            f"--load-extension={extension}",
            f"--host-resolver-rules={_ONLY_LOOPBACK}",
            "--no-proxy-server",
            *arguments,
        ],
        ignore_default_args=["--disable-extensions", "--disable-back-forward-cache"],
        **{"viewport": {"width": 1280, "height": 800}, **options},
    )
    if not context.service_workers:
        context.wait_for_event("serviceworker")
    return context
