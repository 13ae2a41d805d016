"""A PDF to blocks: words with their places -> lines in reading order -> paragraphs."""

from klausel.formats.page import Page
from klausel.formats.pdf.layout import reading_order, without_running_text
from klausel.formats.pdf.ligatures import mend_ligatures
from klausel.formats.pdf.paragraphs import paragraphs
from klausel.formats.pdf.words import LockedError, read_sheets
from klausel.report import Reason

_FEW_WORDS = 25  # a scanner's stamp or a letterhead


def pdf_page(content: bytes) -> Page:
    try:
        sheets = read_sheets(content)
    except LockedError:
        return Page(unreadable=Reason.LOCKED)
    scanned = sum(sheet.has_drawing and len(sheet.words) < _FEW_WORDS for sheet in sheets)
    if scanned and sum(len(sheet.words) for sheet in sheets) < _FEW_WORDS * len(sheets):
        return Page(unreadable=Reason.SCANNED)
    mend_ligatures([word for sheet in sheets for word in sheet.words])
    columns = [column for pieces in without_running_text(sheets) for column in reading_order(pieces)]
    return Page(paragraphs(columns))
