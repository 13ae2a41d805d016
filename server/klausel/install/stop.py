"""Ends a running server, which only its own user may do.

The proof is a file of a random name in the user's home folder, which is there only while the request lasts. No web
page, browser extension or other user can put one there.
"""

import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from uuid import UUID, uuid4

from klausel.install.port import HOST, running_version

PATIENCE_SECONDS = 10


def proof_file(token: UUID) -> Path:
    return Path.home() / f".klausel-stop-{token}"


def stop_server(port: int) -> bool:
    """Returns once the port is free, or with False if the server refuses or stays."""
    token = uuid4()
    proof_file(token).touch()
    try:
        return not _is_refused(port, token) and _port_becomes_free(port)
    finally:
        proof_file(token).unlink()


def _is_refused(port: int, token: UUID) -> bool:
    """A server that obeys ends without an answer."""
    connection = HTTPConnection(HOST, port, timeout=PATIENCE_SECONDS)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request("POST", f"/stop/{token}")
        connection.getresponse()
        return True
    return False


def _port_becomes_free(port: int) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            running_version(port)
        except ConnectionRefusedError:
            return True
        time.sleep(0.05)
    return False
