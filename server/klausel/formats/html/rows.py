"""Joins the cells of each row in a table of data. A table that only lays out a page stays as it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from klausel.formats.html.flow import table_part
from klausel.formats.html.paragraphs import Paragraph
from klausel.formats.html.pieces import Table
from klausel.formats.html.tree import Element, whole_number
from klausel.formats.page import Block, Cell
from klausel.formats.positions import EditedText, ink_length
from klausel.formats.tables import (
    LONGEST_HEADING,
    MAX_COLUMNS,
    holds_data,
    lead_ins,
    reads_as_headings,
    row_text,
    spanned_heading,
)

_HEADING_ROWS = 3


@dataclass(slots=True, eq=False)
class _Area:
    """A cell, which may cover several rows and columns."""

    element: Element
    blocks: list[Block]
    text: str
    row: int

    @property
    def is_heading(self) -> bool:
        row = self.element.parent
        in_head = bool(row and row.parent and row.parent.tag == "thead")
        return in_head or table_part(self.element) == "th" or all(block.bold > 0.9 for block in self.blocks)


def with_rows_joined(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    for table, group in groupby(paragraphs, lambda paragraph: paragraph.box.table):
        inside = list(group)
        yield from (table and not table.holds_table and _data_rows(table, inside)) or inside


def _data_rows(table: Table, paragraphs: list[Paragraph]) -> list[Paragraph] | None:
    blocks: dict[Element | None, list[Block]] = {}
    for paragraph in paragraphs:
        blocks.setdefault(paragraph.box.cell, []).extend(paragraph.blocks)
    grid = _grid(table, blocks)
    if not grid or any(paragraph.embedded for paragraph in paragraphs):
        return None
    full = [number for number, row in enumerate(grid) if len({area for area in row if area and area.text}) > 1]
    heading_rows = _heading_rows(grid, full)
    body = [number for number in full if number not in heading_rows]
    values = [block for number in body for area in grid[number] if area for block in area.blocks]
    is_layout = any(block.heading_level for block in values) or 2 * sum(block.linked for block in values) > len(values)
    if is_layout or not holds_data([_texts(grid[number]) for number in body], has_headings=bool(heading_rows)):
        return None
    headings = [
        " ".join(area.text for area in dict.fromkeys(column) if area and area.text)[: 2 * LONGEST_HEADING]
        for column in zip(*(grid[number] for number in heading_rows), strict=True)
    ] or [""] * len(grid[0])
    row_of = {area.element: area.row for row in grid for area in row if area}
    is_joined = set(body)
    joined: list[Paragraph] = []
    for number, group in groupby(paragraphs, lambda paragraph: paragraph.box.cell and row_of.get(paragraph.box.cell)):
        members = list(group)
        if number in heading_rows:
            joined += map(_left_out, members)
        elif number in is_joined and number is not None:
            joined.append(_row(grid[number], number, headings, members, table))
        else:
            joined += members
    return joined


def _grid(table: Table, blocks: dict[Element | None, list[Block]]) -> list[list[_Area | None]] | None:
    grid: list[list[_Area | None]] = []
    reaching: dict[int, tuple[_Area, int]] = {}  # by column: the cell, and the first row below it
    for cells in table.rows:
        number, column = len(grid), 0
        row = {place: area for place, (area, end) in reaching.items() if end > number}
        shown = [element for element, veil in cells if not veil or veil.counts or not veil.look.is_hidden]
        for element in shown:
            own = blocks.get(element, [])
            area = _Area(element, own, " ".join(block.text for block in own), number)
            for _ in range(min(whole_number(element.attributes.get("colspan"), 1) or 1, MAX_COLUMNS)):
                while column in row:
                    column += 1
                row[column] = area
                reaching[column] = area, number + whole_number(element.attributes.get("rowspan"), 1)
            if column >= MAX_COLUMNS:
                return None
        if shown:
            grid.append([row.get(place) for place in range(MAX_COLUMNS)])
    width = max(reaching, default=0) + 1
    return [row[:width] for row in grid]


def _heading_rows(grid: list[list[_Area | None]], full: list[int]) -> list[int]:
    def is_marked(number: int) -> bool:
        return all(area.is_heading and len(area.text) <= LONGEST_HEADING for area in grid[number] if area)

    marked = list(takewhile(is_marked, full))
    if 0 < len(marked) < len(full):
        # Only a heading that spans columns has others below it; any other bold row is a value that is stressed.
        is_grouped = len(set(grid[marked[0]])) < len(grid[marked[0]])
        return marked[: _HEADING_ROWS if is_grouped else 1]
    return full[:1] if len(full) > 1 and reads_as_headings(_texts(grid[full[0]])) else []


def _texts(row: list[_Area | None]) -> list[str]:
    return [area.text if area else "" for area in row]


def _left_out(paragraph: Paragraph) -> Paragraph:
    length = sum(ink_length(block.text) for block in paragraph.blocks)
    in_source = length + sum(left_out - added for _, left_out, added in paragraph.edits)
    return Paragraph([], [(0, in_source, 0)], paragraph.box)


def _row(
    row: list[_Area | None], number: int, headings: list[str], members: list[Paragraph], table: Table
) -> Paragraph:
    areas: list[_Area | None] = []
    cells: list[Cell] = []
    for area, covered in groupby(zip(row, headings, strict=True), lambda place: place[0]):
        is_repeatable = area and (area.row == number or len(area.text) <= LONGEST_HEADING)
        heading = spanned_heading(heading for _, heading in covered)
        areas.append(area)
        cells.append(Cell(heading, area.text if area and is_repeatable else ""))
    line = EditedText()
    for area, cell, lead_in in zip(areas, cells, lead_ins(cells), strict=True):
        line.add(lead_in)
        if area and area.row < number:
            line.add(cell.text)
        for paragraph in members:
            if area and paragraph.box.cell is area.element:
                line.keep("".join(f"{block.text} " for block in paragraph.blocks), paragraph.edits)
    text = row_text(cells)
    first = next((block for paragraph in members for block in paragraph.blocks), Block(""))
    block = replace(first, text=text, bold=0.0, linked=0.0, same_paragraph=False, cells=tuple(cells), table=table.index)
    return Paragraph([block], line.edits, members[0].box)
