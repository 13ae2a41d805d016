"""Sets aside the privacy policy and the imprint where they share a page with the terms.

Terms have sections of the same names, which must stay. A neighbour is told from a section by a title that
outranks the sections, by standing before the terms' title, or by going on at length after the terms are over.
"""

from bisect import bisect
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.segment.cues import Title
from klausel.segment.line_scores import LineScores
from klausel.segment.lines import Line, Mask

_NO_HEADING = 7  # ranks below h6
_OWN_DOCUMENT = 1_000  # characters on privacy; the terms' own section on it is shorter
_LONGEST_IMPRINT = 3_500  # characters that read like terms, as its disclaimers do
_RESUMED = 150  # characters by which the end of a stretch reads like terms beyond doubt
_MOST_TITLES = 50  # a page with more is a list of links


def in_neighbour(lines: Sequence[Line], scores: LineScores) -> Mask:
    marked = np.zeros(len(lines), dtype=np.bool_)
    ranks = np.array([line.block.heading_level or _NO_HEADING for line in lines])
    titles = [index for index, line in enumerate(lines) if _is_title(line)][:_MOST_TITLES]
    # A privacy policy has a "Widerrufsrecht" of its own, so a title of terms must be followed by terms.
    surplus = np.cumsum(scores.lengths * (scores.terms - scores.privacy - 0.3))
    terms_titles = [i for i in titles if lines[i].title is Title.TERMS and surplus[i : i + 6][-1] > surplus[i]]
    if not terms_titles and surplus[-1] - surplus.min() < _OWN_DOCUMENT:
        return marked

    for start in titles:
        kind = lines[start].title
        if kind not in (Title.PRIVACY, Title.IMPRINT) or marked[start] or _under_numbered_heading(lines, start):
            continue
        later = bisect(terms_titles, start)
        end = next((i for i in terms_titles[later:] if ranks[i] <= ranks[start]), len(lines))
        if ranks[start] < _section_rank(ranks) and ranks[start] <= ranks[terms_titles].min(initial=_NO_HEADING):
            peers = np.flatnonzero(ranks[start + 1 :] <= ranks[start])
            marked[start : start + 1 + peers[0] if len(peers) else len(lines)] = True
        elif later == 0 and terms_titles and surplus[start] < _OWN_DOCUMENT:
            before = slice(start, min(terms_titles, key=ranks.__getitem__))
            excess = scores.lengths[before] @ (scores.terms[before] - 1.5 * scores.privacy[before])
            is_privacy = excess < 0 and not _resumes(scores[before])
            marked[before] = excess < _LONGEST_IMPRINT if kind is Title.IMPRINT else is_privacy
        else:
            other = Title.IMPRINT if kind is Title.PRIVACY else Title.PRIVACY
            end = next((i for i in titles if start < i < end and lines[i].title is other), end)
            follows_neighbour = start > 0 and marked[start - 1]
            marked[start:end] = follows_neighbour or _reads_like(kind, lines[start:end], scores[start:end])
    return marked


def _is_title(line: Line) -> bool:
    is_item = bool(line.block.marker) and not line.block.heading_level
    return line.title is not None and not is_item


def _under_numbered_heading(lines: Sequence[Line], index: int) -> bool:
    above = lines[max(0, index - 1)]
    return above.numbering in ("section", "plain") and len(above.body) < 40 and not above.body.endswith(".")


def _section_rank(ranks: NDArray[np.int64]) -> int:
    """The most frequent heading level is that of the sections."""
    counts = np.bincount(ranks, minlength=_NO_HEADING + 1)[:_NO_HEADING]
    return int(counts.argmax()) if counts.max() > 3 else _NO_HEADING


def _resumes(scores: LineScores) -> bool:
    """Whether a stretch on privacy ends in terms again, and so is a section of them."""
    surplus = scores.lengths * (scores.terms - 2 * scores.privacy - 0.6)
    return bool(np.cumsum(surplus[::-1]).max(initial=0) >= _RESUMED)


def _reads_like(kind: Title, stretch: Sequence[Line], scores: LineScores) -> bool:
    """Whether all up to the next title is that document, and not a section after which the terms go on."""
    on_terms, on_privacy = float(scores.lengths @ scores.terms), float(scores.lengths @ scores.privacy)
    if kind is Title.PRIVACY:
        is_divided = (scores.heading > 0.5).sum() > 2 or on_privacy > 3 * _OWN_DOCUMENT
        return bool(on_privacy >= max(_OWN_DOCUMENT, on_terms * 0.7) and is_divided and not _resumes(scores))
    numbered = sum(line.numbering in ("section", "dotted", "plain", "bracketed") for line in stretch)
    return on_terms < _LONGEST_IMPRINT and numbered < 2
