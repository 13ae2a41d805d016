"""Every failure as JSON that names the cause, and never with the page's text."""

import logging

import msgspec
from flask import Flask, Response
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge

from klausel.lang import Wording, in_every_language
from klausel.limits import MAX_INPUT_BYTES, InputTooLargeError, UnreadableInputError, UnsupportedFormatError
from klausel.render.report_json import describe_crash

TOO_LARGE = InputTooLargeError.because("too_large_request", limit=MAX_INPUT_BYTES)

log = logging.getLogger(__name__)


class ErrorAnswer(msgspec.Struct):
    error: str  # the cause in English, for a programmer; it never quotes the page
    display: Wording  # for a shopper, in each language


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(RequestEntityTooLarge, lambda _: _answer(error_body(TOO_LARGE), 413))
    for kind, status in {InputTooLargeError: 413, UnsupportedFormatError: 415, UnreadableInputError: 400}.items():
        app.register_error_handler(kind, lambda error, status=status: _answer(error_body(error), status))
    app.register_error_handler(Exception, _crash)


def error_body(cause: UnreadableInputError | str, shown: str = "bad_request") -> bytes:
    """A string is a cause that only a programmer can mend; a shopper is `shown` that message of errors.toml."""
    display = in_every_language("errors", shown) if isinstance(cause, str) else cause.display
    return msgspec.json.encode(ErrorAnswer(str(cause), display))


def _answer(body: bytes, status: int) -> Response:
    return Response(body, status, mimetype="application/json")


def _refusal(error: HTTPException) -> Response:
    shown = "forbidden" if isinstance(error, Forbidden) else "bad_request"
    response = _answer(error_body(error.description or error.name, shown), error.code or 400)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _crash(error: Exception) -> Response:
    cause = describe_crash(error)
    log.error(cause)
    return _answer(error_body(cause, "crash"), 500)
