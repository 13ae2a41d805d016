"""From bytes to blocks. A format's reader is imported when such a file arrives: some of their libraries are large."""

import re
from dataclasses import replace
from itertools import islice

from klausel.formats.charsets import decode, decode_markup
from klausel.formats.html import build_tree, tree_page
from klausel.formats.media_types import MediaType, media_type_of
from klausel.formats.page import Page, ink
from klausel.formats.saved_copy import saved_copy_page
from klausel.formats.text import text_page
from klausel.formats.unread import unread_ending
from klausel.limits import MAX_INPUT_BYTES, InputTooLargeError

__all__ = ["Page", "decode", "ink", "read_bytes", "read_html", "read_text"]

_MARKDOWN_MARK = re.compile(r"^#{1,6} \S|\*\*[^\s*)][^*\n]{0,200}\*\*|\]\((?:https?:|mailto:|[/#])|\| ?:?---", re.M)


def read_bytes(content: bytes, declared: str = "", name: str = "") -> Page:
    """Any file, with its Content-Type and its name where those are known."""
    if len(content) > MAX_INPUT_BYTES:
        raise InputTooLargeError.because("too_many_bytes", limit=MAX_INPUT_BYTES // 1_000_000)
    return _read(content, media_type_of(content, declared, name), declared)


def read_html(markup: str) -> Page:
    tree = build_tree(markup)
    if copy := saved_copy_page(tree):
        return copy
    page = tree_page(tree)
    return replace(page, unread=(*page.unread, unread_ending())) if _is_cut_short(markup) else page


def read_text(text: str, is_markdown: bool = False) -> Page:
    """Plain text, or Markdown if it is or looks like that."""
    if is_markdown or any(islice(_MARKDOWN_MARK.finditer(text), 1, None)):
        from klausel.formats.markdown import markdown_page

        return markdown_page(text)
    return text_page(text)


def _is_cut_short(markup: str) -> bool:
    """Its author ends elements, and yet it ends amid text or inside a tag."""
    return (
        not markup[-200:].rstrip().endswith(">")
        and "</head>" in markup
        and "</body" not in markup
        and "</html" not in markup
    )


def _read(content: bytes, media_type: MediaType, declared: str) -> Page:
    match media_type:
        case MediaType.HTML:
            return read_html(decode_markup(content, declared))
        case MediaType.TEXT | MediaType.MARKDOWN:
            return read_text(decode(content, declared), is_markdown=media_type is MediaType.MARKDOWN)
        case MediaType.XML:
            from klausel.formats.xml import xml_page

            return xml_page(decode_markup(content, declared))
        case MediaType.PDF:
            from klausel.formats.pdf import pdf_page

            return pdf_page(content)
        case MediaType.WORD:
            from klausel.formats.word import word_page

            return word_page(content)
        case MediaType.MAIL:
            from klausel.formats.mail import mail_page

            return mail_page(content, _read)
