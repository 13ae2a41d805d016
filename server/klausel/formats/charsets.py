"""Bytes to text."""

import codecs
import re

from klausel.limits import UnsupportedFormatError

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
# Given a free choice, the library takes many German and English pages for Central European or Turkish.
_WESTERN = ["cp1252", "iso8859_15"]
_MARKUP_HEAD = 2_048  # bytes in which a page declares its charset
_CHARSET = re.compile(r"""(?:charset|encoding) ?= ?["']?([\w-]{1,30})""", re.IGNORECASE)


def decode(content: bytes, declaration: str = "") -> str:
    """`declaration` is a Content-Type or the start of some markup. It settles only which 8-bit code is meant."""
    # For one stray byte, such as shop software leaves when it shortens a text, the library would garble every umlaut.
    as_utf8 = content.decode("utf-8-sig", "replace")
    if b"\0" not in content and 2 * as_utf8.count("\ufffd") <= len(content) - len(as_utf8):
        return as_utf8
    from charset_normalizer import from_bytes  # slow to import

    text = from_bytes(content, cp_isolation=[*_UNICODE, *_eight_bit_codes(declaration)], threshold=0.5).best()
    if text is None:
        raise UnsupportedFormatError.because("not_text")
    return str(text)


def decode_markup(content: bytes, declared: str) -> str:
    return decode(content, f"{declared} {content[:_MARKUP_HEAD].decode('latin-1')}")


def _eight_bit_codes(declaration: str) -> list[str]:
    try:
        name = codecs.lookup(declared[1]).name if (declared := _CHARSET.search(declaration)) else "ascii"
    except LookupError:
        return _WESTERN
    # Browsers read the last two as Windows-1252, and what calls itself Unicode often is not.
    return _WESTERN if name.startswith("utf") or name in ("ascii", "iso8859-1") else [name]
