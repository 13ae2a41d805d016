"""Finds the shopper's own details, where a checkout, an order or a pasted mail has them beside the terms."""

import numpy as np

from klausel.formats.letters import end_of_cover, is_about_order, personal_blocks
from klausel.segment.cues import Title
from klausel.segment.layout import Layout
from klausel.segment.lines import Mask

_PREAMBLE = 1_000  # characters that read like terms, as those on payment in an order confirmation do


def personal_lines(page: Layout) -> Mask:
    """Amid the terms, an address is the seller's. And a greeting without an order is the terms' own."""
    blocks = [line.block for line in page.lines]
    legal = np.cumsum(page.scores.lengths * page.scores.terms)
    is_outer = (np.minimum(legal, legal[-1] - legal) < _PREAMBLE) & ~page.is_link
    if not any(is_about_order(blocks, index) for index in np.flatnonzero(is_outer).tolist()):
        return np.zeros_like(is_outer)
    marked = is_outer & personal_blocks(blocks)
    start = int(marked.argmax())  # a menu above the order may name terms, too
    if start and page.lines[start - 1].title is Title.TERMS and blocks[start - 1].heading_level:
        return marked  # the terms have begun
    if (cover := end_of_cover(blocks[start:])) and legal[start + cover - 1] < 0.4 * legal[-1]:
        marked[: start + cover] = True
    return marked
