"""A Word file (.docx), by way of HTML."""

import zlib
from dataclasses import replace
from html import escape
from io import BytesIO
from itertools import islice
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import mammoth

from klausel.formats.html import html_page
from klausel.formats.page import Page
from klausel.formats.unread import unread_pictures
from klausel.formats.word.as_shown import has_large_picture, paragraph_texts, write_as_shown
from klausel.formats.wrapping import version_in
from klausel.limits import MAX_ELEMENTS, MAX_INPUT_BYTES, InputTooLargeError, UnreadableInputError

_STYLES = """
p[style-name='Title'] => h1:fresh
r[style-name='Strong'] => strong
u => u
"""
_MARGINS = ("word/header", "word/footer")
_MARGIN_LINES = 20
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ExpatError, ElementTree.ParseError)
_NONSENSE = (LookupError, ValueError, TypeError, AttributeError, RuntimeError)  # mammoth trusts its input


def word_page(content: bytes) -> Page:
    try:
        parts = _xml_parts(content)
        name = next(iter(sorted(name for name in parts if name.startswith("word/document"))), "")
        document = ElementTree.fromstring(parts[name])
        numbering, styles = (
            ElementTree.fromstring(parts.get(f"word/{part}.xml", "<a/>")) for part in ("numbering", "styles")
        )
        write_as_shown(document, numbering, styles)
        parts[name] = ElementTree.tostring(document, encoding="utf-8")
        parts.pop("word/numbering.xml", None)
        margins = (ElementTree.fromstring(part) for name, part in parts.items() if name.startswith(_MARGINS))
        texts = (text for margin in margins for text in islice(paragraph_texts(margin), _MARGIN_LINES))
        version = next(filter(None, map(version_in, texts)), "")
        html = mammoth.convert_to_html(
            _packed(parts), style_map=_STYLES, convert_image=lambda _: [], include_embedded_style_map=False
        ).value
    except UnreadableInputError:
        raise
    except (*_DAMAGE, *_NONSENSE):
        raise UnreadableInputError.because("damaged_word") from None
    page = html_page(f"{html}<p>{escape(version)}".replace(">↑</a>", "></a>"))  # mammoth's way back from a footnote
    return replace(page, edits=(), unread=(unread_pictures(),) if has_large_picture(document) else ())


def _xml_parts(content: bytes) -> dict[str, bytes]:
    """No more is unpacked than an entry declares, and pictures never are."""
    with ZipFile(BytesIO(content)) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename.endswith((".xml", ".rels"))]
        if sum(entry.file_size for entry in entries) > MAX_INPUT_BYTES:
            raise InputTooLargeError.because("too_many_unpacked_bytes", limit=MAX_INPUT_BYTES // 1_000_000)
        if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
            raise BadZipFile
        parts = {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > MAX_ELEMENTS:
        raise InputTooLargeError.because("too_many_elements", limit=MAX_ELEMENTS)
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise BadZipFile  # Word writes none, and a few can make a small file huge
    return parts


def _packed(parts: dict[str, bytes]) -> BytesIO:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return packed
