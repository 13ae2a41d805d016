"""The terms line by line, as the shop set them. A clause's `layout` holds all of that but the clause's own text."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from msgspec.structs import replace

from klausel.formats.page import Block
from klausel.formats.tables import cell_places, row_text
from klausel.lang.folding import folded
from klausel.report import Clause, LayoutLine, Report
from klausel.segment.cues import LONGEST_STOCK_LINE, StockLine, stock_line
from klausel.segment.finder import Passage, Reading
from klausel.segment.roles import Role

_PLAIN = LayoutLine()


class SetLine(NamedTuple):
    layout: LayoutLine
    text: str
    clause: int  # the one that it is a line of, or else stands beside
    start: int = 0  # in that clause's text, if it is a line of it


def with_layout(reading: Reading) -> Report:
    clauses = reading.report.clauses
    layouts: list[list[LayoutLine]] = [[] for _ in clauses]
    next_clause = 0
    for number, passages in groupby(reading.passages, lambda passage: passage.clause):
        if number is None:
            layouts[min(next_clause, len(clauses) - 1)] += map(_outside, passages)
        else:
            layouts[number] += _inside(clauses[number], [passage.block for passage in passages])
            next_clause = number + 1
    return replace(reading.report, clauses=tuple(map(Clause.laid_out, clauses, layouts)))


def set_lines(clauses: Sequence[Clause], first: int = 0) -> Iterator[SetLine]:
    """Every line of one document, whose first clause has the number `first`."""
    has_layout = any(clause.layout for clause in clauses)
    for index, clause in enumerate(clauses):
        number, texts = first + index, clause.text.split("\n")
        if not has_layout:
            yield from (SetLine(LayoutLine("heading"), text, number) for text in _new_headings(clauses, index))
        own = zip(texts, accumulate((len(text) + 1 for text in texts), initial=0), strict=False)
        for layout in clause.layout:
            if layout.role != "clause":
                yield SetLine(layout, layout.text, number)
            elif line := next(own, None):
                yield SetLine(layout, line[0], number, line[1])
        yield from (SetLine(_PLAIN, text, number, start) for text, start in own)


def _new_headings(clauses: Sequence[Clause], index: int) -> list[str]:
    """A report of release 0.1.0 has no layout, and names only the headings above each clause."""
    clause, above = clauses[index], clauses[index - 1] if index else Clause("", "")
    has_new_part = clause.part != above.part
    headings = [clause.part * has_new_part, clause.heading * (has_new_part or clause.heading != above.heading)]
    return list(filter(None, headings))


def _outside(passage: Passage) -> LayoutLine:
    block = passage.block
    if passage.role is Role.HEADING:
        return LayoutLine("heading", block.text, block.marker, block.heading_level)
    is_stock = len(block.text) < LONGEST_STOCK_LINE and stock_line(folded(block.text)) is StockLine.SIGNPOST
    role = "signpost" if is_stock or block.linked > 0.5 else "remark"
    return replace(_layout(block, block.text), role=role, text=block.text)


def _inside(clause: Clause, blocks: Sequence[Block]) -> Iterator[LayoutLine]:
    """The blocks of a sentence that was broken at the margin are one line of the clause."""
    starts = accumulate((len(block.text) + 1 for block in blocks), initial=0)
    firsts = (block for block, at in zip(blocks, starts, strict=False) if not at or clause.text[at - 1] == "\n")
    return map(_layout, firsts, clause.text.split("\n"))


def _layout(block: Block, text: str) -> LayoutLine:
    if block.cells and row_text(block.cells) == text:
        return LayoutLine(cells=cell_places(block.cells))
    return LayoutLine(marker=block.marker, level=block.list_depth, bold=block.bold > 0.9)
