"""Finds the lines that stand among the terms and are none: a table of contents, a subtitle, "Back to top"."""

import re
from collections.abc import Sequence

import numpy as np

from klausel.segment.cues import StockLine
from klausel.segment.layout import Layout
from klausel.segment.lines import Line, Mask
from klausel.segment.roles import IN_CLAUSE, Role

_SHORTEST_CONTENTS = 3  # lines
_LONGEST_BANNER = 4
_FIGURE = re.compile(r"\d")


def with_remarks(terms: Layout, roles: Sequence[Role], found: Mask, known: Mask) -> list[Role]:
    """`found` marks the lines that read like terms by themselves, and `known` the remarks found so far."""
    lines = terms.lines
    remarks = known | _contents(lines, roles) | _subtitle(terms, found)
    marked = list(roles)
    buttons = [index for index, line in enumerate(lines) if line.is_link and roles[index] is Role.HEADING]
    if len(buttons) == 1 and not lines[buttons[0]].is_set_off:  # an accordion has several
        remarks[buttons] |= ~found[buttons]
    for index in range(len(lines)):
        if remarks[index] or _is_remark(lines, marked, index, found[index]):
            marked[index] = Role.REMARK
    return marked


def _contents(lines: Sequence[Line], roles: Sequence[Role]) -> Mask:
    """Runs of lines that come again further down, as headings."""
    words = [line.folded.strip(" .:-") for line in lines]
    places = {text: index for index, text in enumerate(words) if text and roles[index] is Role.HEADING}
    is_short = np.array([not line.is_sentence for line in lines])
    comes_again = is_short & [places.get(text, 0) > index for index, text in enumerate(words)]
    runs = np.cumsum(~is_short)
    counts, sizes = np.bincount(runs, comes_again), np.bincount(runs, is_short)
    contents = comes_again & [line.is_link and not _is_above_text(lines, i) for i, line in enumerate(lines)]
    for run in np.flatnonzero((counts >= _SHORTEST_CONTENTS) & (counts > sizes / 2)):
        start, end = np.searchsorted(runs, [run, run + 1])
        first, last = (start + np.flatnonzero(comes_again[start:end])[[0, -1]]).tolist()
        is_list = first > 0 and lines[first - 1].body.endswith(":") and not lines[first - 1].stock
        contents[first : last + 1 - _is_above_text(lines, last)] = not is_list
    return contents


def _subtitle(terms: Layout, found: Mask) -> Mask:
    """A line or two that a banner holds beside the title, apart from the text, and that name no sum or period."""
    subtitle, first = np.zeros_like(found), int((found & terms.is_prose).argmax())
    banner = terms.elements.holds(int(terms.elements.parents[terms.elements.owners[0]]))
    if terms.lines[0].block.heading_level == 1 and not banner[first] and banner.sum() <= _LONGEST_BANNER:
        subtitle[1:first] = [len(line.folded) > 0 and not _FIGURE.search(line.body) for line in terms.lines[1:first]]
    return subtitle & banner & ~found


def _is_remark(lines: Sequence[Line], roles: Sequence[Role], index: int, is_found: bool) -> bool:
    line, role = lines[index], roles[index]
    goes_on = role is Role.CONTINUATION and index > 0 and roles[index - 1] in IN_CLAUSE
    if line.stock in (StockLine.SIGNPOST, StockLine.CLOSING):
        return not (
            is_found and role is Role.HEADING and line.stock is StockLine.SIGNPOST and _is_above_text(lines, index)
        )
    if not any(map(str.isalnum, line.body)):
        return not (goes_on and roles[index + 1 : index + 2] == [Role.CONTINUATION])
    is_in_link_list = line.is_link and index > 0 and lines[index - 1].is_link and roles[index - 1] is Role.REMARK
    if is_found and not (is_in_link_list and role is Role.HEADING and not line.block.heading_level):
        return False
    if line.is_link:
        is_named = goes_on and (line.block.same_paragraph or line.block.list_depth or lines[index - 1].body[-1:] == ":")
        return not (is_named or line.is_contact or (role is Role.HEADING and _is_above_text(lines, index)))
    return line.stock is StockLine.CREDIT and (line.body.startswith("©") or len(line.body) < 100)


def _is_above_text(lines: Sequence[Line], index: int) -> bool:
    return index + 1 < len(lines) and lines[index + 1].is_sentence and not lines[index + 1].is_link
