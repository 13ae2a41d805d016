"""From what the user names (files, folders, URLs, standard input) to bytes and their media type."""

import email
import email.policy
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import monotonic

from klausel.formats.media_types import HTML, PDF, TEXT, html_or_text, readable_type
from klausel.limits import MAX_INPUT_BYTES, UnreadableInputError

STANDARD_INPUT = "-"
FETCH_SECONDS = 30

_MIME = "message/rfc822"
_BY_SUFFIX = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), HTML),
    **dict.fromkeys((".txt", ".md"), TEXT),
    **dict.fromkeys((".eml", ".mhtml", ".mht"), _MIME),
    ".pdf": PDF,
}
_URL = re.compile(r"https?://", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"www\.|[\w.-]{1,200}\.[a-z]{2,10}/")


def expand(arguments: Iterable[str]) -> Iterator[str]:
    """Each folder becomes the documents below it, by name. One without any stays, to be reported in its place."""
    for argument in arguments:
        documents = []
        if argument and argument != STANDARD_INPUT and not _URL.match(argument):
            documents = [str(path) for path in _documents(Path(argument))]
        yield from documents or [argument]


def _documents(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.rglob("*"))
    except (OSError, ValueError):
        return []
    return [path for path in paths if path.suffix.lower() in _BY_SUFFIX and path.name[0] != "." and path.is_file()]


def load(source: str) -> tuple[bytes, str]:
    """Stops one byte past the limit, which is enough for the reader to refuse it."""
    if _URL.match(source):
        content, declared = _fetch(source)
    elif source == STANDARD_INPUT:
        if sys.stdin is None:
            raise UnreadableInputError("Standard input is closed.")
        content, declared = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1), ""
    else:
        content, declared = _read_file(source), _BY_SUFFIX.get(Path(source).suffix.lower(), "")
    if declared == _MIME and len(content) <= MAX_INPUT_BYTES:
        return _mime_body(content)
    return content, readable_type(content, declared) or html_or_text(content)


def _read_file(name: str) -> bytes:
    if not name:
        raise UnreadableInputError("The file's name is empty.")
    path = Path(name)
    try:
        if path.is_dir():
            raise UnreadableInputError(f"The folder holds no file that ends in {', '.join(_BY_SUFFIX)}.")
        with path.open("rb") as file:
            return file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        hint = " A web address must start with https://." if _BARE_ADDRESS.match(name) else ""
        raise UnreadableInputError(f"The file cannot be read: {error.strerror}.{hint}") from None


def _mime_body(content: bytes) -> tuple[bytes, str]:
    """The text of a saved mail, or of a page that the browser saved as a single file."""
    body = email.message_from_bytes(content, policy=email.policy.default).get_body(("html", "plain"))
    payload = body and body.get_payload(decode=True)
    if body is None or not isinstance(payload, bytes):
        raise UnreadableInputError("The file holds neither a web page nor a mail's text.")
    return payload, str(body.get("Content-Type", TEXT))


def _fetch(url: str) -> tuple[bytes, str]:
    import urllib3

    deadline = monotonic() + FETCH_SECONDS
    retries = urllib3.Retry(total=None, connect=0, read=0, other=0, redirect=5, respect_retry_after_header=False)
    headers = {"User-Agent": "Mozilla/5.0 (compatible; Klausel)", "Accept-Encoding": "gzip"}
    content = bytearray()
    try:
        with urllib3.request(
            "GET", url, headers=headers, retries=retries, timeout=FETCH_SECONDS / 2, preload_content=False
        ) as response:
            if response.status != 200:
                raise UnreadableInputError(f"The address answered with HTTP status {response.status}.")
            while len(content) <= MAX_INPUT_BYTES and (piece := response.read1(65536, decode_content=True)):
                content += piece
                if monotonic() > deadline:
                    raise UnreadableInputError(f"The download took longer than {FETCH_SECONDS} seconds.")
    except urllib3.exceptions.HTTPError as error:
        cause = str(getattr(error, "reason", error)).rpartition("): ")[2]
        raise UnreadableInputError(f"The address cannot be fetched: {cause}") from None
    return bytes(content), response.headers.get("Content-Type", "")
