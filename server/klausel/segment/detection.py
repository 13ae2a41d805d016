"""Decides whether a page is terms, from what it calls itself and how much of it reads like terms."""

import re

import numpy as np

from klausel.formats.page import Zone
from klausel.segment.cues import Title, title_kind
from klausel.segment.line_scores import LineScores
from klausel.segment.lines import Line, Mask

_TITLE_PARTS = re.compile(r" [-–—|·•:»/] |: ")
_FURNITURE = Zone.NAVIGATION | Zone.FOOTER | Zone.COOKIE_BANNER
_PROSE = 40  # characters


def is_terms(page_title: str, lines: list[Line], wording: LineScores, own: Mask, inside: Mask) -> bool:
    """The less a page says that it is terms, the more of it must read like terms. Limits were set out of fold."""
    if not inside.any():
        return False
    first, last = np.flatnonzero(inside)[[0, -1]]
    region = slice(first, last + 1)
    prose = wording.lengths * np.array([len(line.body) > _PROSE or line.body.endswith(".") for line in lines]) * own
    legal = prose[inside] @ wording.terms[inside]
    # Terms may say much about privacy, so that counts against them only where it outweighs the rest.
    excused = min(prose[region] @ wording.privacy[region], legal / 2)
    density = legal / max(1, prose[region].sum() - excused)

    named = _page_kinds(page_title, lines)
    opening = lines[max(0, first - 5) : first + 3]
    has_title = any(line.title is Title.TERMS and line.block.linked < 0.5 for line in opening)
    questions = sum(line.body.endswith("?") for line in lines[max(0, first - 1) : last])
    asks = questions > max(2, (wording.heading[region] > 0.5).sum() / 3)
    share_of_page = prose[inside].sum() / max(1, prose.sum())
    # A product page may have a tab "Returns policy", and an article may ask "Who reads the terms of use?".
    is_titled = Title.TERMS in named or (has_title and not named and (legal >= 1_500 or share_of_page >= 0.6))
    is_article = any("?" in part and title_kind(part) for part in _title_parts(page_title))
    if is_titled and not is_article:
        return bool(legal >= (60 if share_of_page >= 0.8 else 200) and density >= 0.45)
    if named or asks:
        return bool(legal >= (1_500 if has_title else 4_000) and density >= 0.85)
    return bool((legal >= 2_000 and density >= 0.68) or (share_of_page >= 0.8 and legal >= 150 and density >= 0.8))


def _title_parts(page_title: str) -> list[str]:
    return _TITLE_PARTS.split(page_title[:300])


def _page_kinds(page_title: str, lines: list[Line]) -> set[Title]:
    """What the page's title and main headings call it; in a text without headings, its first line."""
    headings = [line for line in lines if line.block.heading_level and not line.block.zones & _FURNITURE]
    top = min((line.block.heading_level for line in headings), default=0)
    main = [line for line in headings if line.block.heading_level == top]
    kinds = [line.title for line in (main if 0 < len(main) <= 3 else main[:1] or lines[:1])]
    return {kind for kind in (*kinds, *map(title_kind, _title_parts(page_title))) if kind}
