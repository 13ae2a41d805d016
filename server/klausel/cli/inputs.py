"""From what the user names (files, folders, URLs, standard input) to their bytes."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from klausel.formats.media_types import BY_SUFFIX
from klausel.limits import MAX_INPUT_BYTES, UnreadableInputError

STANDARD_INPUT = "-"

_URL = re.compile(r"https?://", re.IGNORECASE)
# These are refused with their cause, so that no shop's terms go missing unsaid. A picture is more likely a logo.
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt", ".pages", ".msg", ".webarchive")
_BARE_ADDRESS = re.compile(r"www\.|[\w.-]{1,200}\.[a-z]{2,10}/")


def expand(arguments: Iterable[str]) -> Iterator[str]:
    """Each folder becomes the documents below it, by name. One without any stays, to be reported in its place."""
    for argument in arguments:
        documents = []
        if argument and argument != STANDARD_INPUT and not _URL.match(argument):
            documents = [str(path) for path in _documents(Path(argument))]
        yield from documents or [argument]


def one_document(argument: str) -> str:
    first, *others = expand([argument])
    if others:
        raise click.UsageError(f"The folder {argument} holds {len(others) + 1} documents. Name one of them.")
    return first


def _documents(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.rglob("*"))
    except (OSError, ValueError):
        return []
    documents = (path for path in paths if path.suffix.lower() in (*BY_SUFFIX, *_OTHER_DOCUMENTS) and path.is_file())
    return [path for path in documents if not path.name.startswith((".", "~$"))]  # the second is Word's lock file


def load(source: str) -> tuple[bytes, str, str]:
    """What `read_bytes` takes. Stops one byte past the limit, which is enough for the reader to refuse it."""
    if _URL.match(source):
        from klausel.cli.download import download  # urllib3 is slow to import

        return download(source)
    if source != STANDARD_INPUT:
        return _read_file(source), "", source
    if sys.stdin is None:
        raise UnreadableInputError.because("closed_input")
    return sys.stdin.buffer.read(MAX_INPUT_BYTES + 1), "", ""


def _read_file(name: str) -> bytes:
    if not name:
        raise UnreadableInputError.because("no_name")
    path = Path(name)
    try:
        if path.is_dir():
            raise UnreadableInputError.because("empty_folder", suffixes=", ".join(BY_SUFFIX))
        with path.open("rb") as file:
            return file.read(MAX_INPUT_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise UnreadableInputError.because("missing_scheme" if _BARE_ADDRESS.match(name) else "missing_file") from None
    except PermissionError:
        raise UnreadableInputError.because("forbidden_file") from None
    except OSError as error:
        raise UnreadableInputError.because("failed_file", why=error.strerror) from None
