"""Decides whether a page is terms, from what it calls itself and how much of it reads like terms."""

import numpy as np

from klausel.formats.page import FURNITURE
from klausel.segment.cues import Title
from klausel.segment.genres import is_other_genre
from klausel.segment.layout import Layout
from klausel.segment.lines import Mask
from klausel.segment.page_names import PageName


def is_terms(names: set[PageName], layout: Layout, found: Mask, inside: Mask) -> bool:
    """The less a page says that it is terms, the more of it must read like terms. Limits were set out of fold.

    `found` marks the lines that read like terms, and `inside` all that would belong to them.
    """
    is_plain = not names.isdisjoint({PageName.TERMS, PageName.RETURNS})
    if PageName.VIEWER in names or (PageName.UNRELATED in names and not is_plain):
        return False
    lines, scores = layout.lines, layout.scores
    first, last = np.flatnonzero(found)[[0, -1]]
    region = slice(first, last + 1)
    prose = scores.lengths * ((scores.lengths > 40) | layout.is_prose)
    legal = prose[found] @ scores.terms[found]
    # Terms may say much about privacy, so that counts against them only where it outweighs the rest.
    excused = min(prose[region] @ scores.privacy[region], legal / 2)
    density = legal / max(1, prose[region].sum() - excused)
    share_of_page = prose[found].sum() / max(1, prose.sum())
    has_title = any(line.title is Title.TERMS for line in lines[max(0, first - 5) : first + 3])

    if is_other_genre(scores.genres[inside], doubt=1.5 if is_plain else 1):
        return False
    if is_plain and PageName.ARTICLE not in names:
        # A login page may keep the title of the terms that were asked for.
        is_all = prose[inside].sum() >= 0.8 * prose.sum() or _stands_alone(layout, inside)
        least = 500 if PageName.UNRELATED in names else 60 if is_all else 200
        is_item = np.array([bool(line.block.list_depth or line.block.cells) for line in lines]) & ~layout.is_link
        said = np.where(is_item, scores.lengths, prose)[inside]  # "Up to 7 days before: 50 %"
        weight = said @ scores.terms[inside]
        return bool(weight >= least and max(density, weight / said.sum()) >= 0.3)
    # A product page may have a tab "Returns policy", and an article may have the terms of use in its headline.
    is_titled = PageName.MENTIONS_TERMS in names or (has_title and (legal >= 1_500 or share_of_page >= 0.6))
    if is_titled and names <= {PageName.MENTIONS_TERMS}:
        return bool(legal >= (60 if share_of_page >= 0.8 else 200) and density >= 0.5)
    questions = sum(line.body.endswith("?") for line in lines[max(0, first - 1) : last])
    asks = questions > max(2, (scores.heading[region] > 0.5).sum() / 3)
    if PageName.OTHER in names and asks and not has_title:
        return False
    if names or asks:
        return bool(legal >= (1_500 if has_title else 4_000) and density >= 0.85)
    return bool((legal >= 2_000 and density >= 0.68) or (share_of_page >= 0.8 and legal >= 150 and density >= 0.8))


def _stands_alone(layout: Layout, inside: Mask) -> bool:
    """Whether the text is what the page's main heading announces, and does not just lead on to a download."""
    first, last = np.flatnonzero(inside)[[0, -1]]
    own = [line for line in layout.lines[first : last + 2] if not line.block.zones & FURNITURE]
    is_headed = any(line.block.heading_level == 1 for line in layout.lines[max(first - 1, 0) : first + 1])
    return is_headed and not any(line.block.linked and not line.is_contact for line in own)
