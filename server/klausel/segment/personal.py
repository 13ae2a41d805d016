"""Finds the shopper's own details, where a checkout or a page that shows an order has them beside the terms."""

import re
from collections.abc import Sequence

import numpy as np

from klausel.formats.letters import says
from klausel.segment.cues import Title
from klausel.segment.layout import Layout
from klausel.segment.lines import Line, Mask

_LONGEST_ADDRESS = 7  # lines
_PREAMBLE = 1_000  # characters that read like terms, as those on payment in an order confirmation do
_POSTCODE = re.compile(r"(?<![\d-]-)\b\d{4,5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z\d] [A-Z\d]{3,4}\b")


def personal_lines(page: Layout) -> Mask:
    """An order's number and addresses; and if the terms' title comes after them, all that stands before it.

    Amid the terms, an address is the seller's. And a greeting without an order is the terms' own.
    """
    lines, marked = page.lines, np.zeros(len(page.lines), dtype=np.bool_)
    legal = np.cumsum(page.scores.lengths * page.scores.terms)
    outer = np.flatnonzero((np.minimum(legal, legal[-1] - legal) < _PREAMBLE) & ~page.is_link).tolist()
    for index in outer:
        if says("order", lines[index].block):
            marked[index] = True
        elif says("address_label", lines[index].block):
            marked[index : _address_end(lines, index)] = True
    if marked.any():
        marked[[index for index in outer if says("greeting", lines[index].block)]] = True
        early = int(np.searchsorted(legal, 0.4 * legal[-1])) + 1
        if marked[:early].any():
            after = range(int(np.flatnonzero(marked[:early])[-1]) + 1, min(early, len(lines)))
            marked[: next((index for index in after if _is_title(lines[index])), 0)] = True
    return marked


def _is_title(line: Line) -> bool:
    return line.title is Title.TERMS and not line.is_sentence and not line.number


def _address_end(lines: Sequence[Line], label: int) -> int:
    """Without a postcode below it, "Delivery address" heads a section of the terms."""
    end = label + 1
    while end < min(len(lines), label + _LONGEST_ADDRESS) and len(lines[end].body) < 100:
        if lines[end].is_sentence or lines[end].title or lines[end].block.heading_level or lines[end].block.cells:
            break
        end += 1
    return end if any(_POSTCODE.search(line.body) for line in lines[label:end]) else label
