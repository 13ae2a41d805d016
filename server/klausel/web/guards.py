"""Who may talk to the server, and what its pages may do."""

import re

from flask import Flask, Response, request
from flask_cors import CORS
from werkzeug.exceptions import Forbidden

# Any id passes: Firefox draws a new one per install, and Chrome derives an unpacked extension's from its folder.
_EXTENSION_ORIGIN = re.compile(r"(?:chrome|moz)-extension://[a-zA-Z0-9-]{1,64}\Z")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "frame-src 'self'; frame-ancestors 'self'; form-action 'self'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def install(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)
    # Needed only where the user has narrowed the extension's site access, which takes loopback with it.
    CORS(app, resources="/v1/.*", origins=[_EXTENSION_ORIGIN], allow_headers=["Content-Type"], always_send=False)


def _refuse_strangers() -> None:
    """A web page can reach loopback too: directly, which shows in Origin, or by DNS rebinding, which shows in Host."""
    port = request.environ["SERVER_PORT"]
    suffix = "" if port == "80" else f":{port}"
    own_hosts = (f"127.0.0.1{suffix}", f"localhost{suffix}")
    if request.headers.get("Host", "").lower() not in own_hosts:
        raise Forbidden(f"This Host is refused. Klausel answers only as {' or '.join(own_hosts)}.")
    origin = request.origin
    own_origins = [f"http://{host}" for host in own_hosts]
    if origin is not None and origin not in own_origins and not _EXTENSION_ORIGIN.fullmatch(origin):
        raise Forbidden("This Origin is refused. Klausel answers only browser extensions and its own pages.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
