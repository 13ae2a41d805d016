"""Headers, footers and page numbers, the shop's own and those that a browser prints."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from klausel.formats.pdf.lines import Line, pieces_of, rows_of
from klausel.formats.pdf.sheets import Sheet
from klausel.formats.wrapping import version_in
from klausel.lang import LANGUAGES, language_data

_MARGIN = 0.18  # of the page's height, at its top and bottom, can hold running text
_EDGE = 0.06  # where a browser prints its own
_PAGE_WORDS = "|".join(word for language in LANGUAGES for word in language_data(language, "wrapping")["page_words"])
_PAGE_NUMBER = re.compile(rf"(?:(?:{_PAGE_WORDS})|[-–—/|]){{0,2}}#(?:(?:{_PAGE_WORDS}|[/|])#)?[-–—]?")
_PRINTED_AT = re.compile(
    r"\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?:\d\d(?::\d\d)?(?:\s?[AP]M)?|(?:https?|file)://\S+|about:blank"
)
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Body:
    pages: list[list[Line]]  # each page's pieces of lines, in the order in which they are drawn
    title: str  # what the first page's header says
    version: str  # "Last updated ...", where only the running text says so


def without_running_text(sheets: Sequence[Sheet]) -> Body:
    pages = [pieces_of(sheet.words) for sheet in sheets]
    margins = [_margins(sheet, rows_of(pieces)) for sheet, pieces in zip(sheets, pages, strict=True)]
    rows_seen = Counter(key for sides in margins for key in {_key(row) for side in sides for row in side})
    pieces_seen = Counter(
        key for sides in margins for key in {_place(p) for side in sides for row in side for p in row}
    )
    written = sum(map(bool, pages))
    often = max(2, min(3, written // 2), written // 4)

    def running(side: list[list[Line]], sheet: Sheet) -> Iterator[Line]:
        is_outermost = True
        for row in side:
            key = _key(row)
            is_repeated = rows_seen[key] >= often and len(key) > 2
            is_outermost &= bool(is_repeated or _PAGE_NUMBER.fullmatch(key) or _is_browsers(row, sheet))
            # A web page's fixed bar is printed on every sheet, on top of whatever stands there.
            yield from (
                p for p in row if is_outermost or (p.is_prose and pieces_seen[_place(p)] >= max(often, written - 1))
            )

    heads, feet = (
        [list(running(sides[end], sheet)) for sheet, sides in zip(sheets, margins, strict=True)] for end in (0, 1)
    )
    sizes = [word.size for sheet in sheets for word in sheet.words] or [0]
    usual = median(sizes)
    titles = [piece for piece in heads[0] if piece.size > 1.1 * usual or (piece.bold > 0.9 and piece.size >= usual)]
    gone = {piece for side in (*heads, *feet) for piece in side}.difference(titles)
    gone.update(last for number, pieces in enumerate(pages, 1) for last in _own_number(pieces, number))
    said = [piece.text for piece in heads[0] if not _PRINTED_AT.fullmatch(piece.text)]
    version = next(filter(None, (version_in(piece.text) for piece in (*heads[0], *feet[0]) if piece in gone)), "")
    return Body([[piece for piece in pieces if piece not in gone] for pieces in pages], " | ".join(said), version)


def _margins(sheet: Sheet, rows: list[list[Line]]) -> tuple[list[list[Line]], list[list[Line]]]:
    """The rows in the top and the bottom margin, from the edge inwards."""
    depth = _MARGIN * sheet.box.height
    head = [row for row in rows if row[0].y < sheet.box.top + depth]
    return head, [row for row in reversed(rows) if row[0].y > sheet.box.bottom - depth]


def _key(row: list[Line]) -> str:
    """What it says apart from its numbers. With a "2/7" of its own at either end, the rest does not matter."""
    pieces = [_DIGITS.sub("#", piece.text.replace(" ", "").lower()) for piece in row]
    counts = (piece for piece in (pieces[0], pieces[-1]) if piece.count("#") == 2 and _PAGE_NUMBER.fullmatch(piece))
    return next(counts, "".join(pieces))


def _place(piece: Line) -> tuple[str, int, int]:
    return piece.text, round(piece.left), round(piece.y)


def _is_browsers(row: list[Line], sheet: Sheet) -> bool:
    at_edge = min(row[0].y - sheet.box.top, sheet.box.bottom - row[0].y) < _EDGE * sheet.box.height
    return at_edge and any(_PRINTED_AT.fullmatch(piece.text) for piece in row)


def _own_number(pieces: list[Line], number: int) -> list[Line]:
    """Well below the last line, though that may be far above the margin."""
    last = sorted(pieces, key=lambda piece: piece.y)[-2:]
    is_alone = len(last) == 2 and last[1].y - last[0].y > 2 * last[1].size
    return last[1:] if is_alone and last[1].text == str(number) else []
