"""Takes a MIME file apart, within the limits."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from functools import cached_property
from typing import Any

from klausel.limits import MAX_LINES, MAX_MAIL_DEPTH, MAX_MAIL_PARTS, InputTooLargeError

_PADDED_BREAK = re.compile(r"=[ \t]{1,80}(?=\r?\n)")  # which is allowed, but `email` would leave in the text
_LONGEST_HEADER = 2_000  # characters; splitting one into its parameters takes quadratic time


class Part(Message):
    """The limits hold while the file is parsed, since each line is compared with every open boundary."""

    depth = 0
    numbers: Iterator[int]  # shared by all parts of a file, attached files included

    def attach(self, payload: Any) -> None:
        payload.belong_to(self)
        super().attach(payload)

    def belong_to(self, outer: "Part") -> None:
        self.depth, self.numbers = outer.depth + 1, outer.numbers
        if self.depth > MAX_MAIL_DEPTH:
            raise InputTooLargeError.because("too_deep_mail", limit=MAX_MAIL_DEPTH)
        if next(self.numbers, None) is None:
            raise InputTooLargeError.because("too_many_mail_parts", limit=MAX_MAIL_PARTS)

    def set_raw(self, name: str, value: str) -> None:
        if name.lower().startswith("content-") or name.lower() == "to":  # no other is needed
            super().set_raw(name, value[:_LONGEST_HEADER].rstrip())

    @property
    def parts(self) -> list["Part"]:
        payload = self.get_payload() if self.is_multipart() else []
        return [part for part in payload if isinstance(part, Part)]

    @cached_property
    def content(self) -> bytes:
        if str(self.get("Content-Transfer-Encoding", "")).lower() == "quoted-printable":
            self._payload: Any = _PADDED_BREAK.sub("=", self._payload)
        payload = self.get_payload(decode=True)
        return payload if isinstance(payload, bytes) else b""

    @property
    def declared(self) -> str:
        return f"{self.get_content_type()}; charset={self.get_content_charset('')}"

    @property
    def name(self) -> str:
        written = self.get_filename("")
        try:
            return str(make_header(decode_header(written)))
        except (HeaderParseError, LookupError, UnicodeError):
            return written.encode(errors="replace").decode()

    @property
    def is_cut_short(self) -> bool:
        return any(isinstance(defect, CloseBoundaryNotFoundDefect) for part in self.walk() for defect in part.defects)


def parse_mime(content: bytes, outer: Part | None = None) -> Part:
    """`outer` is the attachment that holds this file."""
    content = _as_sent(content)
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise InputTooLargeError.because("too_many_lines", limit=MAX_LINES)
    if outer is None:
        outer = Part()
        outer.numbers = iter(range(MAX_MAIL_PARTS))

    def new_part(policy: email.policy.Policy = email.policy.compat32) -> Part:
        part = Part(policy)
        part.depth, part.numbers = outer.depth + 1, outer.numbers
        return part

    new_part().belong_to(outer)
    return email.message_from_bytes(content, new_part)


def _as_sent(content: bytes) -> bytes:
    """Undoes what an editor does when it saves the file again, and what Apple Mail puts around it."""
    if length := re.match(rb"(\d{1,9}) *\n", content):
        content = content[length.end() :][: int(length[1])]
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", "replace").encode()
    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")
    return content.removeprefix(codecs.BOM_UTF8).lstrip()
