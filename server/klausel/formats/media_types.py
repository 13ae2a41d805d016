"""Which reader some bytes go to. Shops and file names often mislabel them, so the content speaks first."""

import re
from enum import StrEnum
from pathlib import PurePath

from klausel.limits import UnreadableInputError, UnsupportedFormatError


class MediaType(StrEnum):
    HTML = "text/html"
    TEXT = "text/plain"
    MARKDOWN = "text/markdown"
    XML = "application/xml"
    PDF = "application/pdf"
    WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    MAIL = "message/rfc822"  # also a page that a browser saved as a single file


BY_SUFFIX = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), MediaType.HTML),
    ".txt": MediaType.TEXT,
    **dict.fromkeys((".md", ".markdown"), MediaType.MARKDOWN),
    ".xml": MediaType.XML,
    ".pdf": MediaType.PDF,
    ".docx": MediaType.WORD,
    **dict.fromkeys((".eml", ".mhtml", ".mht"), MediaType.MAIL),
}
_BY_DECLARATION = {
    **{media_type.value: media_type for media_type in MediaType},
    "application/xhtml+xml": MediaType.HTML,
    "text/x-markdown": MediaType.MARKDOWN,
    "text/xml": MediaType.XML,
}
_SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers")

_ZIP, _OLD_OFFICE, _RTF = OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
# Each of these names the message in errors.toml for what it matches.
_SIGNATURES = re.compile(
    rb"""(?P<picture>\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif1|avif))
       | (?P<recording>\0.{3}ftyp|RIFF.{4}(?:WAVE|AVI)|ID3[\x02-\x04]|OggS\0|\x1aE\xdf\xa3)
       | (?P<archive>Rar!\x1a|7z\xbc\xaf|\x1f\x8b|\xfd7zXZ|PK\x05\x06)
       | (?P<old_office>\{\\rtf)
       | (?P<other_office>bplist00)""",
    re.VERBOSE | re.DOTALL,
)
_ZIP_ENTRIES = {
    b"xl/workbook": "spreadsheet",
    b"opendocument.spreadsheet": "spreadsheet",
    b"vnd.oasis.opendocument": "other_office",
    b"[Content_Types].xml": "other_office",
    b"Index/Document.iwa": "other_office",
}
_OLD_OFFICE_STREAMS = {
    "EncryptedPackage": "locked_office",
    "__substg1.0_": "outlook",
    "WordDocument": "old_office",
    "Workbook": "spreadsheet",
}

_HEAD = 65_536  # bytes; a mail's delivery headers alone can fill many thousands
_HEADERS = re.compile(rb"(?:From [^\n]*\n|\d+ *\n)?(?:[A-Za-z][\w-]{0,70}:[^\n]*\n(?:[ \t][^\n]*\n)*){2,}")
_MAIL_HEADER = re.compile(rb"^(?:from|to|subject|mime-version|content-type|received|message-id):", re.I | re.M)
_DOCUMENT = re.compile(rb"\s*(?:<\?xml[^>]{0,200}>\s*)?(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html)", re.I | re.S)
_TAG = re.compile(rb"<(?:html|head|body|main|section|article|div|table|p|br|li|h[1-6])[\s>/]", re.IGNORECASE)
_FRAGMENT = re.compile(rb"\s*<(main|section|article|div|table|p|h[1-6])[\s>].*?</\1>", re.IGNORECASE | re.DOTALL)
_JSON = re.compile(rb'[\s[]*\{\s*"[^"]{1,80}"\s*:')
_ANY_MARKUP = re.compile(rb"<[A-Za-z!]|&#?\w{2,8};")
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


def media_type_of(content: bytes, declared: str = "", name: str = "") -> MediaType:
    """Raises, with a message for the shopper, if no reader takes such a file."""
    if not content:
        raise UnreadableInputError.because("empty_file")
    declared, suffix = declared.partition(";")[0].strip().lower(), PurePath(name).suffix.lower()
    if content.startswith(_ZIP) and b"word/document" in content:  # the entries' names are not packed
        return MediaType.WORD
    if cause := _unsupported(content):
        raise UnsupportedFormatError.because(cause)
    head = content[:_HEAD].replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS)  # UTF-16 pads with zeros
    if (headers := _HEADERS.match(b"\n".join(head.lstrip().splitlines()))) and len(
        _MAIL_HEADER.findall(headers[0])
    ) >= 2:
        return MediaType.MAIL
    if b"%PDF-" in head[:1024]:
        return MediaType.PDF
    if _DOCUMENT.match(head):
        return MediaType.HTML
    if declared == "image/svg+xml" or suffix == ".svg":
        raise UnsupportedFormatError.because("picture")
    if declared == "text/csv" or suffix in _SPREADSHEET_SUFFIXES:
        raise UnsupportedFormatError.because("spreadsheet")
    return _of_text(head, _BY_DECLARATION.get(declared), BY_SUFFIX.get(suffix))


def _of_text(head: bytes, declared: MediaType | None, named: MediaType | None) -> MediaType:
    # Servers call any text that they do not know plain.
    label = named if declared is None or (declared is MediaType.TEXT and named is MediaType.MARKDOWN) else declared
    if label is MediaType.HTML and not _ANY_MARKUP.search(head) and len(head) < _HEAD:
        return MediaType.TEXT
    if label in (None, MediaType.TEXT) and _FRAGMENT.match(head):
        return MediaType.HTML
    if _JSON.match(head):
        raise UnsupportedFormatError.because("not_text")
    if label:
        return label
    if head.startswith(b"<?xml"):
        return MediaType.XML
    return MediaType.HTML if _TAG.search(head[:8192]) else MediaType.TEXT


def _unsupported(content: bytes) -> str | None:
    if content.startswith(_ZIP):
        return next((cause for entry, cause in _ZIP_ENTRIES.items() if entry in content), "archive")
    if content.startswith(_OLD_OFFICE):
        streams = _OLD_OFFICE_STREAMS.items()
        return next((cause for stream, cause in streams if stream.encode("utf-16-le") in content), "old_office")
    signature = _SIGNATURES.match(content)
    return signature and signature.lastgroup
