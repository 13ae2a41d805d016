"""Opens a PDF, and gives each page's words as a person sees them."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from klausel.formats.pdf.characters import Characters, usual_rotation
from klausel.formats.pdf.drawings import Drawings
from klausel.formats.pdf.geometry import Box, upright
from klausel.formats.pdf.sight import Sight
from klausel.formats.pdf.words import Word, whole_words
from klausel.formats.wrapping import holds_sentence
from klausel.limits import MAX_PDF_PAGES, MAX_PDF_WORDS, MAX_TEXT_CHARACTERS, InputTooLargeError, UnreadableInputError

FEW_WORDS = 25  # a scanner's stamp or a letterhead

_PDFIUM = threading.Lock()  # it is not thread-safe, not even across documents
_NOWHERE = Box(0, 0, 0, 0)
_MAX_LINKS = 300  # per page
_PICTURED_LINES = 6  # among a page's text; fewer are a logo or a letterhead


class LockedError(Exception):
    """The PDF wants a password."""


@dataclass(frozen=True, slots=True)
class Sheet:
    words: list[Word] = field(default_factory=list)  # in the order in which they are drawn
    box: Box = _NOWHERE
    anchors: list[tuple[str, str]] = field(default_factory=list)
    unread: str | None = None  # why it, or a part of it, could not be read
    covered: str = ""  # sentences that are on the page, but cannot be seen


def read_sheets(content: bytes) -> list[Sheet]:
    with _PDFIUM:
        document = _open(content)
        count = len(document)
    try:
        if count > MAX_PDF_PAGES:
            raise InputTooLargeError.because("too_many_pdf_pages", limit=MAX_PDF_PAGES)
        return list(_sheets(document, count))
    finally:
        with _PDFIUM:
            document.close()


def _open(content: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise LockedError from None
        raise UnreadableInputError.because("damaged_pdf") from None


def _sheets(document: Any, count: int) -> Iterator[Sheet]:
    room, words_left = 2 * MAX_TEXT_CHARACTERS, MAX_PDF_WORDS  # PDFium's count includes white space
    for number in range(count):
        try:
            # Page by page, so that a long PDF does not hold up another request's.
            with _PDFIUM, closing(document[number]) as page, closing(_upright_text(page)) as text:
                if (room := room - text.count_chars()) < 0:
                    raise InputTooLargeError.because("too_many_characters", limit=MAX_TEXT_CHARACTERS)
                characters = Characters(text)
                if (words_left := words_left - characters.word_count()) < 0:
                    raise InputTooLargeError.because("too_many_pdf_words", limit=MAX_PDF_WORDS)
                sheet = Sheet(unread="garbled") if characters.is_garbled() else _sheet(document, page, characters)
        except pypdfium2.PdfiumError:
            sheet = Sheet(unread="damaged")
        yield sheet


def _upright_text(page: Any) -> Any:
    """PDFium puts text in order as the page is shown, and somebody may have turned that."""
    text = page.get_textpage()
    if (rotation := usual_rotation(text)) == page.get_rotation():
        return text
    text.close()
    page.set_rotation(rotation)
    return page.get_textpage()


def _sheet(document: Any, page: Any, characters: Characters) -> Sheet:
    angle, fragments = characters.fragments()
    box = upright(page.get_bbox(), angle)
    drawings = Drawings(page, angle)
    sight = Sight(page, box, angle)
    fragments = list(drawings.with_strikes(fragments, characters.cut))
    replaced, pictured = drawings.written_over(fragments), drawings.on_pictures(fragments)
    covered = []
    for fragment in fragments:
        if fragment.type.is_invisible:  # such is the text that a scanner has recognised in its picture
            fragment.is_unseen |= fragment not in pictured
        elif not fragment.is_unseen and (fragment in replaced or not sight.shows(fragment)):
            fragment.is_unseen = True
            covered += [replace(fragment, is_unseen=False)] * box.holds(fragment)
    words = whole_words(fragments)
    for word in drawings.after_borders(words):
        word.opens_cell = True
    anchors = []
    for area, address in _links(document, page, angle):
        label = [word for word in words if area.holds(word)]
        for word in label:
            word.is_linked = True
        anchors.append((address, " ".join(word.text for word in label)))
    lines = sight.other_lines_of_text(fragments) if drawings.may_show_writing else 0
    if len(words) < FEW_WORDS and (lines > 1 or (drawings.picture_share(box) > 0.25 and (lines or not words))):
        return Sheet([], box, anchors, "scanned")
    unread = "partly_scanned" if lines >= _PICTURED_LINES else None
    unseen = " ".join(word.text for word in whole_words(covered))
    return Sheet(words, box, anchors, unread, unseen if holds_sentence(unseen) else "")


def _links(document: Any, page: Any, angle: int) -> Iterator[tuple[Box, str]]:
    position, link, area = ctypes.c_int(), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    for _ in islice(iter(lambda: bool(pdfium.FPDFLink_Enumerate(page, position, link)), False), _MAX_LINKS):
        address = ctypes.create_string_buffer(2_000)
        pdfium.FPDFAction_GetURIPath(document, pdfium.FPDFLink_GetAction(link), address, len(address))
        if pdfium.FPDFLink_GetAnnotRect(link, area):
            yield upright((area.left, area.bottom, area.right, area.top), angle), address.value.decode(errors="replace")
