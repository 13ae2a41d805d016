"""From bytes to blocks. A format's reader is imported when such a file arrives: some of their libraries are large."""

from klausel.formats.charsets import decode
from klausel.formats.html import html_page as read_html
from klausel.formats.media_types import MediaType, media_type_of
from klausel.formats.page import Page, ink
from klausel.formats.text import text_page as read_text
from klausel.limits import MAX_INPUT_BYTES, InputTooLargeError

__all__ = ["Page", "decode", "ink", "read_bytes", "read_html", "read_text"]

_MARKUP_HEAD = 2_048  # bytes in which a page declares its charset


def read_bytes(content: bytes, declared: str = "", name: str = "") -> Page:
    """Any file, with its Content-Type and its name where those are known."""
    if len(content) > MAX_INPUT_BYTES:
        raise InputTooLargeError.because("too_many_bytes", limit=MAX_INPUT_BYTES // 1_000_000)
    match media_type_of(content, declared, name):
        case MediaType.PDF:
            from klausel.formats.pdf import pdf_page

            return pdf_page(content)
        case MediaType.WORD:
            from klausel.formats.word import word_page

            return word_page(content)
        case MediaType.MAIL:
            from klausel.formats.mail import mail_page

            return mail_page(content, read_bytes)
        case MediaType.HTML | MediaType.XML:
            return read_html(decode(content, f"{declared} {content[:_MARKUP_HEAD].decode('latin-1')}"))
        case MediaType.TEXT | MediaType.MARKDOWN:
            return read_text(decode(content, declared))
