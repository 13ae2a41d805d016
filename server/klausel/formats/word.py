"""A Word file (.docx), by way of HTML."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

import mammoth

from klausel.formats.html import html_page
from klausel.formats.page import Page
from klausel.limits import MAX_INPUT_BYTES, InputTooLargeError, UnreadableInputError


def word_page(content: bytes) -> Page:
    try:
        entries = ZipFile(BytesIO(content)).infolist()
    except BadZipFile:
        raise UnreadableInputError.because("damaged_word") from None
    if sum(entry.file_size for entry in entries if entry.filename.endswith((".xml", ".rels"))) > MAX_INPUT_BYTES:
        raise InputTooLargeError.because("too_many_unpacked_bytes", limit=MAX_INPUT_BYTES // 1_000_000)
    return html_page(mammoth.convert_to_html(BytesIO(content), convert_image=lambda _: []).value)
