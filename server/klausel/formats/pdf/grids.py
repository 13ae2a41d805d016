"""Finds a page's tables by the gutters between their columns, and makes one line of each row."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Cell
from klausel.formats.pdf.lines import Line, rows_of
from klausel.formats.pdf.words import Word
from klausel.formats.tables import MAX_COLUMNS, holds_data, reads_as_headings
from klausel.formats.wrapping import Joiner

Spans = list[tuple[float, float]]
Row = list[Line]

_LONGEST_CELL = 160  # characters; longer ones are the paragraphs of a page in columns


def with_table_rows(pieces: list[Line]) -> list[Line]:
    """A table's rows stand where its first piece was drawn."""
    replaced: dict[Line, list[Line]] = {}
    for rows, columns in _grids(rows_of(pieces)):
        records = _records(rows, _without_split_columns(columns, rows))
        while records and sum(map(bool, records[-1])) < 2:  # the short line that follows the table
            records.pop()
        if lines := _table(records):
            members = {piece: list[Line]() for record in records for cell in record for piece in cell}
            replaced |= members | {next(iter(members)): lines}
    return [line for piece in pieces for line in replaced.get(piece, [piece])]


def _grids(rows: Sequence[Row]) -> Iterator[tuple[list[Row], Spans]]:
    """Each longest run of rows that keeps the gutters of its first one."""
    run: list[Row] = []
    columns: Spans = []
    for row in rows:
        spans = [(piece.left, piece.right) for piece in row]
        merged = _merged(columns + spans)
        if run and len(merged) >= len(run[0]) and row[0].y - run[-1][0].y < 3.5 * row[0].size:
            run, columns = [*run, row], merged
            continue
        if len(run) > 1 and len(columns) <= MAX_COLUMNS:
            yield run, columns
        run, columns = ([row], spans) if len(row) > 1 else ([], [])
    if len(run) > 1 and len(columns) <= MAX_COLUMNS:
        yield run, columns


def _merged(spans: Spans) -> Spans:
    merged: Spans = []
    for left, right in sorted(spans):
        if merged and left <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def _without_split_columns(columns: Spans, rows: list[Row]) -> Spans:
    """A centred heading need not overlap the short values below it."""
    while len(columns) > max(map(len, rows)):
        used = [
            {number for number, row in enumerate(rows) for piece in row if left <= piece.left <= right}
            for left, right in columns
        ]
        apart = [index for index in range(1, len(columns)) if not used[index - 1] & used[index]]
        if not apart:
            break
        index = apart[0]
        columns = [*columns[: index - 1], (columns[index - 1][0], columns[index][1]), *columns[index + 1 :]]
    return columns


def _records(rows: list[Row], columns: Spans) -> list[list[list[Line]]]:
    """The pieces in each cell of each of the table's rows, which may take several lines."""
    by_column = [[[piece for piece in row if left <= piece.left <= right] for left, right in columns] for row in rows]
    levels = ([piece.y for cells in by_column for piece in cells[index][:1]] for index in range(len(columns)))
    leading = min((below - above for column in levels for above, below in pairwise(column)), default=0)
    leading = min(leading, 1.6 * rows[0][0].size)
    records: list[list[list[Line]]] = []
    for above, row, cells in zip([None, *rows], rows, by_column, strict=False):
        is_whole = all(cell and not cell[0].text[0].islower() for cell in cells) and _has_digit(row[1:])
        if not above or row[0].y - above[0].y > 1.1 * leading or (is_whole and all(records[-1][1:])):
            records.append([[] for _ in columns])
        for cell, pieces in zip(records[-1], cells, strict=True):
            cell += pieces
    return records


def _has_digit(pieces: Sequence[Line]) -> bool:
    return any(character.isdigit() for piece in pieces for character in piece.text)


def _table(records: list[list[list[Line]]]) -> list[Line]:
    if len(records) < 2:
        return []
    joiner = Joiner(piece.text for record in records for cell in record for piece in cell)
    texts = [[joiner.join([piece.text for piece in cell]) if cell else "" for cell in record] for record in records]
    first = [piece for cell in records[0] for piece in cell]
    is_bold = all(piece.bold > 0.9 for piece in first) and not any(piece.bold > 0.9 for piece in records[1][-1])
    has_headings = reads_as_headings(texts[0]) or (is_bold and not any(NUMBER.match(text) for text in texts[0]))
    headings, start = (texts[0], 1) if has_headings else ([""] * len(texts[0]), 0)
    values = [record for record in records[start:] if _has_digit([piece for cell in record[1:] for piece in cell])]
    is_prose = any(len(text) > _LONGEST_CELL for row in texts for text in row)
    is_list = any(NUMBER.fullmatch(row[0]) for row in texts) and not has_headings
    needed = len(records) if not has_headings else (len(records) - 1) / 2
    if is_prose or is_list or len(values) < needed or not holds_data(texts[start:], has_headings=has_headings):
        return []
    left, right = min(piece.left for piece in first), max(piece.right for piece in first)
    lines = []
    for record, row in zip(records[start:], texts[start:], strict=True):
        top = min((piece for cell in record for piece in cell), key=lambda piece: piece.y)
        word = Word(" ".join(row), left, right, top.y, top.size, False, {})
        lines.append(Line([word], tuple(map(Cell, headings, row)), table=round(abs(first[0].y)) + 1))
    return lines
