"""Decides whether a page is terms, from what it calls itself and how much of it reads like terms."""

import re

import numpy as np
from numpy.typing import NDArray

from klausel.reading.cues import Title, title_kind
from klausel.reading.lines import Line
from klausel.reading.page import Zone
from klausel.reading.wording import Wording

# Characters that read like terms, and their share of the prose they stand in.
_NEEDED_WITH_TITLE = (200, 0.45)
_NEEDED_WITHOUT_TITLE = (500, 0.75)
_NEEDED_AGAINST_TITLE = (4_000, 0.85)
_TITLE_PARTS = re.compile(r" [-–—|·•:»/] |: ")
_FURNITURE = Zone.NAVIGATION | Zone.FOOTER | Zone.COOKIE_BANNER


def is_terms(page_title: str, lines: list[Line], wording: Wording, inside: NDArray[np.bool_]) -> bool:
    if not inside.any():
        return False
    first, last = np.flatnonzero(inside)[[0, -1]]
    prose = wording.lengths * (wording.lengths > 40)
    legal = float((prose * wording.terms)[inside].sum())
    density = legal / (prose * (1 - wording.privacy / 2))[first : last + 1].sum().clip(min=1)

    named = _page_kinds(page_title, lines)
    headings = [
        line for line, heading in zip(lines[first:last], wording.heading[first:last], strict=True) if heading > 0.5
    ]
    questions = sum(line.body.endswith("?") for line in lines[max(0, first - 1) : last])
    if Title.TERMS in named:
        needed = _NEEDED_WITH_TITLE
    elif named or questions > max(2, len(headings) / 3):
        needed = _NEEDED_AGAINST_TITLE
    elif any(line.title is Title.TERMS and line.block.linked < 0.5 for line in lines[max(0, first - 5) : first + 3]):
        needed = _NEEDED_WITH_TITLE
    else:
        needed = _NEEDED_WITHOUT_TITLE
    return bool(legal >= needed[0] and density >= needed[1])


def _page_kinds(page_title: str, lines: list[Line]) -> set[Title]:
    """What the page's title and main headings call it; in a text without headings, its first line."""
    headings = [line for line in lines if line.block.heading_level and not line.block.zones & _FURNITURE]
    top = min((line.block.heading_level for line in headings), default=0)
    main = [line for line in headings if line.block.heading_level == top]
    kinds = [line.title for line in (main if 0 < len(main) <= 3 else main[:1] or lines[:1])]
    return {kind for kind in (*kinds, *map(title_kind, _TITLE_PARTS.split(page_title[:300]))) if kind}
