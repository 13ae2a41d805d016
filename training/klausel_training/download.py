"""Fetches the corpora that sources.json lists. A file is kept only if it has the recorded SHA-256."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

_MAX_BYTES = 50_000_000  # the largest listed file is far smaller
_TIMEOUT_SECONDS = 30
_CONNECTIONS = 8


class DownloadError(Exception):
    """The host cannot be reached or refuses to serve, which says nothing about any one file."""


@dataclass(frozen=True)
class RemoteFile:
    name: str  # its place under corpora/
    location: str  # owner/repository/commit/path
    sha256: str


@dataclass(frozen=True)
class Outcome:
    file: RemoteFile
    problem: str | None = None  # why it is left out


def remote_files(sources: Path) -> list[RemoteFile]:
    files = []
    for corpus, source in json.loads(sources.read_text(encoding="utf-8")).items():
        for name, entry in source["files"].items():
            # A corpus is one repository, or else each of its files names its own.
            origin = entry if isinstance(entry, dict) else {**source, "path": name, "sha256": entry}
            location = "/".join(origin[part] for part in ("repo", "commit", "path"))
            files.append(RemoteFile(f"{corpus}/{name}", location, origin["sha256"]))
    return files


def download(files: Sequence[RemoteFile], corpora: Path, host: str) -> Iterator[Outcome]:
    """Skips what is there already, so an interrupted run can be repeated."""
    with ThreadPoolExecutor(_CONNECTIONS) as pool:
        yield from pool.map(lambda file: Outcome(file, _fetch(file, corpora / file.name, host)), files)


def _fetch(file: RemoteFile, target: Path, host: str) -> str | None:
    if target.is_file() and hashlib.sha256(target.read_bytes()).hexdigest() == file.sha256:
        return None
    try:
        with urlopen(f"{host.rstrip('/')}/{quote(file.location)}", timeout=_TIMEOUT_SECONDS) as response:
            content = response.read(_MAX_BYTES)
    except HTTPError as error:
        if error.code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS):
            return _left_out(target, "it has vanished from its repository")
        raise DownloadError(f"{host} answered {error.code} {error.reason}.") from error
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadError(f"{host} cannot be reached: {getattr(error, 'reason', error)}.") from error
    if hashlib.sha256(content).hexdigest() != file.sha256:
        return _left_out(target, "it has changed: its SHA-256 is not the recorded one")
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_name(f"{target.name}.unfinished")
    unfinished.write_bytes(content)
    unfinished.replace(target)
    return None


def _left_out(target: Path, cause: str) -> str:
    """An unverified copy must not be trained on, but it may be the last one there is."""
    if not target.is_file():
        return cause
    aside = target.replace(target.with_name(f"{target.name}.unverified"))
    return f"{cause}; the copy here differs too, and is now {aside.name}"
