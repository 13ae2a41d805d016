"""Columns by place alone, for text that is drawn across them or in no order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from klausel.formats.pdf.lines import Column, Line, lines_of, rows_of

_MAX_COLUMNS = 5
_COLUMN_LINES = 5  # fewer lines of prose side by side are a table


def in_columns(pieces: list[Line], cuts_left: int = _MAX_COLUMNS - 1) -> list[Column]:
    """Cuts the page into bands at whatever spans the gutter, and each band into its columns."""
    gutter = _gutter(pieces) if cuts_left else None
    columns: list[Column] = []
    single: list[Line] = []
    for band in [pieces] if gutter is None else _bands(pieces, gutter):
        left = [piece for piece in band if gutter is not None and piece.right <= gutter]
        right = [piece for piece in band if gutter is not None and piece.right > gutter]
        if _prose(left) >= _COLUMN_LINES and _prose(right):
            columns += [lines_of(single), *in_columns(left, cuts_left - 1), *in_columns(right, cuts_left - 1)]
            single = []
        else:
            single += band
    return [column for column in (*columns, lines_of(single)) if column]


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
    for row in rows_of(pieces):
        spans = any(piece.left < gutter < piece.right for piece in row)
        if band and (spans or row[0].y - band[-1].y > 4.5 * band[-1].size):
            yield band
            band = []
        if spans:
            yield row
        else:
            band += row
    yield band
