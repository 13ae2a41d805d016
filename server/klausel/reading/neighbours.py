"""Sets aside the privacy policy and the imprint where they share a page with the terms."""

import numpy as np
from numpy.typing import NDArray

from klausel.reading.cues import Title
from klausel.reading.lines import Line
from klausel.reading.wording import Wording

_OWN_DOCUMENT = 1_500  # characters on privacy; the terms' own section on it is shorter
_RETURN_TO_TERMS = 400  # characters of terms after which a neighbour counts as ended


def in_neighbour(lines: list[Line], wording: Wording) -> NDArray[np.bool_]:
    """Marks each stretch from such a title to where the terms go on."""
    marked = np.zeros(len(lines), dtype=np.bool_)
    titles = [index for index, line in enumerate(lines) if _is_title(line)]
    terms_titles = [index for index in titles if lines[index].title is Title.TERMS]
    rank = min((lines[index].block.heading_level or 7 for index in terms_titles), default=0)
    section_rank = _section_rank(lines)
    foreignness = wording.lengths * (0.5 - wording.terms)
    end = 0
    for start in titles:
        title = lines[start]
        if title.title not in (Title.PRIVACY, Title.IMPRINT) or start < end:
            continue
        following = np.searchsorted(terms_titles, start)
        # A privacy policy has its own "Widerrufsrecht", so only a title of the same rank ends it.
        level = title.block.heading_level
        outranks_sections = 0 < level <= rank and level < section_rank
        if outranks_sections:
            end = next(
                (i for i in range(start + 1, len(lines)) if 0 < lines[i].block.heading_level <= level), len(lines)
            )
        else:
            end = _end_by_wording(foreignness, start)
        long = foreignness[start:end].sum() * 2 >= _OWN_DOCUMENT
        before_terms = following == 0 and bool(terms_titles)
        if outranks_sections or long or before_terms or title.title is Title.IMPRINT:
            marked[start : min(end, terms_titles[0]) if before_terms else end] = True
        else:
            end = start
    return marked


def _is_title(line: Line) -> bool:
    is_link = line.block.linked > 0.5 and not line.block.heading_level
    is_section = bool(line.block.marker) and line.title is not Title.TERMS
    return line.title is not None and not is_link and not is_section


def _section_rank(lines: list[Line]) -> int:
    """The most frequent heading level, which is that of the terms' sections; 7 where they are not marked up."""
    counts = np.bincount([line.block.heading_level for line in lines if line.block.heading_level], minlength=1)
    return int(counts.argmax()) if counts.max() > 3 else 7


def _end_by_wording(foreignness: NDArray[np.float32], start: int) -> int:
    total = best = 0.0
    end = start + 1
    for index in range(start, len(foreignness)):
        total += foreignness[index]
        if total >= best:
            best, end = total, index + 1
        elif (best - total) * 2 > _RETURN_TO_TERMS + best / 2:
            break
    return end
