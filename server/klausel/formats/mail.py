"""A saved mail, or a page that the browser saved as a single file."""

import email
import email.policy
from collections.abc import Callable

from klausel.formats.page import Page
from klausel.limits import UnreadableInputError


def mail_page(content: bytes, read_part: Callable[[bytes, str], Page]) -> Page:
    body = email.message_from_bytes(content, policy=email.policy.default).get_body(("html", "plain"))
    payload = body and body.get_payload(decode=True)
    if body is None or not isinstance(payload, bytes):
        raise UnreadableInputError.because("empty_mail")
    return read_part(payload, str(body.get("Content-Type", "text/plain")))
