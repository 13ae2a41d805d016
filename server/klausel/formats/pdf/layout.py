"""From words to lines in reading order. It goes by place alone, since a PDF may draw its text in any order."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from klausel.formats.pdf.words import Sheet, Word
from klausel.lang import LANGUAGES, language_data

_MARGIN = 0.18  # of the page's height, at its top and bottom, can hold running text
_MAX_COLUMNS = 5
_COLUMN_LINES = 5  # fewer lines of prose side by side are a table
_PAGE_WORDS = "|".join(word for language in LANGUAGES for word in language_data(language, "wrapping")["page_words"])
_PAGE_NUMBER = re.compile(rf"(?:(?:{_PAGE_WORDS})|[-–—/|]){{0,2}}#(?:(?:{_PAGE_WORDS}|[/|])#)?[-–—]?")
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Line:
    """Words on one baseline, from left to right: a whole line, or a piece of one between wide gaps."""

    words: Sequence[Word]

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def _longest(self) -> Word:
        return max(self.words, key=lambda word: len(word.text))  # not a bullet or a footnote mark

    @property
    def y(self) -> float:
        return self._longest.y

    @property
    def size(self) -> float:
        return self._longest.size

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def is_prose(self) -> bool:
        return len(self.words) >= 3 and len(self.text) >= 22


Column = list[Line]


def without_running_text(sheets: Sequence[Sheet]) -> Iterator[list[Line]]:
    """Each page's pieces of lines, without headers, footers and page numbers. The first header is the title."""
    pages = [_rows(_pieces(sheet.words)) for sheet in sheets]
    margins = [_margin_rows(sheet, rows) for sheet, rows in zip(sheets, pages, strict=True)]
    seen = Counter(key for head, foot in margins for key in {*head, *foot})
    often = max(2, min(3, len(sheets) // 2), len(sheets) // 4)

    def running(keys: list[str]) -> int:
        is_running = (_PAGE_NUMBER.fullmatch(key) or (seen[key] >= often and len(key) > 2) for key in keys)
        return next((count for count, verdict in enumerate(is_running) if not verdict), len(keys))

    for number, (rows, (head, foot)) in enumerate(zip(pages, margins, strict=True)):
        yield [piece for row in rows[running(head) if number else 0 : len(rows) - running(foot)] for piece in row]


def _margin_rows(sheet: Sheet, rows: list[list[Line]]) -> tuple[list[str], list[str]]:
    """What the rows in the top and the bottom margin say, apart from their numbers, from the edge inwards."""
    depth = _MARGIN * (sheet.bottom - sheet.top)
    head = [row for row in rows if row[0].y < sheet.top + depth]
    foot = [row for row in reversed(rows) if row[0].y > sheet.bottom - depth]
    return [_without_numbers(row) for row in head], [_without_numbers(row) for row in foot]


def _without_numbers(row: list[Line]) -> str:
    """A row that ends in a "2/7" of its own is running text, whatever else it says."""
    pieces = [_DIGITS.sub("#", piece.text.replace(" ", "").lower()) for piece in row]
    return pieces[-1] if pieces[-1].count("#") == 2 and _PAGE_NUMBER.fullmatch(pieces[-1]) else "".join(pieces)


def _pieces(words: Iterable[Word]) -> list[Line]:
    runs: list[list[Word]] = []
    drawn = set()
    for word in words:
        # Shadows and fake bold type draw a word twice.
        x, y = round(word.left / word.size * 4), round(word.y / word.size * 4)
        if any((word.text, x + dx, y + dy) in drawn for dx in (0, -1, 1) for dy in (0, -1, 1)):
            continue
        drawn.add((word.text, x, y))
        last = runs[-1][-1] if runs else None
        if last and abs(word.y - last.y) < 0.5 * last.size and last.left < word.left < last.right + last.size:
            runs[-1].append(word)
        else:
            runs.append([word])
    return [Line(run) for run in runs]


def _rows(pieces: Iterable[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if rows and piece.y - rows[-1][0].y < 0.55 * max(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def reading_order(pieces: list[Line], cuts_left: int = _MAX_COLUMNS - 1) -> list[Column]:
    """Cuts the page into bands at whatever spans the gutter, and each band into its columns."""
    gutter = _gutter(pieces) if cuts_left else None
    columns: list[Column] = []
    single: list[Line] = []
    for band in [pieces] if gutter is None else _bands(pieces, gutter):
        left = [piece for piece in band if gutter is not None and piece.right <= gutter]
        right = [piece for piece in band if gutter is not None and piece.right > gutter]
        if _prose(left) >= _COLUMN_LINES and _prose(right):
            columns += [_lines(single), *reading_order(left, cuts_left - 1), *reading_order(right, cuts_left - 1)]
            single = []
        else:
            single += band
    return [column for column in (*columns, _lines(single)) if column]


def _lines(pieces: list[Line]) -> Column:
    return [Line([word for piece in row for word in piece.words]) for row in _rows(pieces)]


def _prose(pieces: Iterable[Line]) -> int:
    return sum(piece.is_prose for piece in pieces)


def _gutter(pieces: Sequence[Line]) -> float | None:
    """The vertical line with prose on both sides that cuts through the fewest pieces."""
    lefts, rights = sorted(piece.left for piece in pieces), sorted(piece.right for piece in pieces)
    prose = [piece for piece in pieces if piece.is_prose]
    if len(prose) <= _COLUMN_LINES:
        return None
    lowest, highest = sorted(piece.right for piece in prose)[_COLUMN_LINES - 1], max(piece.left for piece in prose)
    candidates = [x - 0.5 for x in lefts if lowest < x - 0.5 <= highest]
    return min(candidates, key=lambda x: bisect_left(lefts, x) - bisect_right(rights, x), default=None)


def _bands(pieces: Sequence[Line], gutter: float) -> Iterator[list[Line]]:
    band: list[Line] = []
    for row in _rows(pieces):
        spans = any(piece.left < gutter < piece.right for piece in row)
        if band and (spans or row[0].y - band[-1].y > 4.5 * band[-1].size):
            yield band
            band = []
        if spans:
            yield row
        else:
            band += row
    yield band
