"""From bytes to the clauses of a shop's terms."""

from charset_normalizer import from_bytes

from klausel.formats.html import html_page as read_html
from klausel.formats.page import Page, ink
from klausel.formats.text import text_page as read_text
from klausel.limits import MAX_INPUT_BYTES, InputTooLargeError, UnreadableInputError

__all__ = ["Page", "decode", "ink", "read_bytes", "read_html", "read_text"]

# Given a free choice, the library takes many German and English pages for Central European or Turkish.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "iso8859_15"]


def read_bytes(content: bytes, media_type: str) -> Page:
    if len(content) > MAX_INPUT_BYTES:
        raise InputTooLargeError(f"The input is larger than {MAX_INPUT_BYTES // 1_000_000} MB.")
    media_type = media_type.partition(";")[0].strip().lower()
    if media_type == "application/pdf":
        from klausel.formats.pdf import pdf_page  # PDFium is large, and most shoppers never need it

        return pdf_page(content)
    return read_text(decode(content)) if media_type == "text/plain" else read_html(decode(content))


def decode(content: bytes) -> str:
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if text is None:
        raise UnreadableInputError("This is not HTML or plain text, or not in Unicode or a Western European encoding.")
    return str(text)
