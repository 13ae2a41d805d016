"""Evens out how markup cuts a text, so that a line means the same in a table, a list and a single paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Block, ink
from klausel.segment.cues import Title, title_kind

Mask = NDArray[np.bool_]
"""One truth value per line."""

ENDLESS = 5_000  # characters; no author writes a paragraph this long on purpose
_PIECE = re.compile(r".{1,1200}?[^\W\d]{3}[.!?] (?=§ ?\d|\(\d\d?\) |\d\d?\.[\d ])|.{1,1200}(?:[.!?] |$)|.{1,1200}")


@dataclass(frozen=True, slots=True)
class Line:
    block: Block
    span: tuple[int, int]  # in the page's ink
    number: str  # written in the text or drawn by a list
    numbering: str  # the style of that number: a group name of `NUMBER`, or ""
    body: str  # the text after the number
    title: Title | None


def page_lines(blocks: Sequence[Block]) -> list[Line]:
    lines, start = [], 0
    for block in _cut_endless(_join_lone_numbers(blocks)):
        end = start + len(ink(block.text))
        written = NUMBER.match(block.text)
        number = written or NUMBER.match(block.marker)
        body = block.text[written.end() :].lstrip() if written else block.text
        label, style = (number[0], number.lastgroup or "") if number else ("", "")
        lines.append(Line(block, (start, end), label, style, body, title_kind(block.text)))
        start = end
    return lines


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


def _cut_endless(blocks: Iterator[Block]) -> Iterator[Block]:
    """Terms that lost their line breaks are cut before clause numbers, failing that between sentences."""
    for block in blocks:
        if len(block.text) < ENDLESS:
            yield block
        else:
            pieces = filter(None, map(str.strip, _PIECE.findall(block.text)))
            yield from (replace(block, text=piece, marker="", heading_level=0) for piece in pieces)
