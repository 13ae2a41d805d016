"""Every failure as JSON with an `error` that names the cause, and never with the page's text."""

import json
import logging

from flask import Flask, Response
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from klausel.limits import MAX_INPUT_BYTES, InputTooLargeError, UnreadableInputError
from klausel.render.report_json import describe_crash

TOO_LARGE = f"The request is larger than the limit of {MAX_INPUT_BYTES:,} bytes."

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(RequestEntityTooLarge, lambda _: _answer(TOO_LARGE, 413))
    app.register_error_handler(InputTooLargeError, lambda error: _answer(str(error), 413))
    app.register_error_handler(UnreadableInputError, lambda error: _answer(str(error), 400))
    app.register_error_handler(Exception, _crash)


def error_body(cause: str) -> bytes:
    return json.dumps({"error": cause}).encode()


def _answer(cause: str, status: int) -> Response:
    return Response(error_body(cause), status, mimetype="application/json")


def _refusal(error: HTTPException) -> Response:
    response = _answer(error.description or error.name, error.code or 400)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _crash(error: Exception) -> Response:
    cause = describe_crash(error)
    log.error(cause)
    return _answer(cause, 500)
