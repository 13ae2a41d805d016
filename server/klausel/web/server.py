"""Waitress on loopback, with Klausel's limits."""

import logging
import mimetypes
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from klausel.limits import MAX_INPUT_BYTES
from klausel.web.errors import TOO_LARGE, error_body

THREADS = 24  # they mostly wait in a queue, so /v1/health still answers while twenty tabs do
_LINGER_SECONDS = 5


class _JsonErrorTask(ErrorTask):
    """Waitress refuses some requests before Flask sees them, and would do so in plain text."""

    channel: "_Channel"
    request: Any  # the stubs take it for the error that it holds

    def execute(self) -> None:
        self.channel.refused = True
        error = self.request.error
        body = error_body(TOO_LARGE if error.code == 413 else f"The request is not valid HTTP: {error.reason}.")
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask
    refused = False

    def handle_close(self) -> None:
        if self.refused and self.socket:
            threading.Thread(target=_hear_out, args=(self.socket.dup(),), daemon=True).start()
        self.refused = False
        super().handle_close()


def _hear_out(connection: socket.socket) -> None:
    """Closing on a client that is still sending resets the connection, and it would never read the refusal."""
    deadline = time.monotonic() + _LINGER_SECONDS
    with connection, suppress(OSError):
        connection.settimeout(_LINGER_SECONDS)
        connection.shutdown(socket.SHUT_WR)
        while connection.recv(1 << 16) and time.monotonic() < deadline:
            pass


def open_server(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    # Windows takes these from its registry, which often calls scripts plain text; browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no fault
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        ident="klausel",
        max_request_body_size=MAX_INPUT_BYTES + 1,
        # Past these sizes waitress would write a page's text to a temporary file.
        inbuf_overflow=sys.maxsize,
        outbuf_overflow=sys.maxsize,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server
