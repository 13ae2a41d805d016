"""The shop's own text in a saved copy: its lines, its tables put together again, and the passages that are marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from klausel.formats.tables import MAX_COLUMNS, spanned_heading
from klausel.report import Report, Source
from klausel.segment.typesetting import SetLine, set_lines

Spans = Sequence[tuple[int, int]]
Highlighted = list[tuple[str, bool]]
"""A text in pieces, each with whether a fact or a flag rests on it."""


class DrawnLine(NamedTuple):
    line: SetLine
    pieces: Highlighted


class TableRow(NamedTuple):
    line: SetLine
    cells: list[tuple[Highlighted, int]]  # each with the number of columns that it spans


@dataclass(frozen=True, slots=True)
class DrawnTable:
    columns: list[str]
    rows: list[TableRow]


def marked_spans(report: Report) -> list[Spans]:
    """For each clause."""
    spans = [[(flag.start, flag.end) for flag in clause.flags] for clause in report.clauses]
    for fact in report.facts:
        for place in (fact, *fact.conflicts):
            spans[place.clause].append((place.start, place.end))
    return list(map(sorted, spans))


def wording(report: Report, source: Source, spans: Sequence[Spans]) -> Iterator[DrawnLine | DrawnTable]:
    lines = set_lines(report.clauses[source.first : source.first + source.count], source.first)
    for are_rows, run in groupby(lines, lambda line: bool(line.layout.cells)):
        if are_rows:
            yield from _tables(list(run), spans)
        else:
            yield from (DrawnLine(line, _pieces(line, 0, len(line.text), spans)) for line in run)


def _tables(rows: Sequence[SetLine], spans: Sequence[Spans]) -> list[DrawnTable]:
    """A row whose headings do not fit those of the one above starts another table."""
    widest = max(map(_headings, rows), key=len)
    tables: list[DrawnTable] = []
    for row in rows:
        own = _headings(row)
        if not (tables and (widths := _widths(own, tables[-1].columns))):
            tables.append(DrawnTable(widest if _widths(own, widest) else own, []))
            widths = _widths(own, tables[-1].columns)
        cells = (_pieces(row, start, end, spans) for _, start, end in row.layout.cells)
        tables[-1].rows.append(TableRow(row, list(zip(cells, widths, strict=True))))
    return tables


def _headings(row: SetLine) -> list[str]:
    return [heading for heading, _, _ in row.layout.cells]


def _widths(headings: Sequence[str], columns: Sequence[str]) -> list[int]:
    """How many of the columns each cell of a row spans; empty if they cannot be shared out."""
    widths: list[int] = []
    start = 0
    if len(columns) > MAX_COLUMNS:
        return [1] * len(headings) * (headings == columns)
    for after, heading in zip(reversed(range(len(headings))), headings, strict=True):
        ends = range(start + 1, len(columns) - after + 1) if after else [len(columns)]
        end = next((end for end in ends if start < end and spanned_heading(columns[start:end]) == heading), None)
        if end is None:
            return []
        widths.append(end - start)
        start = end
    return widths


def _pieces(line: SetLine, start: int, end: int, spans: Sequence[Spans]) -> Highlighted:
    pieces: Highlighted = []
    for first, last in spans[line.clause] if line.layout.role == "clause" else ():
        first, last = max(first - line.start, start), min(last - line.start, end)
        if first < last:
            pieces += [(line.text[start:first], False), (line.text[first:last], True)]
            start = last
    return [*pieces, (line.text[start:end], False)]
