"""From bytes to the clauses of a shop's terms."""

from charset_normalizer import from_bytes

from klausel.limits import MAX_INPUT_BYTES, InputTooLargeError, UnreadableInputError
from klausel.reading.html import html_page as read_html
from klausel.reading.page import Page, ink
from klausel.reading.plain import text_page as read_text

__all__ = ["Page", "UnreadableInputError", "ink", "read_bytes", "read_html", "read_text"]


def read_bytes(content: bytes, media_type: str) -> Page:
    if len(content) > MAX_INPUT_BYTES:
        raise InputTooLargeError(f"The input is larger than {MAX_INPUT_BYTES // 1_000_000} MB.")
    media_type = media_type.partition(";")[0].strip().lower()
    if media_type == "application/pdf":
        from klausel.reading.pdf import pdf_page  # PDFium is large, and most shoppers never need it

        return pdf_page(content)
    text = str(from_bytes(content).best())
    return read_text(text) if media_type == "text/plain" else read_html(text)
