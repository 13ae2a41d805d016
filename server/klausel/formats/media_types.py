"""Which reader some bytes go to. Shops and file names often mislabel them."""

import re

from klausel.limits import UnreadableInputError

HTML, TEXT, PDF = "text/html", "text/plain", "application/pdf"

OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")  # zipped, older and RTF documents

_TAG = re.compile(rb"<(?:!doctype|html|head|body|main|section|article|div|table|p|br|li|h[1-6])[\s>/]", re.IGNORECASE)


def readable_type(content: bytes, declared: str) -> str | None:
    """The declared type with its charset, unless the content is a PDF; None if no reader takes that type."""
    if content.startswith(OFFICE_SIGNATURES):
        raise UnreadableInputError("This is an office document or an archive. Save the terms as PDF or plain text.")
    if b"%PDF-" in content[:1024]:
        return PDF
    declared = declared.lower().replace("application/xhtml+xml", HTML)
    return declared if declared.partition(";")[0].strip() in (HTML, TEXT, PDF) else None


def html_or_text(content: bytes) -> str:
    return HTML if _TAG.search(content[:8192].replace(b"\0", b"")) else TEXT  # UTF-16 pads with zeros
