"""All that touches PDFium: each page's words, with their places and type."""

import ctypes
import math
import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from klausel.limits import MAX_PDF_PAGES, MAX_PDF_WORDS, MAX_TEXT_CHARACTERS, InputTooLargeError, UnreadableInputError

_PDFIUM = threading.Lock()  # it is not thread-safe, not even across documents
_LINE_END_HYPHEN = 2  # PDFium's code for it; the word goes on without a line break
_WORD = re.compile(r"[^\s\x00\x02]+\x02?")
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|fett|-bd|cmbx", re.IGNORECASE)
_ODD_GLYPH = re.compile(r"[^a-zäöüß\x02\xad‐-]")
_LOWER_CASE = re.compile(r"[a-zäöüß]")
_DRAWINGS = (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_SHADING)
_MAX_DRAWINGS = 200  # per page; grounds are drawn first

Box = tuple[float, float, float, float]
Glyph = tuple[str, str, float]
"""Character, font and width. The width tells a real "E" from a ligature that claims to be one."""


class LockedError(Exception):
    """The PDF wants a password."""


class _Type(NamedTuple):
    font: str
    size: float
    bold: bool
    white: bool
    angle: int  # of the writing direction, in degrees


@dataclass(slots=True)
class Word:
    """Places are in points, with the text upright; `y` is the baseline and grows downwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    odd_glyphs: dict[int, Glyph]  # by index: all that could be a broken ligature


@dataclass(frozen=True, slots=True)
class Sheet:
    words: list[Word]
    top: float
    bottom: float
    has_drawing: bool


def read_sheets(content: bytes) -> list[Sheet]:
    with _PDFIUM:
        document = _open(content)
        count = len(document)
    try:
        if count > MAX_PDF_PAGES:
            raise InputTooLargeError.because("too_many_pdf_pages", limit=MAX_PDF_PAGES)
        sheets, room = [], 2 * MAX_TEXT_CHARACTERS  # PDFium's count includes white space that is dropped later
        word_count = 0
        for number in range(count):
            # Page by page, so that a long PDF does not hold up another request's.
            with _PDFIUM, closing(document[number]) as page, closing(page.get_textpage()) as text:
                if (room := room - text.count_chars()) < 0:
                    raise InputTooLargeError.because("too_many_characters", limit=MAX_TEXT_CHARACTERS)
                characters = _Characters(text)
                if (word_count := word_count + sum(1 for _ in _WORD.finditer(characters.text))) > MAX_PDF_WORDS:
                    raise InputTooLargeError.because("too_many_pdf_words", limit=MAX_PDF_WORDS)
                sheets.append(_sheet(page, characters))
    except pypdfium2.PdfiumError:
        raise UnreadableInputError.because("damaged_pdf_page", page=number + 1) from None
    finally:
        with _PDFIUM:
            document.close()
    return sheets


def _open(content: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise LockedError from None
        raise UnreadableInputError.because("damaged_pdf") from None


def _sheet(page: Any, characters: "_Characters") -> Sheet:
    found = [(match, characters.type_at(match.start())) for match in _WORD.finditer(characters.text)]
    # What runs in another direction than most is a watermark or a note in the margin.
    angles = Counter(kind.angle for _, kind in found)
    angle = max(angles, key=angles.__getitem__, default=0)
    drawings = list(islice(page.get_objects(_DRAWINGS), _MAX_DRAWINGS))
    grounds = [_upright(_bounds(drawing), angle) for drawing in drawings if not _is_white(drawing.raw)]
    words = []
    for match, kind in found:
        if abs(kind.angle - angle) <= 3:
            word = characters.word(match, kind, angle)
            if not math.isfinite(word.left + word.right + word.y + word.size):  # scaled off any page
                continue
            # White on white is what is left of an earlier draft.
            if not kind.white or any(x0 <= word.left <= x1 and y0 <= word.y <= y1 for x0, x1, y0, y1 in grounds):
                words.append(word)
    _, _, top, bottom = _upright(page.get_bbox(), angle)
    return Sheet(words, top, bottom, has_drawing=bool(drawings))


def _bounds(drawing: Any) -> Box:
    """On the page. For what is inside a form, such as a letterhead, PDFium gives the form's own coordinates."""
    box = drawing.get_bounds()
    while drawing := drawing.container:
        box = drawing.get_matrix().on_rect(*box)
    return box


def _is_white(page_object: Any) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    filled = pdfium.FPDFPageObj_GetFillColor(page_object, red, green, blue, alpha)
    return bool(filled) and min(red.value, green.value, blue.value) > 250


def _upright(box: Box, angle: int) -> Box:
    """A box of PDF coordinates as left, right, top and bottom for a reader of text at this angle."""
    left, bottom, right, top = box
    return (
        (left, right, -top, -bottom),
        (bottom, top, left, right),
        (-right, -left, bottom, top),
        (-top, -bottom, -right, -left),
    )[round(angle / 90) % 4]


class _Characters:
    """One page's characters, by PDFium's index."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        self._types: dict[int | None, _Type] = {}
        codes = (pdfium.FPDFText_GetUnicode(self._page, index) for index in range(text_page.count_chars()))
        self.text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)

    def word(self, match: re.Match[str], kind: _Type, angle: int) -> Word:
        start, last = match.start(), match.end() - 1
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, start, x, y)
        left, _, baseline, _ = _upright((x.value, y.value, x.value, y.value), angle)
        odd = _ODD_GLYPH.finditer(match[0]) if _LOWER_CASE.search(match[0]) else ()
        glyphs = {glyph.start(): self._glyph(start + glyph.start(), kind, angle) for glyph in odd}
        text = match[0].replace(chr(_LINE_END_HYPHEN), "-")
        return Word(text, left, max(left, self._extent(last, angle)[1]), baseline, kind.size, kind.bold, glyphs)

    def _glyph(self, index: int, kind: _Type, angle: int) -> Glyph:
        left, right = self._extent(index, angle)
        return self.text[index], kind.font, round((right - left) / kind.size, 2)

    def _extent(self, index: int, angle: int) -> tuple[float, float]:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._page, index, box)
        return _upright((box.left, box.bottom, box.right, box.top), angle)[:2]

    def type_at(self, index: int) -> _Type:
        text_object = pdfium.FPDFText_GetTextObject(self._page, index)
        run = ctypes.cast(text_object, ctypes.c_void_p).value
        if run not in self._types:
            name, matrix = ctypes.create_string_buffer(128), pdfium.FS_MATRIX()
            pdfium.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
            pdfium.FPDFText_GetMatrix(self._page, index, matrix)
            font = name.value.decode("latin-1")
            size = abs(pdfium.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d)
            bold = bool(_BOLD_NAME.search(font)) or 600 <= pdfium.FPDFText_GetFontWeight(self._page, index) <= 900
            turn = math.atan2(matrix.b, matrix.a)
            angle = 0 if math.isnan(turn) else round(math.degrees(turn))
            self._types[run] = _Type(font, max(size, 1.0), bold, _is_white(text_object), angle)
        return self._types[run]
