"""Fetches an address that the user names."""

from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from urllib.parse import unquote, urljoin, urlsplit

import urllib3
from urllib3 import exceptions

from klausel.limits import FETCH_SECONDS, MAX_INPUT_BYTES, MAX_REDIRECTS, UnreadableInputError

_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Klausel)", "Accept-Encoding": "gzip"}
_CAUSES = {  # the narrower first
    exceptions.NameResolutionError: "unknown_host",
    exceptions.TimeoutError: "no_connection",
    exceptions.SSLError: "untrusted_host",
    ValueError: "bad_address",
}


def download(url: str) -> tuple[bytes, str, str]:
    """The content, its declared type and its file's name. One deadline holds for all redirects together."""
    # A socket's timeout starts anew with every byte, so it cannot stop a server that drips its answer.
    outcome: SimpleQueue[tuple[bytes, str, str] | Exception] = SimpleQueue()

    def fetch() -> None:
        try:
            outcome.put(_follow(url, deadline=monotonic() + FETCH_SECONDS))
        except Exception as error:
            outcome.put(error)

    Thread(target=fetch, daemon=True).start()
    try:
        result = outcome.get(timeout=FETCH_SECONDS)
    except Empty:
        result = UnreadableInputError.because("slow_download", limit=FETCH_SECONDS)
    if isinstance(result, Exception):
        raise result
    return result


def _follow(url: str, deadline: float) -> tuple[bytes, str, str]:
    try:
        for _ in range(MAX_REDIRECTS + 1):
            with urllib3.request(
                "GET", url, headers=_HEADERS, retries=False, timeout=FETCH_SECONDS / 2, preload_content=False
            ) as response:
                if not (target := response.get_redirect_location()):
                    declared, name = response.headers.get("Content-Type", ""), unquote(urlsplit(url).path)
                    return _content(response, deadline), declared, name
            url = urljoin(url, target)
    except UnreadableInputError:
        raise
    except (exceptions.HTTPError, ValueError) as error:
        cause = next((cause for kind, cause in _CAUSES.items() if isinstance(error, kind)), "broken_download")
        raise UnreadableInputError.because(cause) from None
    raise UnreadableInputError.because("too_many_redirects", limit=MAX_REDIRECTS)


def _content(response: urllib3.BaseHTTPResponse, deadline: float) -> bytes:
    if response.status != 200:
        raise UnreadableInputError.because("http_status", status=response.status)
    content = bytearray()
    while len(content) <= MAX_INPUT_BYTES and (piece := response.read1(65536, decode_content=True)):
        content += piece
        if monotonic() > deadline:
            raise UnreadableInputError.because("slow_download", limit=FETCH_SECONDS)
    return bytes(content)
