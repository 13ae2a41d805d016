"""A PDF to blocks: the words that a person sees -> lines in reading order -> paragraphs."""

from dataclasses import replace

from klausel.formats.copies import SeenWording
from klausel.formats.page import Block, Page, Zone
from klausel.formats.pdf.grids import with_table_rows
from klausel.formats.pdf.ligatures import mend_ligatures
from klausel.formats.pdf.paragraphs import paragraphs, spelt_out
from klausel.formats.pdf.running_text import without_running_text
from klausel.formats.pdf.sheets import FEW_WORDS, LockedError, Sheet, read_sheets
from klausel.formats.pdf.threads import reading_order
from klausel.formats.unread import unread_pages
from klausel.limits import UnreadableInputError
from klausel.report import Reason


def pdf_page(content: bytes) -> Page:
    try:
        sheets = read_sheets(content)
    except LockedError:
        return Page(unreadable=Reason.LOCKED)
    sheets = _with_covered_text_named(sheets)
    causes = dict.fromkeys(sheet.unread for sheet in sheets if sheet.unread)
    unread = tuple(
        unread_pages([number for number, sheet in enumerate(sheets, 1) if sheet.unread == cause], cause)
        for cause in causes
    )
    if not sheets or (causes.keys() - {"covered"} and all(len(sheet.words) < FEW_WORDS for sheet in sheets)):
        if "scanned" in causes:
            return Page(unreadable=Reason.SCANNED)
        raise UnreadableInputError.because("garbled_pdf" if "garbled" in causes else "damaged_pdf")
    mend_ligatures([word for sheet in sheets for word in sheet.words])
    body = without_running_text(sheets)
    pages = [reading_order(with_table_rows(pieces)) for pieces in body.pages]
    text = paragraphs([column for columns, _ in pages for column in columns])
    version = [Block(spelt_out(body.version))] if body.version else []
    sidebars = paragraphs([column for _, columns in pages for column in columns])
    return Page(
        (*text, *version, *(replace(block, zones=Zone.ASIDE.value) for block in sidebars)),
        title=spelt_out(body.title),
        anchors=tuple((address, spelt_out(label)) for sheet in sheets for address, label in sheet.anchors if address),
        unread=unread,
    )


def _with_covered_text_named(sheets: list[Sheet]) -> list[Sheet]:
    """Such as by a printed cookie banner. An old version, or a line that the next page shows whole, is no loss."""
    if not any(sheet.covered for sheet in sheets):
        return sheets
    shown = SeenWording(" ".join(word.text for sheet in sheets for word in sheet.words))
    return [
        replace(sheet, unread=sheet.unread or "covered") if sheet.covered and shown.lacks(sheet.covered) else sheet
        for sheet in sheets
    ]
