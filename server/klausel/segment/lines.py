"""Evens out how markup cuts a text, so that a line means the same in a table, a list and a single paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Block, ink
from klausel.lang.folding import folded
from klausel.segment.cues import LONGEST_STOCK_LINE, LONGEST_TITLE, StockLine, Title, stock_line, title_of
from klausel.segment.numbers import Number, leading_number
from klausel.segment.run_together import pieces

Mask = NDArray[np.bool_]
"""One truth value per line."""

_SEVERAL_CLAUSES = 100  # characters that a paragraph has at least, if it holds them
_CONTACT = re.compile(r"@|\[email protected\]|://|www\.|\d{3}[ /-]{0,3}\d{3}")
_BARE_NUMBER = re.compile(r"\d\d?(?= [A-ZÄÖÜ])")


@dataclass(slots=True)
class Line:
    block: Block
    span: tuple[int, int]  # in the page's ink
    number: Number | None  # written in the text or drawn by a list
    body: str  # the text after the number
    is_piece: bool = False  # cut from a paragraph that held several clauses
    is_link: bool = False
    folded: str = ""  # the body, if it is short enough for cues
    title: Title | None = None
    stock: StockLine | None = None

    @property
    def numbering(self) -> str:
        return self.number.style if self.number else ""

    @property
    def is_set_off(self) -> bool:
        return self.block.heading_level > 0 or self.block.bold > 0.9

    @property
    def has_stop(self) -> bool:
        return self.body.endswith((".", "!")) and not self.body.endswith("..")

    @property
    def is_contact(self) -> bool:
        """Whether a link gives an address or a telephone number, rather than being part of a menu."""
        return _CONTACT.search(self.body) is not None

    @property
    def is_sentence(self) -> bool:
        """Whether it reads as running text, rather than as a label, a name or a price."""
        return len(self.body) > 100 or (self.has_stop and self.body.count(" ") >= 2)


def look(line: Line) -> tuple[object, ...]:
    """Equal for the lines that are set alike."""
    block, series = line.block, line.number and (line.number.series or line.number.text)
    return block.heading_level, block.bold > 0.9, block.list_depth, series, line.body[:30].isupper()


def page_lines(blocks: Sequence[Block], *, cut: bool = True) -> list[Line]:
    lines: list[Line] = []
    last: dict[str, Number] = {}
    for block in _join_lone_numbers(blocks) if cut else blocks:
        start = lines[-1].span[1] if lines else 0
        line = _line(block, start, last)
        texts = pieces(block.text, last) if cut and len(block.text) > _SEVERAL_CLAUSES and not block.cells else []
        if len(texts) < 2:
            lines.append(line)
            continue
        for index, text in enumerate(texts):
            lines.append(_line(replace(block, text=text, marker="" if index else block.marker), start, last))
            lines[-1].is_piece, start = True, lines[-1].span[1]
    _number_bare_titles(lines)
    return lines


def _line(block: Block, start: int, last: dict[str, Number]) -> Line:
    text, letter = block.text, last.get("small letter 1")
    written = None if block.cells else leading_number(text, letter)
    number = written or (leading_number(block.marker, letter) if block.marker else None)
    body = text[len(written.text) :].lstrip() if written else text
    line = Line(block, (start, start + len(ink(text))), number, body)
    if number and number.value:
        last[number.series] = number
    line.is_link = block.linked > 0.5 and len(body) * (1 - block.linked) < 30 and len(body) < LONGEST_STOCK_LINE
    if len(body) < LONGEST_STOCK_LINE:
        line.folded = folded(body)
        if block.heading_level or not line.is_link:
            line.stock = stock_line(line.folded)
            title = title_of(line.folded) if len(text) <= LONGEST_TITLE and not _is_plain_sentence(line) else None
            # "§ 9 Datenschutz" is a section of the terms, and "B. Datenschutzerklärung" may be a document.
            line.title = title if title is Title.TERMS or not written or written.style in ("roman", "letter") else None
    return line


def _is_plain_sentence(line: Line) -> bool:
    return line.has_stop and line.body.count(" ") > 6 and not line.is_set_off


def _number_bare_titles(lines: Sequence[Line]) -> None:
    """The digits of "2 Delivery" are a number if a "1" or a "3" opens another line so. Those of "14 Days" are not."""
    found = [(line, match[0]) for line in lines if not line.number and (match := _BARE_NUMBER.match(line.body))]
    values = {int(digits) for _, digits in found}
    for line, digits in found:
        if len(values) > 2 and not values.isdisjoint((int(digits) - 1, int(digits) + 1)) and not line.block.cells:
            line.number, line.body = leading_number(digits), line.body[len(digits) + 1 :]


def _join_lone_numbers(blocks: Sequence[Block]) -> Iterator[Block]:
    """A number in a cell or on a line of its own belongs to the text after it."""
    lone: Block | None = None
    for block in blocks:
        if lone:
            text, marker = f"{lone.text} {block.text}", lone.marker or block.marker
            yield replace(block, text=text, marker=marker, same_paragraph=lone.same_paragraph)
            lone = None
        elif NUMBER.fullmatch(block.text):
            lone = block
        else:
            yield block
    if lone:
        yield lone
