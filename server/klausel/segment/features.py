"""What the two networks see of each line: its shape, its neighbours, and its place among the page's terms."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Zone
from klausel.segment.cues import CONTENTS_LINE, CREDIT_LINE, DATE_LINE, Title
from klausel.segment.line_scores import LineScores
from klausel.segment.lines import Line

Matrix = NDArray[np.float32]

_SHORT = 160  # characters; stock lines are looked for in shorter lines only
_CONTACT = re.compile(r"@|www\.|https?:|\d{4}")
_LABELLED = re.compile(r"[^:.]{2,40}: ")
_NUMBERINGS = np.array(list(NUMBER.groupindex))
_ENDINGS = np.array(list(".:,;?"))
_LENGTH_STEPS = np.array([12, 25, 45, 80, 140, 300])
_ZONES = np.array([zone.value for zone in Zone])


def shapes(lines: Sequence[Line], wording: LineScores) -> Matrix:
    """Each line by itself."""
    endings = np.array([line.block.text.rstrip("\"'“”»«)* ")[-1:] for line in lines])
    numberings = np.array([line.numbering for line in lines])
    return _columns(
        np.array([_appearance(line) for line in lines], dtype=np.float32),
        np.log1p(wording.lengths) / 4,
        wording.lengths[:, None] < _LENGTH_STEPS,
        endings[:, None] == _ENDINGS,
        numberings[:, None] == _NUMBERINGS,
        wording.scores,
    )


def _appearance(line: Line) -> tuple[float, ...]:
    block, body = line.block, line.body
    short = body.lower() if len(body) < _SHORT else ""
    return (
        block.heading_level > 0,
        block.heading_level == 1,
        block.bold > 0.9,
        0 < block.bold <= 0.9,
        block.linked,
        block.same_paragraph,
        block.list_depth > 0,
        block.in_cell,
        line.title is Title.TERMS,
        line.title in (Title.PRIVACY, Title.IMPRINT),
        body[:1].islower(),
        body[:1].isalpha(),
        body[-1:].isalnum(),
        body.isupper(),
        body.istitle(),
        ". " in body,
        "__" in body or "...." in body,
        bool(_LABELLED.match(body)),
        bool(_CONTACT.search(short)),
        bool(DATE_LINE.match(short)),
        bool(CREDIT_LINE.search(short)),
        bool(CONTENTS_LINE.match(short)),
    )


def role_features(lines: Sequence[Line], shape: Matrix) -> Matrix:
    """For telling headings, clause starts and continuations apart."""
    flow = np.array(list(_flow(lines)), dtype=np.float32)
    return _columns(shape, *(_shifted(shape, step) for step in (-2, -1, 1)), flow, _shifted(flow, 1))


def _flow(lines: Sequence[Line]) -> Iterator[tuple[bool, ...]]:
    """How each line relates to what is open above it: a list, a lead-in, a numbered clause."""
    previous = before_list = first_item = lines[0]
    in_numbered = False
    for line in lines:
        same_style = (line.numbering, line.block.list_depth) == (previous.numbering, previous.block.list_depth)
        if not same_style or previous.body.endswith(":"):
            before_list, first_item = previous, line
        lead_in = before_list.body.endswith(":")
        yield (
            same_style,
            same_style and bool(line.numbering),
            line.block.list_depth > previous.block.list_depth,
            line.block.list_depth < previous.block.list_depth,
            lead_in,
            lead_in and bool(line.numbering),
            before_list.body.endswith("."),
            bool(before_list.block.heading_level) or before_list.block.bold > 0.9,
            first_item.body[:1].islower(),
            first_item.body.endswith("."),
            in_numbered and not line.numbering,
            in_numbered and line.block.same_paragraph,
        )
        if line.block.heading_level or line.numbering not in ("", "bullet", "letter"):
            in_numbered = not line.block.heading_level and len(line.body) > 80
        previous = line


def region_features(lines: Sequence[Line], wording: LineScores, shape: Matrix, parents: Sequence[int]) -> Matrix:
    """For telling the terms from the page around them."""
    legal = wording.lengths * (wording.terms + wording.privacy / 2).clip(max=1)
    sure = wording.lengths * (wording.terms > 0.8) * (wording.lengths > 60)
    before, after = np.cumsum(sure) - sure, sure.sum() - np.cumsum(sure)
    titled = np.cumsum([line.title is Title.TERMS and line.block.linked < 0.5 for line in lines]) > 0
    repeats = Counter(line.body.lower() for line in lines)
    place = _columns(
        np.array([line.block.zones for line in lines])[:, None] & _ZONES > 0,
        np.array([repeats[line.body.lower()] > 1 for line in lines]),
        titled,
        np.log1p(before) / 8,
        np.log1p(after) / 8,
        _containers(lines, parents, legal, wording.lengths, sure),
    )
    # Zones that wrap the terms too, such as a page-wide <form>, say nothing: what counts is to differ from them.
    usual = sure @ place[:, : len(_ZONES)] / (sure.sum() + 1)
    place[:, : len(_ZONES)] -= usual
    windows = [
        _window(values, step)
        for step in (-12, -4, 4, 12)
        for values in (wording.terms, np.log1p(wording.lengths) / 4, shape[:, 4])
    ]
    return _columns(shape, _shifted(shape, -1), _shifted(shape, 1), place, *windows)


def _containers(lines: Sequence[Line], parents: Sequence[int], legal: Matrix, lengths: Matrix, sure: Matrix) -> Matrix:
    """Terms lie under one common ancestor: how does each line stand to it?"""
    owners = np.array([line.block.parent for line in lines])
    totals = [_subtree_sums(parents, np.bincount(owners, values, len(parents))) for values in (legal, lengths, sure)]
    legal_below, length_below, sure_below = totals
    # Elements are numbered in document order, so of those that hold nearly all the terms the last is the innermost.
    tightest = int(np.flatnonzero(sure_below >= 0.85 * sure_below[0])[-1])
    richest = int(np.argmax(2 * legal_below - length_below))
    sizes = _subtree_sums(parents, np.ones(len(parents)))
    above = np.array(parents)[owners]
    return _columns(
        *((owners >= element) & (owners < element + sizes[element]) for element in (tightest, richest)),
        *(legal_below[elements] / (length_below[elements] + 1) for elements in (above, np.array(parents)[above])),
        np.log1p(sure_below[above]) / 8,
    )


def _subtree_sums(parents: Sequence[int], values: NDArray[np.generic]) -> NDArray[np.float64]:
    sums = values.tolist()
    for element in range(len(parents) - 1, 0, -1):
        sums[parents[element]] += sums[element]
    return np.array(sums)


def _window(values: NDArray[np.floating], reach: int) -> NDArray[np.floating]:
    """The mean over the `reach` lines after each line, or before it if negative; past the page's edge lies 0."""
    width = abs(reach)
    means = np.convolve(np.pad(values, width), np.ones(width) / width, mode="valid")
    return means[width + 1 :] if reach > 0 else means[: len(values)]


def _shifted(matrix: Matrix, step: int) -> Matrix:
    """Each row replaced by the one `step` rows on; past the page's edge lies 0."""
    reach = abs(step)
    padded = np.zeros((len(matrix) + 2 * reach, matrix.shape[1]), dtype=np.float32)
    padded[reach:-reach] = matrix
    return padded[reach + step : reach + step + len(matrix)]


def _columns(*parts: NDArray[np.generic]) -> Matrix:
    return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1, dtype=np.float32)
